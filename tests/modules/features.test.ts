import { expect, test } from "vitest";
import { compileModule, compileProgram } from "../../compiler/index.ts";
import { createMemoryFiles } from "../support/compile.ts";
import { dawn, getTintError } from "../support/oracles.ts";
import { readFixtures } from "../support/wgsl.ts";

const FIXTURES = readFixtures("wgsl-extensions");

function compileValid(text: string, otherFiles: Record<string, string> = {}) {
  const { diagnostics, module } = compileModule(text, { files: createMemoryFiles(otherFiles) });
  expect(diagnostics).toEqual([]);
  return module;
}

async function requestDevice({ features }) {
  return (await dawn.requestAdapter()).requestDevice({ requiredFeatures: features });
}

test.each([
  [
    "memory.wgsl",
    "atomic-vec2u-min-max",
    "buffer_view uniform_buffer_standard_layout unrestricted_pointer_parameters",
  ],
  [
    "stages.wgsl",
    "clip-distances dual-source-blending primitive-index",
    "fragment_depth immediate_address_space swizzle_assignment texture_and_sampler_let",
  ],
  [
    "subgroups.wgsl",
    "subgroup-size-control subgroups",
    "linear_indexing subgroup_id subgroup_uniformity",
  ],
])("%s lists the features that a device needs for it", async (name, features, languageFeatures) => {
  const module = compileValid(FIXTURES.get(name));
  expect(module.features.join(" ")).toBe(features);
  expect(module.languageFeatures.join(" ")).toBe(languageFeatures);
  const device = await requestDevice(module);
  expect(await getTintError(module.code, device)).toBeUndefined();
  for (const [entryPoint, { stage }] of Object.entries(module.entryPoints)) {
    if (stage !== "compute") continue;
    const bindGroupLayouts = module.layouts.map((layout) => device.createBindGroupLayout(layout));
    await device.createComputePipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts }),
      compute: { module: device.createShaderModule({ code: module.code }), entryPoint },
    });
  }
});

test("reflection follows a texture through a `let`, and has the size of immediate data", () => {
  const { bindings, entryPoints, structs } = compileValid(FIXTURES.get("stages.wgsl"));
  expect(bindings.image.entry.texture.sampleType).toBe("float");
  expect(entryPoints).toMatchObject({
    project: { immediateSize: 32 },
    shade: { immediateSize: 32 },
  });
  expect(structs.Draw.offsets).toEqual({ plane: 0, opacity: 16 });
});

test.each([
  ["rgba8unorm, write", [], []],
  ["bgra8unorm, write", ["bgra8unorm-storage"], []],
  ["r8unorm, write", ["texture-formats-tier1"], ["texture_formats_tier1"]],
  ["rgba16float, read_write", ["texture-formats-tier2"], []],
])("a storage texture of `%s` needs %j and %j", (format, features, languageFeatures) => {
  const text = `@group(0) @binding(0) var image: texture_storage_2d<${format}>;
    @compute @workgroup_size(1) fn clear() { textureStore(image, vec2(0), vec4f()); }`;
  expect(compileValid(text)).toMatchObject({ features, languageFeatures });
});

const SUM_LIBRARY = {
  "sum.wgsl": "enable f16, subgroups; fn sum(x: u32) -> u32 { return subgroupAdd(x); }",
};

const createImporter = (body: string) => `import { sum } from "./sum.wgsl";
  @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) index: u32) { ${body} }`;

test("a module needs the features of its imports", async () => {
  const module = compileValid(createImporter("_ = sum(index);"), SUM_LIBRARY);
  expect(module.features).toEqual(["shader-f16", "subgroups"]);
  expect(await getTintError(module.code, await requestDevice(module))).toBeUndefined();
});

test.each([
  ["if index > 0 { _ = sum(1); }", "the whole subgroup must reach `subgroupAdd`"],
  ["_ = subgroupAdd(sum(1));", "`subgroupAdd` needs `subgroups`"],
])("an importer without the directive cannot run `%s`", (body, message) => {
  const files = createMemoryFiles(SUM_LIBRARY);
  const { diagnostics } = compileModule(createImporter(body), { files });
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining(message) }]);
});

test("only a module that opts in can pass a pointer to a storage buffer", () => {
  const directive = "requires unrestricted_pointer_parameters;";
  const text = `@group(1) @binding(0) var<storage> color: vec4f;
    fn read(source: ptr<storage, vec4f>) -> vec4f { return *source; }
    @fragment fn shade() -> @location(0) vec4f { return read(&color); }`;
  const expected = [{ hint: expect.stringContaining(directive) }];
  expect(compileModule(text).diagnostics).toMatchObject(expected);
  expect(compileProgram(directive + text).diagnostics).toMatchObject(expected);
  expect(compileValid(directive + text).languageFeatures).toEqual([
    "unrestricted_pointer_parameters",
  ]);
});
