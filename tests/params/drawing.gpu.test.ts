import { describe, expect, test } from "vitest";
import { group } from "../../renderer/index.ts";
import { packModel } from "../../runtime/index.ts";
import { createQuad, createUnlitMaterial } from "../renderer/test-materials.ts";
import { createTestView, SIZE } from "../renderer/test-view.ts";
import { createMemoryFiles } from "../support/compile.ts";
import { compileFamily } from "../support/records.ts";
import { createColorShader } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";

/** From -8 at the left edge to 23 at the right edge. */
const COLUMN_INDEX = `(i32(in.uv.x * ${SIZE}) - 8)`;

describe("param types", () => {
  test("u32, colorAlpha and matrices", async () => {
    const material = createUnlitMaterial(
      "select(params.m3 * (params.m4 * vec4f(1, 2, 3, 1)).xyz, vec3f(f32(params.bits >> 30), params.c.ra), in.uv.x > 0.5)",
      [
        "param bits: u32 = 3221225472",
        "param m3: mat3x3f",
        "param c: colorAlpha = #80000080",
        "param m4: mat4x4f",
      ],
    );
    const { hdr } = await createTestView([createQuad(material)]);
    const getInitial = await hdr();
    expectNear([...getInitial(4), ...getInitial(28)], [1, 2, 3, 3, 0.2159, 0.502]);
    material.set({
      bits: 2 ** 31,
      c: "#fff",
      m3: [0, 1, 0, 0, 0, 1, 1, 0, 0],
      m4: Float32Array.of(2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 4, 1),
    });
    const getChanged = await hdr();
    expectNear([...getChanged(4), ...getChanged(28)], [7, 2, 5, 2, 1, 1]);
  });

  test("an index is clamped to its array", async () => {
    const material = createUnlitMaterial(
      `vec3f(params.a[${COLUMN_INDEX}], params.b[${COLUMN_INDEX}].y, params.c[${COLUMN_INDEX}].z)`,
      [
        "param before: f32 = 99",
        "param a: array<f32, 5> = (1, 2, 3, 4, 5)",
        "param b: array<vec2f, 3> = ((0, 6), (0, 7), (0, 8))",
        "param c: array<vec3f, 2> = ((0, 0, 9), (0, 0, 10))",
        "param after: vec4f = (99, 99, 99, 99)",
      ],
    );
    const { hdr } = await createTestView([createQuad(material)]);
    const getPixel = await hdr();
    expect([0, 8, 9, 10, 11, 31].map((column) => getPixel(column))).toEqual([
      [1, 6, 9],
      [1, 6, 9],
      [2, 7, 10],
      [3, 8, 10],
      [4, 8, 10],
      [5, 8, 10],
    ]);
  });

  test("set() takes whole arrays, and copies them", async () => {
    const material = createUnlitMaterial(
      "last(params.a) + params.a[0]",
      ["param a: array<color, 2> [0, 4]"],
      {},
      "fn last(colors: array<vec3f, 2>) -> vec3f { return colors[1]; }",
    );
    const { hdr, reports } = await createTestView([createQuad(material)]);
    const element = [0, 2, 0];
    material.set({ a: ["#f00", element] });
    element[1] = 3;
    material.set({ a: [element] });
    material.set({ a: [element, [0, 0, 5]] });
    expect(() => material.set({ a: [element, [Number.NaN, 0, 0]] })).toThrow(RangeError);
    expect(reports).toMatchObject([{ code: "render.param.refused", subject: "test.a" }]);
    expect(material.get("a")).toEqual([
      [1, 0, 0],
      [0, 2, 0],
    ]);
    expect((await hdr())()).toEqual([1, 2, 0]);
    material.set({ a: Float32Array.of(0, 0, 1, 0, 0, 2) });
    expect((await hdr())()).toEqual([0, 0, 3]);
  });
});

describe("instance params", () => {
  const header = [
    "instance a: color = (1, 2, 3)",
    "instance b: vec4f = (4, 5, 6, 7)",
    "instance c: vec2f = (8, 9)",
    "instance d: colorAlpha = (10, 11, 12, 13)",
    "instance e: vec3f = (14, 15, 16)",
  ];
  const createWideMaterial = () =>
    createUnlitMaterial(
      "array(instance.a, instance.b.xzw, vec3f(instance.c, instance.d.a), instance.e)[u32(in.uv.y * 4)]",
      header,
    );

  test("take 16 floats for each mesh", async () => {
    const material = createWideMaterial();
    const left = createQuad(material, { position: [-1, 0, 0] });
    const right = createQuad(material, { position: [1, 0, 0], instance: { a: "#f00" } });
    const { hdr } = await createTestView([group().add(left, right)]);
    const readColumn = async (column: number) => {
      const getPixel = await hdr();
      return [4, 12, 20, 28].flatMap((row) => getPixel(column, row));
    };
    right.set({ b: [0, 1, 2, 3], d: "#000f", e: Float32Array.of(7, 8, 9) });
    expect(await readColumn(24)).toEqual([1, 0, 0, 0, 2, 3, 8, 9, 1, 7, 8, 9]);
    left.setPosition(-0.9, 0, 0);
    expect(await readColumn(8)).toEqual([1, 2, 3, 4, 6, 7, 8, 9, 13, 14, 15, 16]);
  });

  test("packModel() writes them around the other fields", () => {
    const matrix = Array(16).fill(0);
    const floats = packModel(createWideMaterial(), 0, { matrix });
    expect([...floats.subarray(36, 44)]).toEqual([1, 2, 3, 4, 0, 0, 0, 0]);
    expect([...floats.subarray(48)]).toEqual([
      0, 0, 0, 0, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16,
    ]);
  });

  test("a value is skipped while it is invalid for the mesh's material", async () => {
    const color = createUnlitMaterial("instance.a", ["instance a: color = (0, 0, 0)"]);
    const scalar = createUnlitMaterial("vec3f(instance.a, instance.b, 0)", [
      "instance a: f32 = 0.5",
      "instance b: f32 = 0.25",
    ]);
    const ranged = createUnlitMaterial("instance.a", ["instance a: color = (0, 1, 0) [0, 1]"]);
    const quad = createQuad(color, { instance: { a: [2, 3, 4] } });
    const { hdr } = await createTestView([quad]);
    const pixels = [];
    for (const material of [scalar, ranged, color]) {
      quad.material = material;
      pixels.push((await hdr())());
    }
    expect(pixels).toEqual([
      [0.5, 0.25, 0],
      [0, 1, 0],
      [2, 3, 4],
    ]);
  });
});

test("an imported file reads its declarations at the offsets of each importer", async () => {
  const files = createMemoryFiles({
    "snow.wgsl": `//! param depth: f32 = 2
//! global level: f32 = 3
//! texture mask: data = "white"
fn snow() -> vec3f { let own = params; return vec3f(own.depth, globals.level, tex_mask(vec2f()).r); }`,
  });
  const createQuadAt = (x: number, ...header: string[]) => {
    const source = createColorShader("snow()", ...header, 'import { snow } from "./snow.wgsl";');
    const material = compileFamily(source, "test", { files }).material({ depth: x + 5 });
    return createQuad(material, { position: [x, 0, 0] });
  };
  const { hdr } = await createTestView([
    createQuadAt(-1),
    createQuadAt(
      1,
      "//! param first: vec4f = (9, 9, 9, 9)",
      "//! global other: f32 = 9",
      '//! texture dark: color = "black"',
    ),
  ]);
  const getPixel = await hdr();
  expect([...getPixel(8), ...getPixel(24)]).toEqual([4, 3, 1, 6, 3, 1]);
});
