/** Compares the fixture materials in three.js with the same meshes in the scene renderer. */

import { readFileSync } from "node:fs";
import { DirectionalLight, Mesh, PerspectiveCamera, SphereGeometry } from "three/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { conditions, toNodeMaterial } from "../../adapters/three/index.ts";
import { geometry, mesh, perspectiveCamera } from "../../renderer/index.ts";
import { defineMaterial } from "../../runtime/internal.ts";
import { compileFixture, createFixtureMaterial, FIXTURE_NAMES } from "../fixtures/materials.ts";
import { createUnlitMaterial } from "../renderer/test-materials.ts";
import { createTestView } from "../renderer/test-view.ts";
import { toSrgbByte } from "../support/color.ts";
import { compileFamily } from "../support/records.ts";
import { createTestScene, loggedMessages, setPosition } from "./harness.ts";

const SECONDS = 1.3;
const WIND = [1, 0, 0.2];
const EYE = [0.5, 1, 3];
const SPHERE = new SphereGeometry(0.8, 24, 16);
const floor = createUnlitMaterial("vec3f(0.05, 0.1, 0.2)");

/** The fixtures that three.js draws as a fallback, and the feature that each report names. */
const UNSUPPORTED_FEATURES = {
  decal: "multiplyBlend",
  fire: "premultipliedBlend",
  matcap: "cameraMatrices",
  ocean: "vertexOutput",
  outline: "cameraMatrices",
  potion: "cameraMatrices",
  "refractive-water": "sceneColor",
  retro: "cameraMatrices",
};
const SUPPORTED_NAMES = FIXTURE_NAMES.filter((name) => !(name in UNSUPPORTED_FEATURES));

/** `x-ray` draws only behind another mesh, so the second sphere is in front of it. */
const getFloorPosition = (name) => (name === "x-ray" ? [0.3, 0.2, 0.6] : [0.6, -0.4, -0.5]);

const getShadingModel = (name) => compileFixture(name).family.record.model ?? "lit";

/** Returns the material of the fixture `name`, forced to `model: unlit`. */
function createUnlitFixtureMaterial(name) {
  if (getShadingModel(name) === "unlit") return createFixtureMaterial(name);
  const source = readFileSync(
    new URL(`../../fixtures/shaders/${name}.shader.wgsl`, import.meta.url),
  );
  return defineMaterial(
    compileFamily(`//! model: unlit\n${source}`),
    compileFixture(name).material.record,
  );
}

test.each(SUPPORTED_NAMES.filter((name) => getShadingModel(name) !== "stylized"))(
  "%s, unlit, matches the scene renderer's image within 2/255",
  async (name) => {
    const placements = [
      [createUnlitFixtureMaterial(name), [0, 0.1, 0]],
      [floor, getFloorPosition(name)],
    ];
    const meshes = placements.map(([material, position]) =>
      setPosition(new Mesh(SPHERE, toNodeMaterial(material)), ...position),
    );
    const camera = setPosition(new PerspectiveCamera(40, 1, 0.1, 100), ...EYE);
    camera.lookAt(0, 0, 0);
    Object.assign(conditions, { time: SECONDS, wind: WIND });
    onTestFinished(() => void Object.assign(conditions, { time: undefined, wind: [0, 0, 0] }));
    const threePixels = await (await createTestScene(meshes, { camera })).renderHdr();

    const { position, normal, uv } = SPHERE.attributes;
    const sphere = geometry({
      positions: position.array,
      normals: normal.array,
      uvs: uv.array.map((component, index) => (index % 2 ? 1 - component : component)),
      indices: SPHERE.index.array,
    });
    const nodes = placements.map(([material, position], index) =>
      mesh(sphere, material, {
        position,
        random: Math.fround(meshes[index].id * Math.fround(0.618034)) % 1,
      }),
    );
    const view = { position: EYE, lookAt: [0, 0, 0], fov: 40, near: 0.1, far: 100 };
    const sceneRenderer = await createTestView(nodes, {
      camera: perspectiveCamera(view),
      wind: WIND,
      ambient: { sky: [0, 0, 0], ground: [0, 0, 0] },
    });

    const [actual, expected] = [threePixels, await sceneRenderer.hdr(SECONDS)].map((pixels) =>
      pixels.all().flat().map(toSrgbByte),
    );
    expect(new Set(expected.map(Math.round)).size).toBeGreaterThan(20);
    expect(
      Math.max(...actual.map((byte, index) => Math.abs(byte - expected[index]))),
    ).toBeLessThanOrEqual(2);
  },
);

test.each(SUPPORTED_NAMES)("%s passes Tint and naga, with shadows, and draws", async (name) => {
  const shadows = { castShadow: true, receiveShadow: true };
  const sphere = Object.assign(
    new Mesh(SPHERE, toNodeMaterial(createFixtureMaterial(name))),
    shadows,
  );
  const sun = Object.assign(setPosition(new DirectionalLight(0xffffff, 3), 1, 2, 3), shadows);
  const occluder = setPosition(new Mesh(SPHERE, toNodeMaterial(floor)), ...getFloorPosition(name));
  const objects = name === "x-ray" ? [sphere, sun, occluder] : [sphere, sun];
  const { renderHdr, countLatePipelines } = await createTestScene(objects);
  expect(new Set((await renderHdr()).all().map(String)).size).toBeGreaterThan(3);
  expect(countLatePipelines()).toBe(0);
});

test.each(Object.entries(UNSUPPORTED_FEATURES))(
  "%s reports that it requires %s",
  async (name, feature) => {
    await createTestScene([new Mesh(SPHERE, toNodeMaterial(createFixtureMaterial(name)))]);
    expect(loggedMessages.splice(0)).toEqual([
      expect.stringMatching(`render.shader.fallback] ${name}: .*${feature}`),
    ]);
  },
);
