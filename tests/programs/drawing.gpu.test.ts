/** Tests the program API by checking rendered pixels. */

import { describe, expect, test, vi } from "vitest";
import * as scene from "../../renderer/index.ts";
import { lambert, unlit } from "../../renderer/shading/index.ts";
import * as hot from "../../runtime/hot/index.ts";
import { createMatteMaterial, createQuad } from "../renderer/test-materials.ts";
import {
  createTestView,
  getWorldPosition,
  NO_LIGHT,
  renderHdrFrame,
} from "../renderer/test-view.ts";
import { recordCalls } from "../support/gpu.ts";
import { expectNear } from "../support/vectors.ts";
import {
  compileProgramRecord,
  createColorSource,
  createFragmentWgsl,
  createProgramSource,
} from "./sources.ts";

const { box, mesh, plane, program, SCENE_PROGRAM, sphere, withAttributes } = scene;

const TINTED = createFragmentWgsl("tint", "@group(1) @binding(0) var<uniform> tint: vec3f;");
const LEFT = { position: [-1, 0, 0] };
const RIGHT = { position: [1, 0, 0] };

/** Outputs each pixel's world position, using the `camera` and `model` from `declarations`. */
const createPositionShader = (declarations: string, camera: string, model: string) =>
  createProgramSource(`${declarations}
    @vertex fn transformVertex(@location(0) p: vec3f, @location(1) n: vec3f) -> SceneVarying {
      return sceneVertex(SceneCamera(${camera}), SceneModel(${model}), p, n, vec2f());
    }
    ${createFragmentWgsl("vec3f(in.worldPosition.xy, in.normal.x)")}`);

async function waitForNewPipeline({ runtime, view }) {
  const before = runtime.stats.pipelines;
  view.render();
  await vi.waitFor(() => expect(runtime.stats.pipelines).toBeGreaterThan(before), 20_000);
}

test("a mesh with no program shows its normals", async () => {
  const node = mesh(plane({ width: 2, height: 2 }));
  expect(node.program).toBe(scene.normalMaterial());
  expectNear((await renderHdrFrame([node]))(), [0.5, 0.5, 1]);
});

describe("both authoring forms receive the ABI's uniforms", () => {
  test("{ fragment }, whose meshes share a draw call", async () => {
    const cameraProgram = program({
      fragment: createColorSource("vec3f(in.worldPosition.xy, camera.position.z)"),
    });
    const { hdr, view } = await createTestView(
      [createQuad(cameraProgram, LEFT), createQuad(cameraProgram, RIGHT)].map(
        createSharedGeometrySetter(),
      ),
    );
    expectNear((await hdr())(4, 4), [...getWorldPosition(4, 4), 5]);
    expect(view.stats.draws).toBe(1);
    const modelProgram = program({ fragment: createColorSource("model.matrix[3].xyz") });
    const readPixel = await renderHdrFrame([
      createQuad(modelProgram, LEFT),
      createQuad(modelProgram, RIGHT),
    ]);
    expect([readPixel(4, 4), readPixel(28, 4)]).toEqual([LEFT.position, RIGHT.position]);
  });

  test.each([
    [
      "two bindings of any name and number",
      `struct Eye { m: mat4x4f, at: vec4f } struct Thing { m: mat4x4f, n: mat4x4f }
      @group(0) @binding(3) var<uniform> eye: Eye; @group(0) @binding(0) var<uniform> thing: Thing;`,
      "eye.m, eye.at",
      "thing.m, thing.n",
    ],
    [
      "one binding",
      `struct All { eye: SceneCamera, thing: SceneModel } @group(0) @binding(0) var<uniform> all: All;`,
      "all.eye.viewProjection, all.eye.position",
      "all.thing.matrix, all.thing.normalMatrix",
    ],
  ])("{ shader } with %s", async (_, declarations, camera, model) => {
    const testProgram = program({ shader: createPositionShader(declarations, camera, model) });
    const rotated = createQuad(testProgram, { rotation: [0, Math.PI / 4, 0] });
    const scaled = scene.group({ scale: [2, 1, 1] }).add(rotated);
    const { hdr, view } = await createTestView([
      mesh(box(), testProgram, { position: [9, 0, 0] }),
      scaled,
    ]);
    // Scaling X by two halves a normal's X.
    expectNear((await hdr())(12, 4), [...getWorldPosition(12, 4), 1 / Math.sqrt(5)]);

    // Grow the entity buffer, and move the camera.
    for (let count = 0; count < 9; count++)
      view.root.add(mesh(box(), testProgram, { position: [9, 0, 0] }));
    view.root.add(createQuad(testProgram, { position: [20, 0, 0] }));
    view.camera.setPosition(20, 0, 5);
    expectNear((await hdr())(), [20 + getWorldPosition(16, 16)[0], getWorldPosition(16, 16)[1], 0]);
  });
});

test("a mesh that replaces an equivalent one reuses its recorded draw call", async () => {
  const [geometry, testProgram] = [plane(), program(createColorSource("model.matrix[3].xyz"))];
  const oldValue = mesh(geometry, testProgram);
  const { hdr, view } = await createTestView([oldValue]);
  await hdr();
  oldValue.remove();
  view.root.add(mesh(geometry, testProgram, { position: [0, 0, 2] }));
  const calls = recordCalls(() => view.render(), "GPUDevice.createRenderBundleEncoder");
  expect(calls.createRenderBundleEncoder).toEqual([]);
  expect((await hdr())()).toEqual([0, 0, 2]);
});

function createSharedGeometrySetter() {
  const geometry = plane({ width: 2, height: 2 });
  return (node) => Object.assign(node, { geometry });
}

describe("pipeline cache keys", () => {
  const countPipelines = async (...programs) => {
    const { runtime } = await createTestView(
      programs.map((testProgram, index) => mesh(index ? box() : sphere(), testProgram)),
    );
    return runtime.stats.pipelines;
  };

  test("two programs with the same key share a pipeline, and keep separate values", async () => {
    const red = program(createProgramSource(TINTED), { cull: "back" }).set({ tint: [1, 0, 0] });
    const green = program({ fragment: createProgramSource(`// Another file.\n${TINTED}`) }).set({
      tint: "#00ff00",
    });
    expect(await countPipelines(red, green)).toBe(await countPipelines(red));
    const readPixel = await renderHdrFrame([createQuad(red, LEFT), createQuad(green, RIGHT)]);
    expect([readPixel(4, 4), readPixel(28, 4)]).toEqual([
      [1, 0, 0],
      [0, 1, 0],
    ]);
  });

  test("draw state, queue and variant each produce a separate pipeline", async () => {
    const shader = createProgramSource(TINTED);
    const others = [{ draw: { cull: "none" } }, { queue: "blend" }, { variant: "b" }];
    const programs = [{}, ...others].map((overrides) => program({ shader, ...overrides }));
    expect(await countPipelines(...programs)).toBe(
      (await countPipelines(programs[0])) + others.length,
    );
  });

  test("cannot be specified in the description", () => {
    expect(() => program({ shader: createProgramSource(TINTED), key: "mine" })).toThrow(
      'Unknown program key "key"',
    );
  });
});

test("an invalid cull mode throws when the program is created", () => {
  expect(() => program(createProgramSource(TINTED), { cull: "both" })).toThrow(
    "Expected one of: back, front, none.",
  );
});

describe("a dynamic program", () => {
  const heatShader = createProgramSource(`
    @group(0) @binding(0) var<uniform> camera: SceneCamera;
    struct Out { @builtin(position) at: vec4f, @location(0) heat: vec2f }
    @vertex fn transformVertex(
      @location(0) p: vec3f,
      @location(5) heat: vec2f,
      @location(8) instanceMatrix0: vec4f,
      @location(9) instanceMatrix1: vec4f,
    ) -> Out {
      return Out(camera.viewProjection * vec4f(p, 1), heat + instanceMatrix0.xy * instanceMatrix1.y);
    }
    @fragment fn shade(in: Out) -> @location(0) vec4f { return vec4f(in.heat, 0, 1); }`);
  const createHeatGeometry = () =>
    withAttributes(plane(), { age: [1, 2, 3, 4], heat: [2, 3, 2, 3, 2, 3, 2, 3] });

  test("is called once per vertex layout, during the prewarm", async () => {
    const describe = vi.fn((attributes) => ({
      shader: attributes.heat ? heatShader : createColorSource("vec3f(1)"),
    }));
    const testProgram = program(describe);
    const nodes = [
      createQuad(testProgram, { position: [0, 0, -1] }),
      mesh(createHeatGeometry(), testProgram),
      mesh(createHeatGeometry(), testProgram),
    ];
    const { hdr, runtime } = await createTestView([
      ...nodes,
      mesh(box(), testProgram, { position: [9, 0, 0] }),
    ]);
    expect(describe).toHaveBeenCalledTimes(2);
    const [attributes, context] = describe.mock.calls[1];
    expect(attributes).toMatchObject({ position: "float32x3", heat: "float32x2" });
    expect(context.node).toBe(nodes[1]);
    expect(context.gpu).toBe(runtime.device);
    const readPixel = await hdr();
    expect([readPixel(), readPixel(1, 1)]).toEqual([
      [3, 3, 0],
      [1, 1, 1],
    ]);

    nodes[1].remove();
    nodes[2].geometry = plane();
    await runtime.prewarm();
    expect((await hdr())()).toEqual([1, 1, 1]);
    expect(describe).toHaveBeenCalledTimes(2);
    expect(runtime.stats.createdAfterLoad).toBe(0);
  });

  test("keeps values set before its shader is known, and reports an undeclared name", async () => {
    const testProgram = program(() => ({
      shader: createProgramSource(TINTED),
      bindings: { tint: [9, 9, 9] },
    }));
    const { hdr, reports } = await createTestView([
      createQuad(testProgram.set({ tint: [1, 2, 3], tinge: 1 })),
    ]);
    expect((await hdr())()).toEqual([1, 2, 3]);
    expect(reports).toMatchObject([{ subject: "program.tinge" }]);
  });

  test("that reads `context.node` is called once per mesh, and the meshes share a pipeline", async () => {
    const shader = createProgramSource(TINTED);
    const describe = vi.fn((_, { node }) => ({ shader, bindings: { tint: node.position } }));
    const testProgram = program(describe);
    const { hdr, view, runtime } = await createTestView([createQuad(testProgram, LEFT)]);
    view.root.add(createQuad(testProgram, RIGHT));
    const readPixel = await hdr();
    expect([readPixel(4, 4), readPixel(28, 4)]).toEqual([LEFT.position, RIGHT.position]);
    expect(describe).toHaveBeenCalledTimes(2);
    expect(runtime.stats.createdAfterLoad).toBe(0);
  });

  test("supplies per-mesh values through a function", async () => {
    const shader = createProgramSource(TINTED);
    const testProgram = program(() => ({ shader, bindings: { tint: (node) => node.position } }));
    const readPixel = await renderHdrFrame([
      createQuad(testProgram, LEFT),
      createQuad(testProgram, RIGHT),
    ]);
    expect([readPixel(4, 4), readPixel(28, 4)]).toEqual([LEFT.position, RIGHT.position]);
  });

  test.each([
    ["is async", async () => ({ shader: heatShader }), "synchronously"],
    ["returns a string", () => ({ shader: TINTED }), "`wgsl` tag"],
    ["requires a missing attribute", () => ({ shader: heatShader }), "`heat`"],
  ])("that %s is reported, and other meshes still draw", async (_, describe, expectedText) => {
    const backgroundMesh = createQuad(program(createColorSource("vec3f(1)")), {
      position: [0, 0, -1],
    });
    const { hdr, reports } = await createTestView([createQuad(program(describe)), backgroundMesh]);
    expect((await hdr())()).toEqual([1, 1, 1]);
    expect(reports).toMatchObject([{ code: "render.program.failed" }]);
    expect(reports[0].subject).toContain(expectedText);
  });
});

test("any object with the symbol is a program, and may use the view's systems", async () => {
  const install = vi.fn(({ resources }) => ({
    provides: resources.buffer(GPUBufferUsage.UNIFORM, Float32Array.of(0, 2, 4)),
  }));
  const system = { install };
  class CustomProgram {
    [Symbol.for("vgpu.scene.program")] = true;
    compile(_, { use }) {
      return { fragment: createProgramSource(TINTED), bindings: { tint: use(system) } };
    }
  }
  expect(new CustomProgram()[SCENE_PROGRAM]).toBe(true);
  expect(
    (await renderHdrFrame([createQuad(new CustomProgram()), createQuad(new CustomProgram())]))(),
  ).toEqual([0, 2, 4]);
  expect(install).toHaveBeenCalledTimes(1);
});

test("the entry point exports the protocol's names, and no base class", () => {
  expect(Object.keys(scene)).toEqual(
    expect.arrayContaining(["program", "shaderMaterial", "normalMaterial", "renderTree"]),
  );
  for (const oldValue of ["SceneMaterial", "SCENE_MATERIAL", "createSceneView"]) {
    expect(scene).not.toHaveProperty(oldValue);
  }
});

test("a string or an uncompiled template throws an error that states the fix", () => {
  expect(() => program(TINTED)).toThrow("*.program.wgsl");
  expect(() => program({ fragment: TINTED })).toThrow("a string is not accepted");
  expect(() => scene.wgsl`fn f() {}`).toThrow("Add the shaderkiln plugin");
});

test("a program first drawn after the prewarm compiles in the background, and is counted", async () => {
  const child = createQuad(createMatteMaterial(), RIGHT);
  const fixture = await createTestView([
    createQuad(program(createColorSource("vec3f(1)")), LEFT),
    child,
  ]);
  child.program = program(createColorSource("vec3f(0, 0, 3)"));
  const pending = fixture.hdr();
  await waitForNewPipeline(fixture);
  expect([(await pending)(4, 4), (await pending)(28, 4)]).toEqual([
    [1, 1, 1],
    [0, 0, 0],
  ]);
  expect((await fixture.hdr())(28, 4)).toEqual([0, 0, 3]);
  expect(fixture.runtime.stats.createdAfterLoad).toBe(1);
});

test("a hot update applies once it has compiled, and keeps the values that were set", async () => {
  const live = hot.defineProgram("tinted", compileProgramRecord(TINTED));
  const fixture = await createTestView([createQuad(program(live).set({ tint: [1, 2, 3] }))]);
  await fixture.hdr();
  const edited = TINTED.replace("binding(0)", "binding(4)").replace("(tint,", "(tint.zyx,");
  expect(hot.defineProgram("tinted", compileProgramRecord(edited))).toBe(live);
  const frameDuringReload = fixture.hdr();
  await waitForNewPipeline(fixture);
  expect((await frameDuringReload)()).toEqual([1, 2, 3]);
  expect((await fixture.hdr())()).toEqual([3, 2, 1]);
  expect(fixture.runtime.stats.createdAfterLoad).toBe(0);
});

describe("shaderkiln/shading", () => {
  test("unlit blends over the background, with MSAA and shadows enabled", async () => {
    const glass = createQuad(unlit({ color: [0, 0, 1], opacity: 0.25 }), { position: [0, 0, 1] });
    const use = [scene.msaa(), scene.shadows({ size: 16, cascades: 1 })];
    const readPixel = await renderHdrFrame([glass, createQuad(unlit({ color: "#ff0000" }))], {
      use,
    });
    expectNear(readPixel(), [0.75, 0, 0.25]);
  });

  test("lambert matches the lighting of a matte surface", async () => {
    const light = scene.spotLight({ position: [0, 0, 1], color: [1, 0.5, 0], angle: 35 });
    const node = createQuad(createMatteMaterial(), { rotation: [-0.3, 0, 0] });
    const { hdr, runtime, view } = await createTestView([node, light], {
      use: [scene.localLights()],
    });
    const surface = await hdr();
    node.program = lambert();
    await runtime.prewarm();
    const readPixel = await hdr();
    for (const column of [1, 6, 16]) expectNear(readPixel(column, 16), surface(column, 16), 0.02);
    Object.assign(view, { ambient: NO_LIGHT.ambient }).sun.intensity = 0;
    light.remove();
    expect((await hdr())()).toEqual([0, 0, 0]);
  });
});
