import { describe, expect, test } from "vitest";
import { mat4 } from "wgpu-matrix";
import { lightLoop } from "../../adapters/hd/index.ts";
import { compileLighting } from "../../compiler/index.ts";
import { box, plane, sphere } from "../../renderer/index.ts";
import { defineMaterial } from "../../runtime/internal.ts";
import { createScaledLighting, createVertexFunction } from "../support/shaders.ts";
import { createTestHost, getMismatchRatio } from "./host.ts";
import { createShaderSource, createTestFamily, SIZE } from "./shaders.ts";

const CENTER_INDEX = (SIZE / 2) * SIZE + SIZE / 2;
const SPHERE = sphere({ radius: 0.6, segments: 10 });
const ROTATED_MATRIX = mat4.scale(mat4.axisRotation([1, 2, 0.5], 0.7), [1.2, 0.9, 1]);

/** Reads most surface inputs and writes every output. */
const FULL_FEATURE_SHADER = createShaderSource(
  'param tint: color = (0.9, 0.5, 0.3); instance heat: f32 = 0.2; texture grain: data = "builtin:noise"',
  `s.baseColor = params.tint * in.color.rgb * (0.5 + 0.4 * tex_grain_lod(in.uv * 0.2, 2).rgb);
  s.normal = vec3f(0.4 * sin(in.uv.x * TAU), 0.3, 1);
  s.roughness = 0.6 + 0.3 * in.objectPos.y;
  s.metallic = in.instanceRandom;
  s.specular = 0.8;
  s.ao = 0.7 + 0.3 * in.screenUv.x;
  s.transmission = 0.6;
  s.emission = abs(in.worldPos * in.viewDir) * instance.heat * in.time * f32(in.frontFacing);`,
);

function createFullFeatureEntity(record = {}) {
  const material = defineMaterial(createTestFamily(FULL_FEATURE_SHADER), {
    name: "rich",
    ...record,
  });
  return { material, matrix: ROTATED_MATRIX, tint: [1, 0.9, 0.8, 1], random: 0.3 };
}

const createEntity = (source, values = {}) => ({
  material: createTestFamily(source).material(),
  ...values,
});
const createTranslation = (x, z = 0) => ({ matrix: mat4.translation([x, 0, z]) });

function removeTangents(geometry) {
  const vertices = geometry.vertices.slice();
  for (let start = 6; start < vertices.length; start += 13) vertices.fill(0, start, start + 4);
  return { ...geometry, vertices };
}

describe("the G-buffer", () => {
  test("matches the standard pass for lobes, unlit color, masks and `vertex()`", async () => {
    const host = await createTestHost(SPHERE);
    const vertexFunction = createVertexFunction("vec3f(0, 0.3, 0)");
    const entities = [
      createFullFeatureEntity({ clearcoat: 0.6, clearcoatRoughness: 0.4, sheen: 0.4 }),
      createEntity(
        createShaderSource("model: unlit; tonemap: off", "s.emission = vec3f(in.uv, 2);"),
        createTranslation(-0.7),
      ),
      createEntity(
        createShaderSource(
          "blend: mask; bounds: 0.3",
          "s.opacity = fract(in.uv.y * 4);",
          vertexFunction,
        ),
        createTranslation(0.6, 0.5),
      ),
    ];
    expect(
      getMismatchRatio(await host.renderDeferred(entities), await host.renderStandard(entities)),
    ).toBe(0);
    expect(host.runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  });

  test("uses the host's lights and lighting model", async () => {
    const host = await createTestHost(SPHERE);
    const { lighting } = compileLighting(
      "fn light(p: ShadePoint, l: Light) -> vec3f { return p.baseColor * (p.normal * 0.5 + 0.5); }",
    );
    const twoSuns = lightLoop(
      "fn pl_direct(point: ShadePoint, sun: Light) -> vec3f { return 2 * pl_respond(point, sun); }",
    );
    const entities = [createEntity(createShaderSource("", "s.baseColor = vec3f(0.8, 0.6, 0.4);"))];
    const customLit = await host.renderDeferred(entities, [lighting, twoSuns]);
    expect(
      getMismatchRatio(customLit, await host.renderStandard(entities, [lighting, twoSuns])),
    ).toBe(0);
    expect(
      getMismatchRatio(customLit, await host.renderDeferred(entities, [lighting])),
    ).toBeGreaterThan(0.9);
  });

  test("applies the alpha mask in the shadow pass", async () => {
    const host = await createTestHost(plane());
    const entities = [
      createEntity(createShaderSource("blend: mask", "s.opacity = fract(in.uv.y * 3);")),
    ];
    const alphaImage = (await host.renderStandard(entities)).map(([, , , alpha]) =>
      Array(4).fill(alpha),
    );
    expect(getMismatchRatio(await host.renderShadow(entities), alphaImage)).toBe(0);
  });
});

describe("materials that the G-buffer cannot represent", () => {
  const createTransparentEntity = (color, z) =>
    createEntity(
      createShaderSource(
        "model: unlit; blend: blend",
        `s.baseColor = vec3f(${color}); s.opacity = 0.5;`,
      ),
      createTranslation(0, z),
    );

  test("are drawn by the forward pass, which skips other materials", async () => {
    const host = await createTestHost(SPHERE);
    const toon = createShaderSource(
      "model: stylized",
      "",
      createScaledLighting("step(0, dot(p.normal, l.direction))"),
    );
    const forward = [createEntity(toon), createTransparentEntity("1, 0, 0", 0.5)];
    const pixels = await host.renderForward([
      ...forward,
      createEntity(createShaderSource(""), createTranslation(0.5)),
    ]);
    expect(getMismatchRatio(pixels, await host.renderStandard(forward))).toBe(0);
  });

  test("blend with weighted OIT, independently of draw order", async () => {
    const host = await createTestHost(plane());
    const [red, blue] = [
      createTransparentEntity("1, 0, 0", 1),
      createTransparentEntity("0, 0, 1", -1),
    ];
    expect(
      getMismatchRatio(await host.renderWeightedOit([red]), await host.renderForward([red]), 0.002),
    ).toBe(0);
    const both = await host.renderWeightedOit([red, blue]);
    expect(getMismatchRatio(both, await host.renderWeightedOit([blue, red]), 0.002)).toBe(0);
    const [near, , far, coverage] = both[CENTER_INDEX];
    expect(coverage).toBeCloseTo(0.75, 2);
    expect(near + far).toBeCloseTo(0.75, 2);
    expect(near).toBeGreaterThan(far * 1.3);
  });

  test("report that weighted OIT ignores `tonemap: off`", async () => {
    const host = await createTestHost(plane());
    await host.renderWeightedOit([
      createEntity(createShaderSource("model: unlit; blend: blend; tonemap: off")),
    ]);
    expect(host.reports.map(({ code }) => code)).toEqual(["render.hd.user-shader-partial"]);
  });
});

describe("the visibility buffer merge pass", () => {
  test.each([
    ["with tangents", SPHERE],
    ["without", removeTangents(SPHERE)],
  ])("matches raster on a mesh %s", async (_, geometry) => {
    const host = await createTestHost(geometry);
    const entities = [
      createFullFeatureEntity(),
      createEntity(createShaderSource("", "s.baseColor = in.normal;"), createTranslation(0.6)),
    ];
    expect(
      getMismatchRatio(
        await host.renderVisibilityBuffer(entities),
        await host.renderDeferred(entities),
      ),
    ).toBeLessThan(0.005);
  });

  test("has correct derivatives up to the silhouette", async () => {
    const host = await createTestHost(plane());
    const body = "s.baseColor = vec3f(fwidth(in.uv), length(in.worldDdx + 2 * in.worldDdy)) * 5;";
    const entities = [
      createEntity(createShaderSource("model: unlit", body), { matrix: ROTATED_MATRIX }),
    ];
    expect(
      getMismatchRatio(
        await host.renderVisibilityBuffer(entities),
        await host.renderDeferred(entities),
      ),
    ).toBe(0);
  });
});

describe("a ray hit", () => {
  test("matches raster", async () => {
    const host = await createTestHost(box());
    const entity = createFullFeatureEntity({ clearcoat: 0.5, clearcoatRoughness: 0.5 });
    expect(
      getMismatchRatio(await host.traceRays(entity), await host.renderStandard([entity])),
    ).toBeLessThan(0.01);
    expect(host.runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  });

  test.each(["mask", "blend", "add"])(
    "has the same coverage as raster for `blend: %s`",
    async (blend) => {
      const host = await createTestHost(plane());
      const body = "s.emission = vec3f(in.uv, 0.5); s.opacity = in.uv.x;";
      const layer = createEntity(createShaderSource(`model: unlit; blend: ${blend}`, body));
      const raster = await host.renderStandard([layer]);
      const expected = blend === "add" ? raster.map((pixel) => pixel.with(3, 0)) : raster;
      expect(getMismatchRatio(await host.traceRays(layer), expected)).toBeLessThan(0.01);
    },
  );

  test("derives its footprint from the ray cone, and evaluates a raw derivative to 0", async () => {
    const host = await createTestHost(plane({ width: 2, height: 2 }));
    const body = `s.baseColor = vec3f(length(in.worldDdx), aa_step(0, 0.004), 0.25 + fwidth(in.uv.x) + dpdyFine(in.worldPos).y);`;
    const [width, ramp, raw] = (
      await host.traceRays(createEntity(createShaderSource("model: unlit", body)))
    )[CENTER_INDEX];
    // The cone is 3 cm wide there, on a plane whose UVs span 2 m.
    expect(width).toBeCloseTo(0.0152, 3);
    expect(ramp).toBeCloseTo(0.5 + 0.004 / width, 3);
    expect(raw).toBe(0.25);
  });

  test("selects the mip level from the ray cone's footprint", async () => {
    const host = await createTestHost(plane({ width: 2, height: 2 }));
    const body = `let level = log2(length(in.worldDdx) * f32(tex_grain_size().x));
      s.baseColor = vec3f(tex_grain(in.uv).r, tex_grain_lod(in.uv, level).r, tex_grain_lod(in.uv, 0).r);`;
    const header = 'model: unlit; texture grain: data = "builtin:noise"';
    const pixels = await host.traceRays(createEntity(createShaderSource(header, body)));
    const extractChannel = (index) => pixels.map((pixel) => [pixel[index]]);
    expect(getMismatchRatio(extractChannel(0), extractChannel(1), 0.002)).toBe(0);
    expect(getMismatchRatio(extractChannel(0), extractChannel(2), 0.002)).toBeGreaterThan(0.5);
  });

  test("uses and reports the fallback surface for a standard-profile shader with derivatives", async () => {
    const host = await createTestHost(plane());
    const source = createShaderSource("model: unlit", "s.baseColor = vec3f(fwidth(in.uv), 1);");
    const pixels = await host.traceRays({
      material: createTestFamily(source, "standard").material(),
    });
    expect(pixels[CENTER_INDEX]).toEqual([0.5, 0.5, 0.5, 1]);
    expect(host.reports.map(({ code }) => code)).toEqual(["render.hd.user-shader-partial"]);
  });
});

test("a compute shader can call `vertex()`, within its bounds", async () => {
  const geometry = plane();
  const host = await createTestHost(geometry);
  const vertexFunction = createVertexFunction("vec3f(0, 0, params.lift * (in.objectPos.x + 1))");
  const source = createShaderSource("bounds: 0.5; param lift: f32 = 0.4", "", vertexFunction);
  const moved = await host.computeMovedVertices(createEntity(source, createTranslation(2)), 4);
  for (let index = 0; index < 4; index++) {
    const [x, y] = geometry.vertices.subarray(index * 13);
    const expected = [x + 2, y, x < 0 ? 0.2 : 0.5, 1];
    expect(moved[index]).toEqual(expected.map((value) => expect.closeTo(value, 5)));
  }
});

test.each([
  ["supplied", plane({ width: 1.5, height: 1.5 })],
  ["derived", removeTangents(plane({ width: 1.5, height: 1.5 }))],
])("every path negates a mapped normal on a back face, with %s tangents", async (_, shape) => {
  const host = await createTestHost(shape);
  const family = createTestFamily(createShaderSource("", "s.normal = vec3f(0.6, 0.4, 1);"));
  const material = defineMaterial(family, { name: "sheet", doubleSided: true });
  // A half turn about Y negates X and Z, so the negated normal differs from the front's only in Y.
  const flipped = createEntity(createShaderSource("", "s.normal = vec3f(0.6, -0.4, 1);"));
  const expected = await host.renderStandard([flipped]);
  const back = { material, matrix: mat4.rotationY(Math.PI) };
  for (const render of [host.renderStandard, host.renderDeferred, host.renderVisibilityBuffer])
    expect(getMismatchRatio(await render([back]), expected), render.name).toBeLessThan(0.01);
  expect(getMismatchRatio(await host.traceRays(back), await host.traceRays(flipped))).toBeLessThan(
    0.01,
  );
});
