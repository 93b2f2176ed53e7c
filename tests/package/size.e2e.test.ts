import { gzipSync } from "node:zlib";
import { build } from "rolldown";
import { beforeAll, describe, expect, test } from "vitest";
import { generateShaders } from "../../bench/workloads/shaders.ts";
import * as shared from "../../prelude/generated/chunks.ts";
import { runSuccessfully, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { type FixtureProject, useProjects } from "../plugin/support/project.ts";
import { openDirectory, PACKAGE_ROOT } from "../support/directory.ts";

const createProject = useProjects();

const KB = 1024;

const getGzipSize = (code: string) => gzipSync(code, { level: 9 }).length;

async function bundleProject(project: FixtureProject): Promise<string> {
  await runSuccessfully(project, VITE_VERSIONS[0].command);
  return project.readScripts().join("");
}

const hasMarker = (code: string, marker: string) => code.replaceAll("`", '"').includes(marker);

/** The code behind the flags in `runtime/support/flags.ts`. */
const OPTIONAL_CODE_MARKERS = [
  ["depth sorting", "BigInt64Array"],
  ["stencil state", "setStencilReference"],
  ["draw order", '"greater"'],
  ["the second UV set", "pl_uv1_attribute"],
  ["`depthOffset`", "@builtin(frag_depth)"],
  ["billboard bounds", '"billboard"'],
  ["host capability checks", '.includes("cameraMatrices")'],
  ["scene copies", "copyTextureToTexture"],
  ["instance params", "copyWithin"],
  ["texture bindings", "pl_texture"],
];

test("all of `shaderkiln/runtime` is at most 8 KB", async () => {
  const project = createProject("one-mesh");
  project.write({ "entry.js": 'export * from "shaderkiln/runtime";' });
  const { output } = await build({
    input: project.path("entry.js"),
    write: false,
    output: { minify: true },
  });
  const [entry] = output;
  const loaded = output.filter(
    (chunk) => chunk === entry || entry.imports.includes(chunk.fileName),
  );
  expect(getGzipSize(loaded.map(({ code }) => code).join(""))).toBeLessThanOrEqual(8 * KB);
});

describe("a game of one lit mesh", () => {
  const packageCode = Object.values(openDirectory(PACKAGE_ROOT).snapshot("dist")).join();
  let gameCode: string;
  beforeAll(async () => {
    gameCode = await bundleProject(createProject("one-mesh"));
  });

  test("is at most 24 KB", () => {
    expect(getGzipSize(gameCode)).toBeLessThanOrEqual(24 * KB);
  });

  test("includes only the features and passes that it uses", () => {
    const getChunkCodes = (value) =>
      typeof value === "string" ? [value] : value.map(({ code }) => code);
    const all = Object.values(shared).flatMap((value) =>
      "code" in Object(value) ? [value.code] : getChunkCodes(value),
    );
    const isUnique = (code: string) => all.indexOf(code) === all.lastIndexOf(code);
    const shipped = Object.entries(shared)
      .filter(([, value]) => typeof value === "string" || Array.isArray(value))
      .filter(([, value]) =>
        getChunkCodes(value).some((code) => isUnique(code) && gameCode.includes(code)),
      )
      .map(([name]) => name);
    expect(shipped.sort()).toEqual([
      "fallbackCulling",
      "genericFallback",
      "lit",
      "showNormal",
      "tonemapPass",
      "updateModelsPass",
    ]);
  });

  test.each([
    ["helpers that it does not call", "fn noise3("],
    ["textures", "createImageBitmap"],
    ["texel kinds", "appliesColorProfile"],
    ["slot shapes", "isPerDraw"],
    ["the blend modes of programs", '"src-alpha"'],
    ["shadows", '"comparison"'],
    ["programs", "withAttributes"],
    ["packs", "shader-pack"],
    ["hot reload", "reload-failed"],
    ["the compiler", "shader-compile-error"],
    ["the text of messages", "quality must be one of"],
    ...OPTIONAL_CODE_MARKERS,
  ])("includes no code for %s", (_, marker) => {
    // Check the package too: a marker that it no longer contains would pass vacuously.
    expect([hasMarker(packageCode, marker), hasMarker(gameCode, marker)]).toEqual([true, false]);
  });
});

test("a game includes the optional code that its records require", async () => {
  const project = createProject("one-mesh");
  project.write({
    "src/clay.material.json": '{ "shader": "./clay.shader.wgsl", "renderOrder": 1 }',
    "src/clay.shader.wgsl": `//! blend: blend
//! reads: depth
//! instance fade: f32 = 1
//! texture grain: color = "white"

fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = surface_default();
  s.baseColor = tex_grain(in.uv1).rgb;
  s.opacity = instance.fade;
  return s;
}`,
  });
  const gameCode = await bundleProject(project);
  expect(OPTIONAL_CODE_MARKERS.filter(([, marker]) => !hasMarker(gameCode, marker))).toEqual([]);
});

test("each additional family adds at most 1.25x its source size", async () => {
  const shaders = generateShaders(60, 1);
  const measureSizes = async (count: number) => {
    const project = createProject("one-mesh");
    const used = shaders.slice(0, count);
    for (const { name, source } of used)
      project.write({ [`src/shaders/${name}.shader.wgsl`]: source });
    project.write({ "shaderkiln.config.json": '{ "targets": ["desktop"] }' });
    project.write({
      "src/main.js":
        'console.log(import.meta.glob("./shaders/*.wgsl", { eager: true, import: "default" }));',
    });
    return {
      bundle: (await bundleProject(project)).length,
      source: used.map(({ source }) => source).join("").length,
    };
  };
  const [smaller, larger] = [await measureSizes(30), await measureSizes(60)];
  expect(larger.bundle - smaller.bundle).toBeLessThanOrEqual(
    1.25 * (larger.source - smaller.source),
  );
});
