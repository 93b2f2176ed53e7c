import { expect, test } from "vitest";
import { ground, mesh, orthographicCamera } from "../../renderer/index.ts";
import { createMaterial, createQuad, createUnlitMaterial } from "../renderer/test-materials.ts";
import { createTestView, renderHdrFrame, SIZE } from "../renderer/test-view.ts";
import { expectNear } from "../support/vectors.ts";
import { compileValidTerrain } from "./compile.ts";
import {
  addScalar,
  createStockMaterial,
  createTestTexture,
  DIELECTRIC_F0,
  UNIFORM_LIGHT,
} from "./draw.ts";

const [RED, GREEN, BLUE, GRAY] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0.5, 0.5, 0.5],
];
const PLAIN = { heightBlend: 0, macroStrength: 0 };

const createColorLayers = (...colors: number[][]) => colors.map((baseColor) => ({ baseColor }));
const createTerrain = (layers, rest = {}) =>
  createStockMaterial(compileValidTerrain(layers, { ...PLAIN, ...rest }));
const createCell = (cellMaterial, options = {}) =>
  mesh(ground({ width: 2, depth: 2 }), cellMaterial, options);

/** A camera 5 meters above the origin, looking down, with +X to the right and -Z up. */
const createTopDownCamera = () =>
  orthographicCamera({ position: [0, 5, 0], rotation: [-Math.PI / 2, 0, 0] });
const createTopDownView = (nodes, options = UNIFORM_LIGHT) =>
  createTestView(nodes, { ...options, camera: createTopDownCamera() });

/** Returns the cell UV coordinate, from 0 to 1, of the center of pixel `column`. */
const getPixelCenterUv = (column: number) => (column + 0.5) / SIZE;
const expectColor = (actual: number[], color: number[]) =>
  expectNear(actual, addScalar(color, DIELECTRIC_F0), 0.01);

test("a cell's layerMap weights four layers, with its outer texels on the cell's edges", async () => {
  const terrain = createTerrain(createColorLayers(RED, GREEN, BLUE, GRAY));
  const patch = createCell(terrain);
  const { hdr, runtime } = await createTopDownView([patch]);
  expectColor((await hdr())(), RED);

  const renderWithLayerMap = async (...row: number[][]) => {
    patch.material = terrain.withDrawTextures({ layerMap: createTestTexture(row) });
    return hdr();
  };
  const ramp = await renderWithLayerMap([0, 255, 0, 0], [0, 0, 255, 0]);
  for (const column of [0, 8, 31]) {
    expectColor(ramp(column, 16), [0, 1 - getPixelCenterUv(column), getPixelCenterUv(column)]);
  }
  // Remaining weight goes to the alpha layer, then to layer 0. A sum above 1 is normalized.
  expectColor((await renderWithLayerMap([0, 51, 0, 102]))(), [0.6, 0.4, 0.2]);
  expectColor((await renderWithLayerMap([0, 255, 255, 255]))(), [0, 0.5, 0.5]);
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});

test("an index map selects among all eight layers", async () => {
  const colors = [...Array(6).fill(RED), GREEN, BLUE];
  const terrain = createTerrain(createColorLayers(...colors), { layerMapMode: "index" });
  const [six, outOfRange] = [6, 200].map((number) => [number, 0, 0, 255]);
  const layerMap = createTestTexture([six, outOfRange], [six, [0, 0, 0, 255]]);
  const at = await (
    await createTopDownView([createCell(terrain.withDrawTextures({ layerMap }))])
  ).hdr();
  const [u, v] = [getPixelCenterUv(20), getPixelCenterUv(8)];
  expectColor(at(20, 8), [u * v, 1 - u, u * (1 - v)]);
});

test("heightBlend favors the higher of two overlapping layers", async () => {
  const maps = [{ baseColorTexture: "white" }, { baseColorTexture: "black" }];
  const terrain = createTerrain(maps, { heightBlend: 0.2 });
  terrain.set({
    albedo: [createTestTexture([[255, 0, 0, 102]]), createTestTexture([[0, 255, 0, 204]])],
  });
  const layerMap = createTestTexture([[255, 255, 0, 0]]);
  const { hdr } = await createTopDownView([createCell(terrain.withDrawTextures({ layerMap }))]);
  const weightRatio = (2 ** (6 * 0.2 * (0.8 - 0.4))) ** (1 + 5 * 0.2);
  expectColor((await hdr())(), [1 / (1 + weightRatio), weightRatio / (1 + weightRatio), 0]);
  terrain.set({ heightBlend: 1 });
  expectColor((await hdr())(), GREEN);
});

test("slope and height rules apply layers, with later layers over earlier ones", async () => {
  const terrain = createTerrain([
    { baseColor: RED },
    { baseColor: GREEN, at: { slope: [30, 90], slopeFade: 20 } },
    { baseColor: BLUE, at: { height: [2, 9], heightFade: 0.5, cover: 0.75 } },
  ]);
  const patch = createCell(terrain);
  const { hdr } = await createTopDownView([patch]);
  const renderColor = async (degrees: number, height: number) => {
    patch.setRotation(0, 0, (degrees * Math.PI) / 180).setPosition(0, height, 0);
    return (await hdr())();
  };
  expectColor(await renderColor(5, 0), RED);
  expectColor(await renderColor(20, 0), [0.5, 0.5, 0]);
  expectColor(await renderColor(40, 0), GREEN);
  expectColor(await renderColor(40, 3), [0, 0.25, 0.75]);
  expectColor(await renderColor(0, 1.75), [0.625, 0, 0.375]);
});

test("farMap replaces the layers with distance; without it, the layers keep their color", async () => {
  const terrain = createTerrain(createColorLayers(RED), { farDistance: [4, 6] });
  const patch = createCell(
    terrain.withDrawTextures({ farMap: createTestTexture([[0, 0, 255, 255]]) }),
  );
  const { hdr } = await createTopDownView([patch]);
  for (const [height, color] of [
    [2, RED],
    [0, [0.5, 0, 0.5]],
    [-2, BLUE],
  ] as const) {
    patch.setPosition(0, height, 0);
    expectColor((await hdr())(), color);
  }
  patch.material = terrain;
  expectColor((await hdr())(), RED);
});

test("textures repeat every tileSize meters in world space, and are upright on a triplanar wall", async () => {
  const terrain = createTerrain([
    { baseColorTexture: "white", at: { tileSize: 1, triplanar: true } },
  ]);
  const [red, green, black] = [RED, GREEN, [0, 0, 0]].map((color) =>
    [...color, 1].map((x) => x * 255),
  );
  const createHalfImage = (left, right) =>
    Array(4).fill([...Array(4).fill(left), ...Array(4).fill(right)]);
  terrain.set({
    albedo: createTestTexture(...createHalfImage(red, green), ...createHalfImage(black, black)),
  });
  const floor = await (await createTopDownView([createCell(terrain)])).hdr();
  const wall = await renderHdrFrame([createQuad(terrain)], UNIFORM_LIGHT);
  for (const at of [floor, wall]) {
    for (const column of [4, 12, 20, 28]) expectColor(at(column, 20), column & 8 ? GREEN : RED);
    expectColor(at(4, 12), [0, 0, 0]);
  }
});

test("a layer's normal and ORM maps shade like those of a plain surface", async () => {
  const factors = { baseColor: [0.8, 0.4, 0.2], roughness: 0.8, metallic: 0.5, normalScale: 0.5 };
  const terrain = createTerrain([{ ...factors, normalTexture: "flat", ormTexture: "white" }]);
  terrain.set({
    normal: createTestTexture([[204, 153, 255, 204]]),
    orm: createTestTexture([[102, 153, 204, 255]]),
  });
  const expected = createMaterial(
    [],
    `s.baseColor = vec3f(0.8, 0.4, 0.2); s.roughness = 0.8 * 0.8 * 0.6; s.metallic = 0.4; s.ao = 0.4;
     s.normal = world_to_tangent(in, vec3f(0.3, 1, -0.1));`,
  );
  const lights = { sun: { direction: [0.5, 1, -0.3] } };
  const [actualPixels, expectedPixels] = await Promise.all(
    [terrain, expected].map(async (cellMaterial) =>
      (await createTopDownView([createCell(cellMaterial)], lights)).hdr(),
    ),
  );
  expectNear(actualPixels(), expectedPixels());
});

test("macro variation is three octaves of noise with a scale of macroSize meters", async () => {
  const terrain = createTerrain(createColorLayers(GRAY), { macroStrength: 0.5, macroSize: 0.7 });
  const reference = createUnlitMaterial("vec3f(0.5 + 0.5 * (fbm2(in.worldPos.xz / 0.7, 3) - 0.5))");
  const [actualPixels, expectedPixels] = await Promise.all(
    [terrain, reference].map(async (cellMaterial) =>
      (await createTopDownView([createCell(cellMaterial)])).hdr(),
    ),
  );
  expectNear(actualPixels.all().flat(), addScalar(expectedPixels.all().flat(), DIELECTRIC_F0));
});

test("a user shader can call the terrain functions", async () => {
  const helpers = createUnlitMaterial(`select(
    vec3f(terrain_slope(normalize(vec3f(1, 1, 0))), terrain_rule_weight(13, vec2f(0, 10), 4), terrain_height_weight(0.5, 0.5, 0.2)),
    vec3f(terrain_distance_blend(in, vec2f(4, 6)), terrain_map_uv(vec2f(0, 1), vec2u(4, 5))),
    in.worldPos.x > 0)`);
  const at = await renderHdrFrame([createQuad(helpers)]);
  expectNear(at(4, 16), [45, 1 - 0.75 ** 2 * (3 - 1.5), (0.5 * 2 ** -0.6) ** 2]);
  expectNear(at(), [0.5, 0.125, 0.9]);
});
