/** The `profile` option in the config file, the CLI, the cache, a pack and the plugin. */

import { build } from "vite";
import { expect, test } from "vitest";
import shaderkiln from "../../plugin/vite.ts";
import { openProject } from "../../project/project.ts";
import { createRawWgsl } from "../programs/sources.ts";
import { createTestDirectory, PACKAGE_ROOT } from "../support/directory.ts";
import { createPostShader } from "../support/shaders.ts";
import { runCli } from "../tools/cli/run.ts";
import { createShaderSource } from "./shaders.ts";

const LEAF = createShaderSource("blend: mask", "s.opacity = fwidth(in.uv.x) + in.time;");
const HD = { "shaderkiln.config.json": { profile: "hd" } };

function createProject(files = {}) {
  const material = { shader: "leaf.shader.wgsl", meshes: ["static", "skinned"] };
  return createTestDirectory({
    "package.json": {},
    "leaf.shader.wgsl": LEAF,
    "leaf.material.json": material,
    ...files,
  });
}

function getDiagnosticCodes(directory, ...flags) {
  const { diagnostics } = JSON.parse(runCli(directory.root, "check", "--json", ...flags).stdout);
  return diagnostics.map(({ code, file, line }) => `${code} ${file}:${line}`);
}

test("a flag or the config file sets the profile, and an invalid value is rejected", () => {
  const downgraded = ["render.shader.downgraded leaf.shader.wgsl:5"];
  expect(getDiagnosticCodes(createProject())).toEqual([]);
  expect(getDiagnosticCodes(createProject(), "--profile", "hd")).toEqual(downgraded);
  expect(getDiagnosticCodes(createProject(HD))).toEqual(downgraded);
  expect(getDiagnosticCodes(createProject(HD), "--profile", "standard")).toEqual([]);
  expect(
    getDiagnosticCodes(createProject({ "shaderkiln.config.json": { profile: "HD" } })),
  ).toEqual(["build.config-invalid shaderkiln.config.json:2"]);
  expect(runCli(createProject().root, "check", "--profile", "ultra").status).toBe(2);
});

test("the cache has separate entries for the two profiles", async () => {
  const directory = createProject();
  for (const profile of ["hd", undefined, "hd"]) {
    const project = await openProject(directory.root, { profile });
    const { output } = await project.build(directory.path("leaf.shader.wgsl"));
    project.saveCache();
    expect(output.record.profile).toBe(profile);
  }
});

test("a prewarm list includes the HD pipelines", () => {
  const directory = createProject({
    ...HD,
    "wood.scene.json": { materials: ["leaf.material.json"] },
  });
  expect(runCli(directory.root, "export", "--out", "out").status).toBe(0);
  const { pipelines } = JSON.parse(directory.read("out/shader-pack/prewarm/wood.json"));
  expect(pipelines.map(({ variant }) => variant).join(" ")).toBe(
    "gbuffer gbuffer-skinned gshadow gshadow-skinned merge bake hit",
  );
});

test("materials that exceed 10 pipelines per shader are rejected, with or without a scene", () => {
  const other = { shader: "leaf.shader.wgsl", doubleSided: true, meshes: ["static", "skinned"] };
  const directory = createProject({ ...HD, "other.material.json": other });
  const getCapErrors = (...flags) =>
    getDiagnosticCodes(directory, ...flags).filter((code) => code.includes("cap"));
  expect(getCapErrors()).toEqual(["shader-variants-over-cap other.material.json:3"]);
  expect(runCli(directory.root, "export", "--out", "out").status).toBe(1);

  directory.write({
    "wood.scene.json": { materials: ["other.material.json", "leaf.material.json"] },
  });
  expect(getCapErrors()).toEqual(["shader-variants-over-cap wood.scene.json:4"]);
  expect(getCapErrors("--profile", "standard")).toEqual([]);
  directory.write({ "other.material.json": { ...other, castShadows: false } });
  expect(getCapErrors()).toEqual([]);
});

test("`measure` reports HD columns in addition to the standard ones", () => {
  const measured = JSON.parse(
    runCli(createProject().root, "measure", "leaf.material.json", "--json").stdout,
  );
  expect(measured.variants).not.toContain("gbuffer");
  expect(measured.hdStatic).toMatchObject({ ...measured.static, meets: "soft", calibrated: false });
  expect(measured.hd).toEqual({
    kind: "surface",
    path: "g-buffer",
    drawn: true,
    pending: [],
    passes: ["g-buffer", "shadow-cutout"],
    variants: ["gbuffer", "gbuffer-skinned", "gshadow", "gshadow-skinned", "merge", "bake", "hit"],
    pipelines: 4,
    pipelinesWithRayTracing: 6,
    rayHits: { handling: "baked-frozen", frozen: ["time"] },
    codes: ["render.shader.downgraded", "render.hd.user-rt-static"],
  });
});

const VERTEX_STAGE = `@vertex fn vertex_main() -> @builtin(position) vec4f { return vec4f(); }`;
const FRAGMENT_STAGE = `@fragment fn shade() -> @location(0) vec4f { return vec4f(); }`;
const OTHER_KINDS = {
  "shaderkiln.config.json": { raw: true },
  "leaf.shader.wgsl": createShaderSource("model: unlit; blend: blend; tonemap: off"),
  "glow.shader.wgsl": createShaderSource("model: unlit; blend: add; tonemap: off"),
  "grade.shader.wgsl": createPostShader("in.color", ["slot: afterTonemap"]),
  "hull.shader.wgsl": createRawWgsl("raw", VERTEX_STAGE + FRAGMENT_STAGE),
  "plain.shader.wgsl": createRawWgsl("pass", FRAGMENT_STAGE, "at: overlay"),
  "veil.shader.wgsl": createRawWgsl("pass", FRAGMENT_STAGE, "at: overlay").replace(
    "standard",
    "standard, hd",
  ),
};

test("the build warns at each header line that an HD host does not support", () => {
  const directory = createProject(OTHER_KINDS);
  expect(getDiagnosticCodes(directory)).toEqual([]);
  expect(getDiagnosticCodes(directory, "--profile", "hd")).toEqual([
    "build.shader-hd-partial hull.shader.wgsl:1",
    "build.shader-hd-partial leaf.shader.wgsl:3",
    "build.shader-hd-partial plain.shader.wgsl:2",
  ]);
});

test.each([
  ["grade", { kind: "post", drawn: true, passes: ["effect-afterTonemap"], pipelines: 1 }],
  ["veil", { kind: "pass", drawn: true, passes: ["pass-overlay"], rayHits: null }],
  ["plain", { drawn: false, fallback: expect.stringContaining("`hd`"), pipelines: 0 }],
  ["hull", { drawn: false, pending: ["forward"], codes: ["build.shader-hd-partial"] }],
])("`measure` reports how an HD host handles the non-surface shader %s", (name, hd) => {
  const { stdout } = runCli(
    createProject(OTHER_KINDS).root,
    "measure",
    `${name}.shader.wgsl`,
    "--json",
  );
  const estimate = name === "grade" ? { units: 0 } : null;
  expect(JSON.parse(stdout)).toMatchObject({ static: estimate, prewarm: { pipelines: 1 }, hd });
});

test.each(["standard", "hd"])("the plugin builds with the %s profile", async (profile) => {
  const directory = createProject({ "main.js": 'export { default } from "./leaf.material.json";' });
  directory.link("node_modules/shaderkiln", PACKAGE_ROOT);
  const [{ output }] = await build({
    root: directory.root,
    logLevel: "silent",
    plugins: [shaderkiln({ profile, cache: false })],
    build: { write: false, lib: { entry: "main.js", formats: ["es"] } },
  });
  expect(output[0].code.includes("pl_derive")).toBe(profile === "hd");
  // A record contains none of the variants' WGSL, which `shaderkiln/hd` provides.
  expect(output[0].code).not.toContain("pl_GBuffer");
});
