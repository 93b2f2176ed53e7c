/** A surface base through packs, hot reload, the HD variants and the tools. */

import { expect, test } from "vitest";
import { mat4 } from "wgpu-matrix";
import { compileMaterial, stockFamily } from "../../compiler/index.ts";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { box } from "../../renderer/index.ts";
import { loadPack } from "../../runtime/index.ts";
import { liveMaterial, reloaded } from "../../runtime/live/index.ts";
import { measureShader } from "../../tools/authoring/measure.ts";
import { loadMaterial } from "../../tools/authoring/open.ts";
import { createPreviewMaterial } from "../../tools/preview/material.ts";
import { createTestHost, getMismatchRatio } from "../hd/host.ts";
import { createTestFamily } from "../hd/shaders.ts";
import { createQuad } from "../renderer/test-materials.ts";
import { createTestView, device, renderHdrFrame } from "../renderer/test-view.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import { compileRecord } from "../support/records.ts";
import { serveDirectory } from "../support/serve.ts";
import { createColorShader } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { ALL_MAPS, createBaseShader, defineBaseMaterial } from "./materials.ts";

const background = [0, 0, 0];
const SWAPPING_SHADER = createBaseShader("s.baseColor = s.baseColor.bgr;");
const BASE_KEYS = { shader: "snow.shader.wgsl", shading: "unlit", baseColor: [1, 0.5, 0.25] };

test("a pack has the shader once, lists each base's pipelines, and frees them", async () => {
  const directory = createTestDirectory({
    "snow.shader.wgsl": SWAPPING_SHADER,
    "wall.material.json": BASE_KEYS,
    "glass.material.json": {
      ...BASE_KEYS,
      ...ALL_MAPS,
      emissive: background,
      alphaMode: "BLEND",
      opacity: 0.5,
    },
    "level.scene.json": { materials: ["wall.material.json", "glass.material.json"] },
  });
  await exportPack(await openProject(directory.root, { cache: false }), directory.path("site"));
  const { url } = await serveDirectory(directory.path("site"));
  const manifestUrl = `${url}/shader-pack/prewarm/level.json`;
  const { shaders, pipelines } = await (await fetch(manifestUrl)).json();
  expect(Object.keys(shaders).sort()).toEqual([
    "snow.shader.wgsl",
    "stock:pbr:maps+blend+unlit",
    "stock:pbr:unlit",
  ]);
  const mainPipelines = pipelines.filter(({ variant }) => variant === "main");

  const { hdr, view, runtime } = await createTestView([], { background });
  const pack = await loadPack(manifestUrl);
  await runtime.prewarm({ scenes: [pack.scene] });
  const materials = ["wall", "glass"].map((name) => pack.material(`${name}.material.json`));
  expect(mainPipelines.map(({ family }) => family)).toEqual(
    materials.map(({ family }) => family.record.hash),
  );
  const quads = materials.map((it, index) => createQuad(it, { position: [index * 2 - 1, 0, 0] }));
  view.root.add(...quads);
  const getPixel = await hdr();
  expectNear([...getPixel(8), ...getPixel(24)], [0.25, 0.5, 1, 0.125, 0.25, 0.5]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });

  const countBaseModules = () =>
    [...runtime.cache.modules.keys()].filter((code) => code.includes("surface_base")).length;
  expect(countBaseModules()).toBe(2);
  for (const quad of quads) quad.remove();
  pack.dispose();
  await hdr();
  await hdr();
  expect(countBaseModules()).toBe(0);
});

test("hot reload follows edits of the shader and of the base, and keeps set() values", async () => {
  const save = (source: string, keys: object) => {
    const record = compileRecord(source);
    const text = JSON.stringify({ ...BASE_KEYS, ...keys });
    const { material } = compileMaterial(text, { family: () => record });
    const base = material.surfaceBase && stockFamily(material.surfaceBase).record;
    return liveMaterial("snow", record, material.record, base);
  };
  const material = save(SWAPPING_SHADER, {});
  material.set({ baseColor: [1, 0.5, 0] });
  const { hdr, runtime } = await createTestView([createQuad(material)], { background });
  const readAfterSave = async (source: string, keys: object) => {
    save(source, keys);
    await reloaded();
    return (await hdr())();
  };
  const scaled = createBaseShader("s.baseColor *= params.gain;", "param gain: f32 = 2");
  const glass = { baseColorTexture: "white", alphaMode: "BLEND", opacity: 0.25 };
  expect(await readAfterSave(scaled, {})).toEqual([2, 1, 0]);
  expect(await readAfterSave(scaled, glass)).toEqual([0.5, 0.25, 0]);
  expect(await readAfterSave(SWAPPING_SHADER, glass)).toEqual([0, 0.125, 0.25]);
  expect(await readAfterSave(createColorShader("vec3f(3)"), {})).toEqual([3, 3, 3]);
  expect(await readAfterSave(SWAPPING_SHADER, {})).toEqual([0, 0.5, 1]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("the tools load the base's images, and measure its cost apart", async () => {
  const directory = createTestDirectory({
    "snow.shader.wgsl": SWAPPING_SHADER,
    "yellow.png": await createSolidImage("#ffff00"),
    "a.material.json": { ...BASE_KEYS, baseColorTexture: "yellow.png" },
  });
  const project = await openProject(directory.root, { cache: false });
  const material = await createPreviewMaterial(device, loadMaterial(project, "a.material.json"));
  expectNear((await renderHdrFrame([createQuad(material)]))(), [0, 0.5, 1]);
  expect(await measureShader(project, { path: "a.material.json" })).toMatchObject({
    static: { fetches: 0 },
    surfaceBase: { module: "stock:pbr:color+unlit", fetches: 1 },
  });
});

test("the G-buffer and a ray hit match raster", async () => {
  const host = await createTestHost(box());
  const family = createTestFamily(SWAPPING_SHADER);
  const keys = { ...ALL_MAPS, baseColor: [1, 0.5, 0], metallic: 0, emissive: [0.2, 0, 0] };
  const placement = { matrix: mat4.axisRotation([1, 2, 0.5], 0.7), random: 0.3 };
  const entity = { material: defineBaseMaterial(family, keys), ...placement };
  const raster = await host.renderStandard([entity]);
  const withoutBase = await host.renderStandard([{ material: family.material(), ...placement }]);
  expect(getMismatchRatio(withoutBase, raster)).toBeGreaterThan(0.1);
  expect(getMismatchRatio(await host.renderDeferred([entity]), raster)).toBeLessThan(0.01);
  expect(getMismatchRatio(await host.traceRays(entity), raster)).toBeLessThan(0.01);
  expect(host.reports).toEqual([]);
});
