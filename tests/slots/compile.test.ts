import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { createFallbackEvaluator } from "../../compiler/fallback/fallback.ts";
import { assemble, compileMaterial } from "../../compiler/index.ts";
import { createMaterialSchema } from "../../compiler/material/schema.ts";
import { listPipelines } from "../../compiler/scene/pipelines.ts";
import { queryAtCursor } from "../services/cursor.ts";
import { compileAndValidate, compileValidShader, expectErrors } from "../support/compile.ts";
import { createPostShader, createUnlitShader, createVertexFunction } from "../support/shaders.ts";

const TWO_SLOTS = 'texture a: data = "white"; texture b: data = "white"';
const TWO_SLOT_COLOR = "tex_a(in.uv).rgb * tex_b(in.uv).rgb";

describe("the header", () => {
  const SLOTS = `texture a: hdr = "white" clamp; texture b: array(color) = "white" mirror nearest;
    texture sky: cube(hdr) = "black" anisotropy(4); texture fog: volume(data) = "builtin:noise"`;
  const COLOR = `(tex_a(in.uv) + tex_a_load(vec2i()) + tex_b_grad(in.uv, in.uv, in.uv, 0) +
    tex_sky(vec3f(in.uv, 1)) + tex_sky_grad(vec3f(1), vec3f(), vec3f()) + tex_fog(vec3f(in.uv, 0)) +
    tex_fog_grad(vec3f(), vec3f(), vec3f()) + tex_fog_load(vec3i(tex_fog_size()))).rgb`;

  test("every variant of a surface and of an effect with all slot types is valid", async () => {
    const header = `${SLOTS}; drawTexture c: data = "white" CLAMP, linear; blend: mask; bounds: 1`;
    const vertex = createVertexFunction(
      "tex_sky_lod(in.normal, 0).rgb * tex_fog_lod(in.normal, 0).r",
    );
    const surface = createUnlitShader(header, COLOR, "s.opacity = tex_c(in.uv).r;");
    await compileAndValidate(surface + vertex, { profile: "hd" });
    await compileAndValidate(createPostShader(COLOR, SLOTS));
  });

  test("only a shader with options and several slots binds more than one sampler", () => {
    const getCode = (header) =>
      assemble(compileValidShader(createUnlitShader(header, TWO_SLOT_COLOR)), "main");
    expect(getCode(TWO_SLOTS)).not.toContain("pl_texture0_sampler");
    expect(getCode(`${TWO_SLOTS} clamp`)).toContain("pl_texture0_sampler");
    expect(getCode(`${TWO_SLOTS} clamp`)).toBe(getCode(`${TWO_SLOTS} nearest`));
  });

  test.each([
    ['texture a: data = "white" nearest «anisotropy(4)»', "requires the `linear` filter"],
    ['texture a: data = "white" «anisotropy(4)» nearest', "requires the `linear` filter"],
    ['texture a: data = "white" «anisotropy(32)»', "from 1 to 16, got 32"],
    ['texture a: data = "white" «anisotropy(1.5)»', "an integer"],
    ['texture a: data = "white" anisotropy «8»', "as in `anisotropy(8)`"],
    ['texture a: data = "white" clamp «mirror»', "conflicts with `clamp`"],
    ['texture a: data = "white" linear «linear»', "already has"],
    ['texture a: data = "white" «clmap»', "did you mean `clamp`?"],
    ['texture a: data = "white" «filter_nearest»', "did you mean `nearest`?"],
    ['texture a: «samplerCube» = "white"', "did you mean `cube(color)`?"],
    ['texture a: cube «=» "white"', "as in `cube(color)`"],
    ['drawTexture a: «cube»(color) = "white"', "cannot be a cube"],
    ['texture a: cube(color) = «"./sky.png"»', "list six images"],
    ['texture a: cube(color) = «"builtin:noise"»', "does not tile"],
    ['texture a: volume(data) = «"./lut.png"»', "one 2D image"],
    ['texture a: hdr = «"./sky.png"»', "no floating-point texels"],
    ['texture a: cube(hdr) = «"./sky.hdr"»', "reads only PNG, JPEG or WebP"],
  ])("%s", (line, expectedText) =>
    expectErrors(createUnlitShader(line, "vec3f()"), "shader-texture-invalid", expectedText),
  );

  test("a cube has no `_load` accessor", () => {
    const source = createUnlitShader(
      'texture a: cube(data) = "white"',
      "«tex_a_load»(vec3i()).rgb",
    );
    expectErrors(source, "shader-compile-error", "only 2D or `volume(...)` slots");
  });
});

describe("a material file", () => {
  const SHADER = createUnlitShader(
    'texture ramp: data = "white" nearest; texture sky: cube(color) = "black"',
    "vec3f()",
  );
  const { record } = compileValidShader(SHADER);
  const compile = (text) => compileMaterial(text, { family: () => record });
  const withShader = (keys) => `{ "shader": "a.shader.wgsl", ${keys} }`;

  test("sets sampler options and six faces, which the schema accepts", () => {
    const sky = ["px", "nx", "py", "ny", "pz", "nz"].map((face) => `${face}.png`);
    const samplers = { ramp: { wrapV: "mirror", wrap: "clamp", filter: "linear", anisotropy: 2 } };
    const file = { shader: "a.shader.wgsl", params: { sky }, samplers };
    expect(compile(JSON.stringify(file)).material.record).toMatchObject({
      values: { sky },
      samplers: {
        ramp: { addressModeU: "clamp-to-edge", addressModeV: "mirror-repeat", maxAnisotropy: 2 },
      },
    });
    const validate = new Ajv({ strict: false }).compile(createMaterialSchema());
    expect(validate(file)).toBe(true);
    expect(validate({ ...file, samplers: { ramp: { wrap: "edge" } } })).toBe(false);
  });

  test.each([
    ['"samplers": «[]»', "`samplers`"],
    ['"samplers": { «"rmap"»: {} }', "did you mean `ramp`?"],
    ['"samplers": { "ramp": «"clamp"» }', "the sampler of `ramp`"],
    ['"samplers": { "ramp": { "wrapU": «"edge"» } }', "`repeat`, `clamp` or `mirror`"],
    ['"samplers": { "ramp": { "anisotropy": «4» } }', "the slot's filter is `nearest`"],
    ['"samplers": { "sky": { "filter": "nearest", "anisotropy": «4» } }', "requires the `linear`"],
    ['"samplers": { "sky": { "anisotropy": «0» } }', "from 1 to 16, got 0"],
  ])("%s", (keys, expectedText) =>
    expectErrors(withShader(keys), "material-invalid", expectedText, compile),
  );

  test.each([
    ['«["a.png", "b.png"]»', "takes 6 faces, got 2"],
    ['«"sky.ktx2"»', "reads only PNG, JPEG or WebP"],
  ])("a cube cannot be %s", (value, expectedText) => {
    const text = withShader(`"params": { "sky": ${value} }`);
    expectErrors(text, "material-shader-param-range", expectedText, compile);
  });

  test("a stock material cannot override a map that it lacks", () =>
    expectErrors(
      '{ "samplers": { «"normalTexture"»: {} } }',
      "material-invalid",
      "set that texture",
      compile,
    ));

  test.each([
    [withShader('"samplers": { ‸ }'), ['"ramp"', '"sky"']],
    [withShader('"samplers": { "ramp": { "filter": ‸ } }'), ['"linear"', '"nearest"']],
    ['{ "roughness": 1, "normalTexture": "flat", "samplers": { ‸ } }', ['"normalTexture"']],
  ])("completes %s", (text, labels) => {
    const query = queryAtCursor(text, "a.material.json", { "a.shader.wgsl": SHADER });
    expect(query.getLabels()).toEqual(labels);
  });

  test.each([
    ["{ ‸ }", ['"normalTexture"', '"frost"', '"baseColorTexture"', '"base.normalTexture"']],
    ['{ "base.normalTexture": { "filter": ‸ } }', ['"linear"', '"nearest"']],
  ])("completes the slots of a base and of an import in %s", (samplers, labels) => {
    const text = `{ "shader": "./a.shader.wgsl", "baseColorTexture": "white", "normalTexture": "flat",
      "samplers": ${samplers} }`;
    const query = queryAtCursor(text, "a.material.json", {
      "frost.wgsl": '//! texture frost: data = "white"\nconst GAIN = 1;',
      "a.shader.wgsl": `//! texture normalTexture: normal = "flat"
        import { GAIN } from "./frost.wgsl";
        fn surface(in: SurfaceInput) -> SurfaceOutput { return surface_base(in); }`,
    });
    expect(query.getLabels().toSorted()).toEqual(labels.toSorted());
  });

  test("the pipeline list counts the variant for differing samplers once", () => {
    const family = compileValidShader(createUnlitShader(TWO_SLOTS, TWO_SLOT_COLOR)).record;
    const countMain = (...overrides) =>
      listPipelines(overrides.map((samplers) => ({ family, material: { samplers } }))).filter(
        ({ variant }) => variant === "main",
      ).length;
    const nearest = { magFilter: "nearest" };
    expect(countMain({}, { a: nearest, b: nearest })).toBe(1);
    expect(countMain({}, { a: nearest }, { b: nearest })).toBe(2);
  });
});

describe("the fallback", () => {
  const createThumbnail = (reds) => ({
    size: Math.sqrt(reds.length),
    bytes: new Uint8Array(reds.flatMap((red) => [red, 0, 0, 255])),
  });
  const STRIPES = createThumbnail(new Array(4).fill([0, 51, 102, 255]).flat());
  const evaluateRed = (header, color, getThumbnail, ...material) => {
    const family = compileValidShader(createUnlitShader(header, color));
    return createFallbackEvaluator(family, getThumbnail)(...material)[0];
  };

  test.each([
    ["", 1.375, 0.2],
    ["clamp", 1.375, 1],
    ["mirror", 1.375, 0.4],
    ["mirror", -0.375, 0.2],
    ["clamp", 0.4375, 0.25],
    ["nearest", 0.4375, 0.2],
  ])("follows the options `%s` at u = %f", (options, u, expected) => {
    const header = `texture a: data = "a.png" ${options}`;
    expect(evaluateRed(header, `tex_a(vec2f(${u}, 0.5)).rgb`, () => STRIPES)).toBe(expected);
  });

  test("follows a material's override", () => {
    const samplers = { a: { addressModeU: "clamp-to-edge" } };
    const color = "tex_a(vec2f(1, 0.5)).rgb";
    expect(evaluateRed('texture a: data = "a.png"', color, () => STRIPES, {}, samplers)).toBe(1);
  });

  test.each([
    ["1, 0.1, 0", 0.2],
    ["-1, 0, 0.1", 0],
    ["0, -2, 1", 0.6],
    ["0, 0, -1", 1],
  ])("reads the face of a cube at (%s)", (direction, expected) => {
    const a = [0, 1, 2, 3, 4, 5].map((face) => `${face}.png`);
    const getThumbnail = (file) => createThumbnail([Number.parseInt(file, 10) * 51]);
    const color = `tex_a(vec3f(${direction})).rgb`;
    expect(evaluateRed('texture a: cube(data) = "black"', color, getThumbnail, { a })).toBe(
      expected,
    );
  });

  test("averages a noise volume, and knows its size", () => {
    const header = 'texture a: volume(data) = "builtin:noise"';
    expect(evaluateRed(header, "tex_a(vec3f(in.uv, in.uv.x * 3)).rgb")).toBeCloseTo(0.5, 0.6);
    expect(evaluateRed(header, "vec3f(tex_a_size().zyx)")).toBe(64);
  });
});
