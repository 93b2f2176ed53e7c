/** Shows a car and a terrain with stock materials, and one exhibit per example shader. */

import { createRuntime, setGlobals } from "shaderkiln/runtime";
import {
  environment,
  fog,
  geometry,
  group,
  localLights,
  type Mesh,
  mesh,
  msaa,
  perspectiveCamera,
  renderTree,
  type SceneNode,
  shadows,
  type View,
} from "shaderkiln/scene";
import { bindInput, getColorValue } from "../shared/controls.ts";
import { createElement } from "../shared/create-element.ts";
import { requestDevice } from "../shared/device.ts";
import { getElement } from "../shared/element.ts";
import { runWithLoadingScreen } from "../shared/overlay.ts";
import { getPixelRatio } from "../shared/pixel-ratio.ts";
import { CAMERA_PRESETS, getCameraOptions } from "./camera-presets.ts";
import { type CarPart, createBodyParts, createWheelParts, WHEEL_TRANSFORMS } from "./car.ts";
import { createEnvironmentMap, ENVIRONMENT_OPTIONS, FOG, SHADOWS, SUN } from "./daylight.ts";
import { EXHIBITS } from "./exhibits/exhibits.ts";
import { createExhibitNode } from "./exhibits/nodes.ts";
import { getStaging, type Staging } from "./exhibits/staging.ts";
import aluminium from "./materials/aluminium.material.json";
import glossBlack from "./materials/gloss-black.material.json";
import lamp from "./materials/lamp.material.json";
import paint from "./materials/pearl.material.json";
import terrain from "./materials/terrain.material.json";
import tyre from "./materials/tyre.material.json";
import { createCells } from "./terrain.ts";

const MATERIALS = { paint, aluminium, tyre, lamp, "gloss-black": glossBlack };

const exhibitSelect = getElement("#exhibit", HTMLSelectElement);

function toMesh({ shape, material, ...transform }: CarPart): Mesh {
  return mesh(geometry(shape), MATERIALS[material], transform);
}

/** An option of the exhibit list. */
interface ExhibitOption extends Staging {
  /** The subtree that is visible while the option is selected. */
  readonly root: SceneNode;
  /** The node that the rotation slider turns. */
  readonly subject: SceneNode;
  readonly isAnimated: boolean;
}

async function runDemo(device: GPUDevice): Promise<void> {
  const canvas = getElement("canvas", HTMLCanvasElement);
  const runtime = createRuntime(device);
  const fogSettings = fog();
  const view = renderTree(runtime, canvas, {
    use: [
      shadows(SHADOWS),
      environment(createEnvironmentMap(), ENVIRONMENT_OPTIONS),
      localLights(),
      fogSettings,
      msaa(),
    ],
  });
  const exhibitOptions = await runWithLoadingScreen("Gallery", async (onProgress) => {
    const created = new Map([
      ...addOptionGroup("Stock materials", createStockExhibitOptions(device)),
      ...addOptionGroup("Shaders", createShaderExhibitOptions()),
    ]);
    for (const { root } of created.values()) view.root.add(root);
    await runtime.prewarm({ onProgress });
    return created;
  });

  bindInput("paint", (picker) => paint.set({ baseColor: getColorValue(picker) }));
  bindInput("pearl", ({ valueAsNumber }) => paint.set({ flipStrength: valueAsNumber }));
  bindInput("snow", ({ valueAsNumber }) => terrain.set({ layer3Height: [valueAsNumber, 1000] }));
  bindInput("cover", ({ valueAsNumber }) => setGlobals({ snowCover: valueAsNumber }));

  renderOnChange(view, canvas, () => {
    const exhibitOption = exhibitOptions.get(exhibitSelect.value) as ExhibitOption;
    for (const { root } of exhibitOptions.values()) root.visible = root === exhibitOption.root;
    exhibitOption.subject.setRotation(
      0,
      getElement("#rotation", HTMLInputElement).valueAsNumber,
      0,
    );
    view.sun = exhibitOption.sun;
    Object.assign(fogSettings, exhibitOption.fog);
    for (const label of document.querySelectorAll<HTMLElement>("[data-exhibits]")) {
      label.hidden = !label.dataset.exhibits?.split(" ").includes(exhibitSelect.value);
    }
    return exhibitOption;
  });
}

function createStockExhibitOptions(device: GPUDevice): [string, ExhibitOption][] {
  const subject = group().add(
    ...createBodyParts().map(toMesh),
    ...WHEEL_TRANSFORMS.map((transform) => group(transform).add(...createWheelParts().map(toMesh))),
  );
  const cells = createCells(device).map(({ shape, layerMap }) =>
    mesh(geometry(shape), terrain.withDrawTextures({ layerMap })),
  );
  const root = group().add(subject, ...cells);
  return Object.entries(CAMERA_PRESETS).map(([name, camera]) => [
    name,
    { root, subject, camera, sun: SUN, fog: { ...FOG, start: 0, falloff: 0 }, isAnimated: false },
  ]);
}

function createShaderExhibitOptions(): [string, ExhibitOption][] {
  return Object.entries(EXHIBITS).map(([name, exhibit]) => {
    const root = createExhibitNode(exhibit);
    return [
      name,
      { ...getStaging(exhibit), root, subject: root, isAnimated: !!exhibit.isAnimated },
    ];
  });
}

/** Appends an option for each of `entries` to the exhibit list, and returns `entries`. */
function addOptionGroup(
  label: string,
  entries: [string, ExhibitOption][],
): [string, ExhibitOption][] {
  const options = entries.map(([name]) => new Option(name));
  exhibitSelect.append(createElement("optgroup", { label }, ...options));
  return entries;
}

/** Renders after each `input` and `resize` event, and continuously for an animated exhibit. */
function renderOnChange(
  view: View,
  canvas: HTMLCanvasElement,
  applyInputs: () => ExhibitOption,
): void {
  let frameRequestId = 0;
  const requestRender = (): void => {
    const { camera, isAnimated } = applyInputs();
    const { clientWidth: width, clientHeight: height } = canvas;
    view.camera = perspectiveCamera(getCameraOptions(camera, width / height || 1));
    cancelAnimationFrame(frameRequestId);
    frameRequestId = requestAnimationFrame(function renderFrame(milliseconds) {
      view.resize(width * getPixelRatio(), height * getPixelRatio());
      view.render(milliseconds / 1000);
      if (isAnimated) frameRequestId = requestAnimationFrame(renderFrame);
    });
  };
  addEventListener("input", requestRender);
  addEventListener("resize", requestRender);
  requestRender();
}

const device = await requestDevice();
if (device) await runDemo(device);
