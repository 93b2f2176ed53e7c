import { describe, expect, test } from "vitest";
import {
  emitter,
  geometry,
  ground,
  group,
  mesh,
  orthographicCamera,
  particles,
  perspectiveCamera,
  plane,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
} from "../../renderer/index.ts";
import { defineMaterial, particlesMesh } from "../../runtime/internal.ts";
import { createVertexFunction, createVertexOutputFunction } from "../support/shaders.ts";
import { expectNear, normalizeVector } from "../support/vectors.ts";
import {
  createFamily,
  createMaterial,
  createMatteMaterial,
  createQuad,
  createUnlitMaterial,
} from "./test-materials.ts";
import {
  createSunOptions,
  createTestView,
  getWorldPosition,
  renderHdrFrame,
  SIZE,
} from "./test-view.ts";

/** Zero and infinity that no compiler can fold. The tests render at time 0.5. */
const ZERO = "(in.time - 0.5)";
const INFINITY = `(1 / ${ZERO})`;

/** Creates an unlit material whose `vertex()` runs `body` on `v`. */
const createOutputMaterial = (body: string, color: string, header = ["bounds: 0"]) =>
  createUnlitMaterial(color, header, {}, createVertexOutputFunction(body));

const renderAtHalfSecond = async (nodes, options = {}) =>
  (await createTestView(nodes, options)).hdr(0.5);

/** Fills the view. It has no tangents, its `uvs` are constant, and its `uvs1` are X and Y plus 1. */
const QUAD_DATA = {
  positions: [-1, 1, 0, -1, -1, 0, 1, -1, 0, 1, 1, 0],
  indices: [1, 2, 0, 3, 0, 2],
  uvs: Array(4).fill([0.25, 0.75]).flat(),
  uvs1: [0, 2, 0, 0, 2, 0, 2, 2],
};

/** Returns the [first, last] column and row of the pixels that `isCovered` accepts. */
function measureCoverage(getPixel, isCovered = ([red]) => red > 0) {
  const indices = getPixel.all().flatMap((pixel, index) => (isCovered(pixel) ? [index] : []));
  const getRange = (values) => [Math.min(...values), Math.max(...values)];
  return {
    columns: getRange(indices.map((index) => index % SIZE)),
    rows: getRange(indices.map((index) => Math.floor(index / SIZE))),
  };
}

/** Returns the pixels of a white floor at Y = -1 that are in shadow, seen from above. */
async function measureShadow(node, sunDirection = [0, 1, 0]) {
  const floor = mesh(ground({ width: 4, depth: 4 }), createMatteMaterial(), {
    position: [0, -1, 0],
  });
  const getPixel = await renderHdrFrame([node, floor], {
    ...createSunOptions(sunDirection),
    camera: orthographicCamera({ position: [0, 5, 0], rotation: [-Math.PI / 2, 0, 0] }),
    use: [shadows({ cascades: 1, size: 1024, distance: 8 })],
  });
  return measureCoverage(getPixel, ([red]) => red < 0.3);
}

describe("optional inputs", () => {
  test("instanceRandom and tangent are the entity's, in world space", async () => {
    const material = createUnlitMaterial(
      "in.worldPos - vec3f(-in.objectPos.y, in.objectPos.x, 0)",
      ["bounds: 2"],
      {},
      createVertexFunction("vec3f(0, 0, in.instanceRandom) + in.tangent.xyz * in.tangent.w / 4"),
    );
    const node = createQuad(material, { rotation: [0, 0, Math.PI / 2], random: 0.75 });
    expectNear((await renderHdrFrame([node]))(), [0, 0.25, 0.75]);
  });

  test("a mesh without tangents gets a unit tangent orthogonal to its normal", async () => {
    const material = createOutputMaterial(
      "v.color = vec4f(length(in.tangent.xyz), dot(in.tangent.xyz, in.normal) + 0.5, in.tangent.w, 1);",
      "in.color.rgb",
    );
    expectNear((await renderHdrFrame([mesh(geometry(QUAD_DATA), material)]))(), [1, 0.5, 1]);
  });

  test("a flat varying has the vertexIndex of the first vertex, also on a mirrored mesh", async () => {
    const material = createOutputMaterial("v.index = f32(in.vertexIndex);", "vec3f(in.index)", [
      "bounds: 0",
      "varying index: f32 flat",
    ]);
    const node = mesh(geometry(QUAD_DATA), material);
    const { hdr } = await createTestView([node]);
    let getPixel = await hdr();
    expect([getPixel(4, 24)[0], getPixel(28, 8)[0]]).toEqual([1, 3]);
    node.setScale(-1, 1, 1);
    getPixel = await hdr();
    expect([getPixel(27, 24)[0], getPixel(3, 8)[0]]).toEqual([1, 3]);
  });
});

describe("uv1", () => {
  const [x, y] = getWorldPosition(8, 4);

  test.each([
    ["surface()", () => createUnlitMaterial("vec3f(in.uv1, in.uv.x)")],
    ["vertex()", () => createOutputMaterial("v.color = vec4f(in.uv1, in.uv);", "in.color.rgb")],
  ])("%s reads the second set, or uv on a mesh without one", async (_, createUv1Material) => {
    const node = mesh(geometry(QUAD_DATA), createUv1Material());
    const { hdr, runtime } = await createTestView([node]);
    expectNear((await hdr())(8, 4), [x + 1, y + 1, 0.25]);
    node.geometry = geometry({ ...QUAD_DATA, uvs1: undefined });
    expectNear((await hdr())(8, 4), [0.25, 0.75, 0.25]);
    expect(runtime.stats.createdAfterLoad).toBe(0);
  });

  test("a skinned mesh has it too, and shares its geometry with a static one", async () => {
    const shape = skinnedGeometry({
      ...QUAD_DATA,
      joints: Array(16).fill(0),
      weights: Array(16).fill(1),
    });
    const material = createUnlitMaterial("vec3f(in.uv1, 0)");
    const joint = group();
    const skinned = skinnedMesh(shape, material, { joints: [joint], position: [-1, 0, 0] });
    const nodes = [skinned.add(joint), mesh(shape, material, { position: [1, 0, 0] })];
    const getPixel = await renderHdrFrame(nodes, { use: [skinning()] });
    expectNear(getPixel(8, 4), [x + 2, y + 1, 0]);
    expectNear(getPixel(24, 4), [x + 1, y + 1, 0]);
  });

  test("on a particle it equals uv", async () => {
    const family = createFamily(["model: unlit", "blend: add"], "s.emission = vec3f(in.uv1, 0);");
    const material = defineMaterial(family, { name: "sprite" }, [particlesMesh]);
    const sprite = { start: 0, bursts: [{ count: 1 }], velocity: [0, 0, 0], size: 2, opacity: 1 };
    const getPixel = await renderAtHalfSecond([emitter({ ...sprite, material })], {
      use: [particles()],
    });
    expectNear(getPixel(8, 4), [(x + 1) / 2, (1 - y) / 2, 0]);
  });

  test("geometry() validates the length of uvs1", () => {
    expect(() => geometry({ ...QUAD_DATA, uvs1: [0, 0] })).toThrow("uvs1 must have 8 numbers");
  });
});

describe("VertexOutput", () => {
  const VARYINGS = ["bounds: 0", "varying a: f32", "varying b: vec2f"];
  const [x, y] = getWorldPosition(20, 4);

  test.each([
    ["v.offset.z = 9;", "in.worldPos.zzz", [2, 2, 2], ["bounds: 2"]],
    ["v.offset.z = 9;", "in.worldPos.zzz + 1", [1, 1, 1]],
    ["v.uv = in.objectPos.xy * 2; v.color.r = 3;", "vec3f(in.uv, in.color.r)", [2 * x, 2 * y, 3]],
    ["v.normal = vec3f(3e20, 0, 4e20);", "in.normal", [0.6, 0, 0.8]],
    ["v.normal = vec3f();", "in.normal", [0, 0, 1]],
    [`v.normal = vec3f(${INFINITY});`, "in.normal", [0, 0, 1]],
    [
      `v.uv.x = ${INFINITY}; v.color.r = sqrt(${ZERO} - 1);`,
      "vec3f(in.uv.x, in.color.rg) + 1",
      [1, 1, 2],
    ],
    [
      "v.a = in.objectPos.x; v.b = vec2f(in.objectPos.y, 7);",
      "vec3f(in.a, in.b)",
      [x, y, 7],
      VARYINGS,
    ],
    [`v.b = vec2f(${INFINITY}, 2);`, "vec3f(in.a, in.b) + 1", [1, 1, 3], VARYINGS],
    [`v.clipOffset.x = ${INFINITY};`, "in.objectPos", [x, y, 0]],
  ])("%s gives %s", async (body, color, expected, header = undefined) => {
    const node = createQuad(createOutputMaterial(body, color, header));
    expectNear((await renderAtHalfSecond([node]))(20, 4), expected);
  });

  test.each([
    [[-1, 0, 1], normalizeVector([1, 0, 1])],
    // The normal is parallel to the old tangent, so projecting that would give no direction.
    [
      [1, 0, 0],
      [0, 0, -1],
    ],
  ])("the normal %j rotates the tangent", async (normal, tangent) => {
    const material = createOutputMaterial(`v.normal = vec3f(${normal});`, "in.tangent.xyz + 1");
    const pixel = (await renderHdrFrame([createQuad(material)]))();
    expectNear(
      pixel,
      tangent.map((component) => component + 1),
    );
  });

  test("clipOffset moves a mesh on the screen, even from outside the frustum", async () => {
    const material = createOutputMaterial("v.clipOffset = vec2f(-4.5, 0.25);", "vec3f(1)");
    // At a distance of 5 and a field of view of 90 degrees, one unit of NDC is 5 meters.
    const node = mesh(plane(), material, { position: [25, 0, 0], scale: 2.5 });
    const camera = perspectiveCamera({ position: [0, 0, 5], fov: 90 });
    expect(measureCoverage(await renderHdrFrame([node], { camera }))).toEqual({
      columns: [20, 27],
      rows: [8, 15],
    });
  });

  test("a mask's shadow sees its varyings and offset, but not its clipOffset", async () => {
    const material = createMaterial(
      ["blend: mask", "bounds: 1", "varying side: f32"],
      "s.opacity = step(0, in.side);",
      {},
      createVertexOutputFunction("v.side = in.objectPos.x; v.offset.z = 0.25; v.clipOffset.x = 9;"),
    );
    expect(await measureShadow(mesh(ground(), material))).toEqual({
      columns: [16, 23],
      rows: [12, 27],
    });
  });
});

describe("billboard", () => {
  const createBillboard = (mode: string, color = "vec3f(in.uv, 1)", options = {}) =>
    mesh(plane(), createUnlitMaterial(color, [`billboard: ${mode}`]), options);
  const isBlue = ([, , blue]) => blue > 0;

  test.each([
    ["from the side, rolled", { position: [5, 0, 0], rotation: [0, Math.PI / 2, 0.5] }],
    ["straight down", { position: [0, 5, 0], rotation: [-Math.PI / 2, 0, 0] }],
  ])("`on` keeps its scale and faces a camera that looks %s", async (_, pose) => {
    const node = createBillboard("on", undefined, { rotation: [1, 2, 3], scale: [1.5, 0.5, 1] });
    const camera = orthographicCamera(pose);
    const [x, y, z] = camera.worldMatrix.slice(8, 11);
    camera.setPosition(x * 5, y * 5, z * 5);
    const getPixel = await renderHdrFrame([node], { camera });
    expect(measureCoverage(getPixel, isBlue)).toEqual({ columns: [4, 27], rows: [12, 19] });
    expectNear(getPixel(4, 12), [0.5 / 24, 0.5 / 8, 1]);
  });

  test.each([
    [
      [-1, 1, 1],
      [15.5 / 16, 0.5 / 16, 1],
    ],
    [
      [1, -1, 1],
      [0.5 / 16, 15.5 / 16, 1],
    ],
  ])("the scale %j mirrors it, and it stays front-facing", async (scale, expected) => {
    const color = "vec3f(in.uv, in.normal.z * f32(in.frontFacing))";
    const node = createBillboard("on", color, { scale, rotation: [0, 2, 0] });
    expectNear((await renderHdrFrame([node]))(8, 8), expected);
  });

  test("`y` stays upright, with its normal and tangent turned toward the camera", async () => {
    const node = createBillboard("y", "vec3f(in.normal.x, in.normal.y + 1, -in.tangent.z)");
    // The camera looks down by 60 degrees, which halves the height.
    const camera = orthographicCamera({ position: [2, 2 * Math.sqrt(3), 0], lookAt: [0, 0, 0] });
    const getPixel = await renderHdrFrame([node], { camera });
    expect(measureCoverage(getPixel)).toEqual({ columns: [8, 23], rows: [12, 19] });
    expectNear(getPixel(), [1, 1, 1]);
  });

  test("`y` has a direction when the camera looks straight down", async () => {
    const node = createBillboard("y", "in.normal", { position: [0, 0, -2], scale: 4 });
    const camera = perspectiveCamera({
      position: [0, 5, 0],
      rotation: [-Math.PI / 2, 0, 0],
      fov: 90,
    });
    expectNear((await renderHdrFrame([node], { camera }))(16, 9), [0, 0, 1]);
  });

  test("culling covers every rotation about the origin", async () => {
    const positions = QUAD_DATA.positions.map((value, index) => (index % 3 ? value : value + 10));
    const material = createUnlitMaterial("vec3f(1)", ["billboard: on"]);
    const node = mesh(geometry({ ...QUAD_DATA, positions }), material, {
      position: [-10, 0, 0],
      rotation: [0, Math.PI, 0],
    });
    expectNear((await renderHdrFrame([node]))(), 1);
  });

  test("it faces the main camera in a shadow pass", async () => {
    // The camera is above, so the quad is level. The sun is at 45 degrees, and shifts it by 2.
    const node = createBillboard("on", "vec3f(1)", { position: [2, 1, 0] });
    expect(await measureShadow(node, [1, 1, 0])).toEqual({ columns: [8, 23], rows: [8, 23] });
  });
});
