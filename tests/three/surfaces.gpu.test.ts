import {
  AmbientLight,
  Bone,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  Color,
  Fog,
  InstancedBufferAttribute,
  InstancedMesh,
  Matrix4,
  Mesh,
  PerspectiveCamera,
  PlaneGeometry,
  Skeleton,
  SkinnedMesh,
} from "three/webgpu";
import { afterEach, expect, test } from "vitest";
import { conditions, setInstance, toNodeMaterial } from "../../adapters/three/index.ts";
import { createFamily, createMaterial, createUnlitMaterial } from "../renderer/test-materials.ts";
import { getWorldPosition } from "../renderer/test-view.ts";
import { expectNear } from "../support/vectors.ts";
import {
  createQuad,
  createTestScene,
  loggedMessages,
  renderObjects,
  setPosition,
} from "./harness.ts";

afterEach(() => {
  Object.assign(conditions, { time: undefined, wind: [0, 0, 0] });
});

const createBlendedMaterial = (blend: string, body: string, extraHeader: string[] = []) =>
  createMaterial(["model: unlit", `blend: ${blend}`, ...extraHeader], body);

test("params of every type reach the shader, and set() applies in the next frame", async () => {
  const header = [
    "param gain: f32 = 0.5",
    "param tint: color = (1, 0.5, 0)",
    "param steps: i32 = -2",
    "param isOn: bool = true",
  ];
  const testMaterial = createUnlitMaterial(
    "params.tint * params.gain + vec3f(0, 0, select(0, f32(-params.steps), params.isOn))",
    header,
  );
  const { renderHdr, countLatePipelines } = await createTestScene([createQuad(testMaterial)]);
  expectNear((await renderHdr())(), [0.5, 0.25, 2]);
  testMaterial.set({ gain: 2, steps: -3 });
  expectNear((await renderHdr())(), [2, 1, 3]);
  testMaterial.set({ isOn: false, tint: "#00ff00" });
  expectNear((await renderHdr())(), [0, 2, 0]);
  expect(countLatePipelines()).toBe(0);
});

test("materials of one family share a program and keep separate values", async () => {
  const grayFamily = createFamily(
    ["model: unlit", "blend: mask", "param level: f32 = 1"],
    "s.baseColor = vec3f(params.level);",
  );
  const left = setPosition(createQuad(grayFamily.material({ level: 0.25 })), -1, 0, 0);
  const { renderHdr, scene, renderer, countLatePipelines } = await createTestScene([left]);
  let buildCount = 0;
  renderer.debug.onNodeBuilderCreated = () => buildCount++;
  const right = setPosition(new Mesh(left.geometry, left.material.clone()), 1, 1, 0);
  right.material.source.set({ level: 0.75 });
  scene.add(right, setPosition(createQuad(grayFamily.material()), 1, -1, 0));
  const pixels = await renderHdr();
  expectNear([pixels(4)[0], pixels(28, 4)[0], pixels(28, 28)[0]], [0.25, 0.75, 1]);
  expect([buildCount, countLatePipelines()]).toEqual([0, 0]);
  expect(toNodeMaterial(left.material.source)).toBe(left.material);
});

test("the UV origin is the top left, for both built-in and loaded geometries", async () => {
  const testMaterial = createUnlitMaterial("vec3f(in.uv, 0)");
  expectNear((await renderObjects([createQuad(testMaterial)]))(0, 0), [1 / 64, 1 / 64, 0]);
  const loaded = new Mesh(
    new BufferGeometry().copy(new PlaneGeometry(2, 2)),
    toNodeMaterial(testMaterial),
  );
  const { renderHdr } = await createTestScene([loaded]);
  expectNear((await renderHdr())(0, 0), [1 / 64, 63 / 64, 0]);
  loaded.geometry.userData.flipV = true;
  expectNear((await renderHdr())(0, 0), [1 / 64, 1 / 64, 0]);
});

test("the game's time and wind reach the shader", async () => {
  Object.assign(conditions, { time: 4096 + 1.5, wind: [3, 0, 4] });
  expectNear(
    (await renderObjects([createQuad(createUnlitMaterial("vec3f(in.time, in.wind.xz)"))]))(),
    [1.5, 3, 4],
  );
});

test("infinite, negative and overflowing color values are sanitized", async () => {
  const testMaterial = createUnlitMaterial("vec3f(1 / params.zero, -1, 1e6)", [
    "param zero: f32 = 0",
  ]);
  expect((await renderObjects([createQuad(testMaterial)]))()).toEqual([0, 0, 65504]);
});

test("a mask clips below the material's cutoff", async () => {
  const body = "s.baseColor = vec3f(1); s.opacity = in.uv.x;";
  const testMaterial = createMaterial(["model: unlit", "blend: mask"], body, { alphaCutoff: 0.25 });
  const pixels = await renderObjects([createQuad(testMaterial)]);
  expect([pixels(7)[0], pixels(8)[0]]).toEqual([0, 1]);
});

test("`blend` uses straight alpha, and `add` multiplies the emission by alpha", async () => {
  const createBackground = () =>
    setPosition(createQuad(createUnlitMaterial("vec3f(0, 0, 1)")), 0, 0, -1);
  const glass = createBlendedMaterial("blend", "s.baseColor = vec3f(1, 0, 0); s.opacity = 0.25;");
  expectNear((await renderObjects([createBackground(), createQuad(glass)]))(), [0.25, 0, 0.75]);
  const glow = createBlendedMaterial("add", "s.emission = vec3f(2, 0, 0); s.opacity = 0.25;");
  expectNear((await renderObjects([createBackground(), createQuad(glow)]))(), [0.5, 0, 1]);
});

test("fog tints a surface, and only attenuates additive blending", async () => {
  const onSetup = ({ scene }) => void Object.assign(scene, { fog: new Fog(0x00ff00, 0, 10) });
  expectNear(
    (await renderObjects([createQuad(createUnlitMaterial("vec3f(1, 0, 0)"))], { onSetup }))(),
    [0.5, 0.5, 0],
  );
  const glow = createBlendedMaterial("add", "s.emission = vec3f(1, 0, 0);");
  expectNear((await renderObjects([createQuad(glow)], { onSetup }))(), [0.5, 0, 0]);
});

test("only a double-sided material draws back faces, whose normal faces the viewer", async () => {
  const createBackFacingQuad = (record) =>
    createQuad(
      createUnlitMaterial("vec3f(in.normal.z, f32(in.frontFacing), 1)", [], record),
    ).rotateY(Math.PI);
  expectNear((await renderObjects([createBackFacingQuad({})]))(), 0);
  expectNear((await renderObjects([createBackFacingQuad({ doubleSided: true })]))(), [1, 0, 1]);
});

test("vertex() displaces a rotated and scaled mesh in world space, clamped to `bounds`", async () => {
  const vertex = "fn vertex(in: VertexInput) -> vec3f { return vec3f(params.push, 0, 0); }";
  const testMaterial = createUnlitMaterial(
    "vec3f(in.worldPos.x, 1, 0)",
    ["bounds: 0.5", "param push: f32 = 0.25"],
    {},
    vertex,
  );
  const mesh = createQuad(testMaterial).rotateZ((1 / 2) * Math.PI);
  mesh.scale.set(1, 0.5, 1);
  const { renderHdr } = await createTestScene([mesh]);
  const getCoveredColumns = (pixels) => [...Array(32).keys()].filter((column) => pixels(column)[1]);
  const moved = await renderHdr();
  expect([getCoveredColumns(moved)[0], getCoveredColumns(moved).length]).toEqual([12, 16]);
  expectNear(moved(20), [getWorldPosition(20, 16)[0], 1, 0]);
  testMaterial.set({ push: 100 });
  expect(getCoveredColumns(await renderHdr())[0]).toBe(16);
});

test("three.js skins the mesh, and objectPos remains the rest position", async () => {
  const geometry = new PlaneGeometry(1, 2);
  geometry.setAttribute("skinIndex", new BufferAttribute(new Uint16Array(16), 4));
  geometry.setAttribute(
    "skinWeight",
    new BufferAttribute(
      Float32Array.from({ length: 16 }, (_, index) => +(index % 4 === 0)),
      4,
    ),
  );
  const vertex =
    "fn vertex(in: VertexInput) -> vec3f { return vec3f(in.worldPos.x - in.objectPos.x, 0, 0); }";
  const mesh = new SkinnedMesh(
    geometry,
    toNodeMaterial(createUnlitMaterial("vec3f(in.objectPos.x + 1)", ["bounds: 1"], {}, vertex)),
  );
  const bone = new Bone();
  mesh.add(bone).bind(new Skeleton([bone]));
  bone.position.x = 0.25;
  const pixels = await renderObjects([mesh]);
  expectNear([pixels(15)[0], pixels(24)[0]], [0, getWorldPosition(24, 0)[0] - 0.5 + 1]);
});

test("instance params apply to one mesh, and invalid values change nothing", async () => {
  const header = ["instance heat: f32 = 0.25 [0, 1]", "instance wear: f32 = 0.5"];
  const testMaterial = createUnlitMaterial(
    "vec3f(instance.heat, instance.wear, in.instanceRandom)",
    header,
  );
  const [left, right] = [
    setPosition(createQuad(testMaterial), -1, 0, 0),
    setPosition(createQuad(testMaterial), 1, 0, 0),
  ];
  const { renderHdr } = await createTestScene([left, right]);
  setInstance(right, testMaterial, { heat: 1 });
  setInstance(right, testMaterial, { wear: 0, heat: 2 });
  expect(loggedMessages.splice(0)).toEqual([
    expect.stringContaining("[render.param.refused] test.heat"),
  ]);
  expect(() => setInstance(right, testMaterial, { heat: Number.NaN })).toThrow(RangeError);
  const pixels = await renderHdr();
  expectNear([...pixels(4).slice(0, 2), ...pixels(28).slice(0, 2)], [0.25, 0.5, 1, 0.5]);
  expect(pixels(4)[2]).not.toBeCloseTo(pixels(28)[2], 1);
});

test("each instance of an InstancedMesh has separate params, color, origin and random value", async () => {
  const vertex =
    "fn vertex(in: VertexInput) -> vec3f { return vec3f(0, max(in.worldOrigin.x, 0) * 2, 0); }";
  const testMaterial = createUnlitMaterial(
    "vec3f(instance.heat, in.color.g, in.instanceRandom)",
    ["bounds: 1", "instance heat: f32 = 0"],
    {},
    vertex,
  );
  const geometry = new PlaneGeometry(1, 2);
  geometry.setAttribute("instance_heat", new InstancedBufferAttribute(Float32Array.of(2, 3), 1));
  const instancedMesh = new InstancedMesh(geometry, toNodeMaterial(testMaterial), 2);
  [-0.5, 0.5].forEach((x, index) => {
    instancedMesh.setMatrixAt(index, new Matrix4().makeTranslation(x, 0, 0));
    instancedMesh.setColorAt(index, new Color(0, 0.5 + index / 4, 0));
  });
  const pixels = await renderObjects([instancedMesh]);
  expectNear([...pixels(4, 24).slice(0, 2), ...pixels(28, 8).slice(0, 2)], [2, 0.5, 3, 0.75]);
  expectNear(pixels(28, 24), 0);
  expect(pixels(4, 24)[2]).not.toBeCloseTo(pixels(28, 8)[2], 1);
});

test.each([
  ["an orthographic camera", () => ({})],
  [
    "a perspective camera",
    () => ({ camera: setPosition(new PerspectiveCamera(22.6, 1, 0.1, 100), 0, 0, 5) }),
  ],
  ["MSAA", () => ({ samples: 4 })],
])("`reads: depth` reads the opaque scene's depth with %s", async (_, options) => {
  const water = createBlendedMaterial("blend", "s.baseColor = vec3f(scene_depth_behind(in));", [
    "reads: depth",
  ]);
  const floor = setPosition(createQuad(createUnlitMaterial("vec3f()")), -1, 0, -2);
  const pixels = await renderObjects([floor, createQuad(water)], options());
  expectNear([pixels(14)[0], pixels(18)[0]], [2, 1000]);
});

test("a mesh without UVs or normals renders", async () => {
  const geometry = new BoxGeometry(2, 2, 2).deleteAttribute("uv").deleteAttribute("normal");
  const testMaterial = createMaterial(
    [],
    "s.baseColor = in.normal; s.specular = 0; s.normal = vec3f(0, 0, 1);",
  );
  expectNear(
    (
      await renderObjects([
        new Mesh(geometry, toNodeMaterial(testMaterial)),
        new AmbientLight(0xffffff, Math.PI),
      ])
    )(),
    [0, 0, 1],
  );
});
