import { expect, test, vi } from "vitest";
import {
  mesh,
  orthographicCamera,
  perspectiveCamera,
  plane,
  renderTree,
  shadows,
} from "../../renderer/index.ts";
import { createRuntime } from "../../runtime/index.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad, createUnlitMaterial } from "./test-materials.ts";
import { createTestView, device, readPixels } from "./test-view.ts";

test("an infinite far plane renders, and depth is still in meters", async () => {
  const depthMaterial = createUnlitMaterial("vec3f(scene_depth_behind(in))", [
    "blend: blend",
    "reads: depth",
  ]);
  const wall = createQuad(createUnlitMaterial("vec3f(0)"), { position: [0, 0, -2] });
  const camera = perspectiveCamera({ position: [0, 0, 3], far: Infinity });
  const { hdr } = await createTestView([createQuad(depthMaterial), wall], { camera });
  expectNear((await hdr())(), 2);
});

test("a negative render scale is clamped to one pixel", async () => {
  const { view, stage } = await createTestView([], { renderScale: -1 });
  view.render();
  expect(stage.targets.sceneSize).toEqual([1, 1]);
});

test.each([{ near: 0 }, { near: -1 }, { far: 0.1 }, { far: Number.NaN }, { fov: 0 }, { fov: 180 }])(
  "a perspective camera with %o is rejected, at construction and after a change",
  async (values) => {
    expect(() => perspectiveCamera(values)).toThrow("0 < near < far");
    const { view } = await createTestView([], { camera: perspectiveCamera() });
    Object.assign(view.camera, values);
    expect(view.render).toThrow("0 < near < far");
  },
);

test("an orthographic camera accepts a negative near, but needs a finite range and a height", () => {
  expect(orthographicCamera({ near: -5 }).near).toBe(-5);
  for (const values of [
    { height: 0 },
    { far: Infinity },
    { near: 2, far: 1 },
    { near: Number.NaN },
  ]) {
    expect(() => orthographicCamera(values)).toThrow("near < far and height > 0");
  }
});

test("a target with mips and layers is rendered at mip 0, layer 0", async () => {
  const { runtime } = await createTestView([]);
  const target = device.createTexture({
    size: [4, 4, 2],
    mipLevelCount: 2,
    format: "rgba8unorm",
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const view = renderTree(runtime, target, { background: "#804000" });
  view.render();
  expect((await readPixels(target))()).toEqual([128, 64, 0]);
});

test("a geometry larger than maxBufferSize is rejected with the limit", async () => {
  const { view } = await createTestView([mesh(plane())]);
  const vertices = new Float32Array(device.limits.maxBufferSize / 4 + 1);
  view.root.add(mesh({ ...plane(), vertices }));
  expect(view.render).toThrow("exceeds this device's maxBufferSize of 268435456");
});

test("shadows() rejects an invalid size or distance", () => {
  for (const options of [{ size: 0 }, { size: Number.NaN }, { distance: 0 }]) {
    expect(() => shadows(options)).toThrow("size must be at least 16 and distance above 0");
  }
});

test.each(["before", "during"])(
  "a view disposed %s a prewarm is not used for drawing, and its replacement renders",
  async (timing) => {
    const runtime = createRuntime(device);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const target = device.createTexture({ size: [4, 4], format: "rgba8unorm", usage });
    const green = createUnlitMaterial("vec3f(0, 1, 0)", ["tonemap: off"]);
    const createView = () => renderTree(runtime, target, { root: createQuad(green) });
    const first = createView();
    const early = timing === "during" && runtime.prewarm();
    first.dispose();
    const second = createView();
    await Promise.all([early, runtime.prewarm()]);
    second.render();
    expect((await readPixels(target))()).toEqual([0, 255, 0]);
    expect(runtime.stats.createdAfterLoad).toBe(0);
    runtime.dispose();
  },
);

test("material params larger than the storage binding limit are rejected with the limit", async () => {
  const { runtime } = await createTestView([]);
  const limits = vi.spyOn(device, "limits", "get");
  limits.mockReturnValue({ maxStorageBufferBindingSize: 2 ** 15 });
  const plain = createUnlitMaterial("vec3f(1)");
  const materials = Array.from({ length: 600 }, () => plain.clone());
  await expect(runtime.prewarm({ materials })).rejects.toThrow(
    "The param buffer is full at 32768 bytes",
  );
  limits.mockRestore();
});
