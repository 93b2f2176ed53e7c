import { cpSync, readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import xxhash from "xxhash-wasm";
import { CacheStore } from "../../project/cache/store.ts";
import { COMPILERS } from "../../project/compilers.ts";
import type { ProjectConfig } from "../../project/config.ts";
import { loadDigestFunction } from "../../project/file-system/digest.ts";
import { openProject } from "../../project/project.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import { createColorShader, TINTED_SHADER } from "../support/shaders.ts";

const digest = await loadDigestFunction();
const CACHE = "node_modules/.cache/shaderkiln";

const FILES = {
  "package.json": {},
  "half.wgsl": "fn half() -> vec3f { return vec3f(0.5); }",
  "a.shader.wgsl": createColorShader(
    "half() * tex_albedo(in.uv).rgb",
    '//! texture albedo: color = "white"',
    'import { half } from "./half.wgsl";',
  ),
  "a.material.json": { shader: "a.shader.wgsl", params: { albedo: "a.png" } },
  "a.png": await createSolidImage("red"),
  "b.shader.wgsl": TINTED_SHADER,
  "b.material.json": { shader: "b.shader.wgsl", baseColor: [1, 1, 1] },
};
const BLUE = await createSolidImage("blue");
const ALL_SOURCES = ["a.material.json", "a.shader.wgsl", "b.material.json", "b.shader.wgsl"];

/** Builds every source, and returns the names of those that missed the cache in `compiled`. */
async function buildProject(root: string, options?: ProjectConfig) {
  const spies = Object.values(COMPILERS).map((compiler) => vi.spyOn(compiler, "compile"));
  const project = await openProject(root, options);
  const builds = await Promise.all(project.findSources().map((path) => project.build(path)));
  project.saveCache();
  const compiled = spies.flatMap((spy) => spy.mock.calls.map(([source]) => source.file)).sort();
  vi.restoreAllMocks();
  const results = builds.map(({ output, diagnostics }) => ({ output, diagnostics }));
  return { compiled, results, dependencies: builds.map((build) => build.dependencies) };
}

describe("a second build", () => {
  test("compiles nothing and gives the same results, including warnings", async () => {
    const { root } = createTestDirectory(FILES);
    const cold = await buildProject(root);
    expect(cold.compiled).toEqual(ALL_SOURCES);
    expect(cold.results.flatMap(({ diagnostics }) => diagnostics)).toHaveLength(1);
    expect(await buildProject(root)).toEqual({ ...cold, compiled: [] });
  });

  test("compiles nothing in a copy at another path", async () => {
    const { root } = createTestDirectory(FILES);
    await buildProject(root);
    const copy = createTestDirectory();
    cpSync(root, copy.path("deep/er"), { recursive: true });
    expect((await buildProject(copy.path("deep/er"))).compiled).toEqual([]);
  });

  test.each([
    [
      "an import",
      { "half.wgsl": "fn half() -> vec3f { return vec3f(0.4); }" },
      ALL_SOURCES.slice(0, 2),
    ],
    ["a texture", { "a.png": BLUE }, ALL_SOURCES.slice(0, 2)],
    ["a shader", { "b.shader.wgsl": createColorShader() }, ALL_SOURCES.slice(2)],
    ["an option", { "shaderkiln.config.json": { targets: ["desktop"] } }, ALL_SOURCES],
  ])("recompiles only the families that %s affects", async (_, change, compiled) => {
    const directory = createTestDirectory(FILES);
    await buildProject(directory.root);
    directory.write(change);
    const warm = await buildProject(directory.root);
    expect(warm).toEqual({ ...(await buildProject(directory.root, { cache: false })), compiled });
  });

  test("detects a deleted texture", async () => {
    const directory = createTestDirectory(FILES);
    await buildProject(directory.root);
    directory.remove("a.png");
    expect((await buildProject(directory.root)).results[0].output).toBeUndefined();
  });

  test.each([
    ["truncated", (text: string) => text.slice(0, 500)],
    ["altered", (text: string) => text.replace("unlit", "nolit")],
  ])("ignores and rewrites a cache that is %s", async (_, corruptText) => {
    const directory = createTestDirectory(FILES);
    const cold = await buildProject(directory.root);
    const [segment] = readdirSync(directory.path(CACHE));
    directory.write({
      [`${CACHE}/${segment}`]: corruptText(directory.read(`${CACHE}/${segment}`)),
    });
    expect(await buildProject(directory.root)).toEqual(cold);
    expect((await buildProject(directory.root)).compiled).toEqual([]);
  });

  test("succeeds if the cache is not writable", async () => {
    const { root } = createTestDirectory({ ...FILES, node_modules: "a file" });
    const uncached = await buildProject(root, { cache: false });
    expect(uncached.compiled).toEqual(ALL_SOURCES);
    expect([await buildProject(root), await buildProject(root)]).toEqual([uncached, uncached]);
  });

  test("misses the cache after the compiler has changed", async () => {
    const { root } = createTestDirectory(FILES);
    await buildProject(root);
    vi.doMock("../../project/generated/fingerprint.ts", () => ({ COMPILER_FINGERPRINT: "next" }));
    onTestFinished(() => vi.doUnmock("../../project/generated/fingerprint.ts"));
    vi.resetModules();
    const project = await (await import("../../project/project.ts")).openProject(root);
    await project.build(project.toAbsolutePath("b.shader.wgsl"));
    project.saveCache();
    expect(readdirSync(project.toAbsolutePath(CACHE))).toHaveLength(2);
  });
});

describe("the store", () => {
  test("stays within its size limit, retains used entries, and preserves other files", () => {
    const directory = createTestDirectory({ "notes.txt": "mine" });
    for (let build = 0; build < 100; build++) {
      const store = new CacheStore(directory.root, digest, 10_000);
      if (build === 0) store.set(digest("always"), "kept");
      expect(store.get(digest("always"))).toBe("kept");
      store.set(digest(`${build}`), "x".repeat(900));
      store.save();
      expect(Object.values(directory.snapshot()).join("").length).toBeLessThanOrEqual(10_004);
    }
    const store = new CacheStore(directory.root, digest);
    expect([store.get(digest("0")), store.get(digest("99"))?.length]).toEqual([undefined, 900]);
    expect(directory.read("notes.txt")).toBe("mine");
  });

  test("recovers the complete entries of a terminated build's journal", () => {
    const directory = createTestDirectory();
    const keys = ["complete", "truncated"].map(digest);
    const terminated = new CacheStore(directory.root, digest);
    terminated.enableJournal();
    for (const key of keys) terminated.set(key, "value");
    const [journal] = directory.list(".");
    directory.write({ [journal]: directory.read(journal).slice(0, -1) });

    new CacheStore(directory.root, digest).save();
    expect(directory.list(".")).toEqual([expect.stringMatching(/\.segment$/)]);
    const later = new CacheStore(directory.root, digest);
    expect(keys.map((key) => later.get(key))).toEqual(["value", undefined]);
  });

  test("limits the segment count, and retains all entries of concurrent builds", () => {
    const { root } = createTestDirectory();
    const keys = Array.from({ length: 40 }, (_, index) => digest(`${index}`));
    const stores = keys.map(() => new CacheStore(root, digest));
    stores.forEach((store, index) => {
      store.set(keys[index], `${index}`);
      store.save();
    });
    const later = new CacheStore(root, digest);
    expect(keys.map((key) => later.get(key))).toEqual(keys.map((_, index) => `${index}`));
    expect(readdirSync(root).length).toBeLessThanOrEqual(16);
  });
});

test("a chunked digest equals the single-pass digest", async () => {
  const text = "\u00e9 and more ".repeat(300_000);
  const expectedDigest = (await xxhash()).h64ToString(text);
  expect([digest(text), digest(Buffer.from(text))]).toEqual([expectedDigest, expectedDigest]);
});
