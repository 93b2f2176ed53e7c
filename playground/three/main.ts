/** Imported materials in three.js. */

import { prewarm } from "shaderkiln/three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { NeutralToneMapping, PerspectiveCamera, WebGPURenderer } from "three/webgpu";
import { bindInput, getColorValue } from "../shared/controls.ts";
import { showDeviceLost } from "../shared/device.ts";
import { getElement } from "../shared/element.ts";
import { runWithLoadingScreen } from "../shared/overlay.ts";
import { getPixelRatio } from "../shared/pixel-ratio.ts";
import { generateOctopus } from "./octopus.ts";
import { createPool } from "./pool.ts";

/** The smallest aspect ratio at which all three pedestals are visible without zooming out. */
const MIN_FULL_VIEW_ASPECT = 1.7;

const canvas = getElement("canvas", HTMLCanvasElement);
const renderer = new WebGPURenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
renderer.toneMapping = NeutralToneMapping;
const defaultOnDeviceLost = renderer.onDeviceLost;
renderer.onDeviceLost = (info) => {
  defaultOnDeviceLost.call(renderer, info);
  showDeviceLost();
};

const camera = new PerspectiveCamera(34, 1, 0.1, 60);
camera.position.set(0, 2.8, 7.2);
const controls = new OrbitControls(camera, canvas);
Object.assign(controls, { maxPolarAngle: 1.45, minDistance: 3, maxDistance: 12, enablePan: false });
controls.target.set(0, 0.9, 0);
controls.update();

function resizeRenderer(): void {
  renderer.setPixelRatio(getPixelRatio());
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.zoom = Math.min(camera.aspect / MIN_FULL_VIEW_ASPECT, 1);
  camera.updateProjectionMatrix();
}
resizeRenderer();
addEventListener("resize", resizeRenderer);

const pool = await runWithLoadingScreen("three.js", async (onProgress) => {
  const loaded = createPool(await new GLTFLoader().parseAsync(await generateOctopus(), ""));
  await prewarm(renderer, loaded.scene, camera, { onProgress });
  return loaded;
});

bindInput("skin", (picker) => pool.setSkin(getColorValue(picker)));
bindInput("dissolve", ({ valueAsNumber }) => pool.setDissolve(valueAsNumber));
bindInput("shield", ({ checked }) => {
  pool.shield.visible = checked;
});

renderer.setAnimationLoop((milliseconds) => {
  pool.setTime(milliseconds / 1000);
  renderer.render(pool.scene, camera);
});
