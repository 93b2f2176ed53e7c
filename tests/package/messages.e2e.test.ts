/** Bundles the built package without the plugin, and runs each bundle where `process` is undefined. */

import { runInNewContext } from "node:vm";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { rspack } from "@rspack/core";
import { build as buildWithEsbuild } from "esbuild";
import { build as buildWithRolldown } from "rolldown";
import { rollup } from "rollup";
import { expect, test } from "vitest";
import webpack from "webpack";
import { runSuccessfully, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { type FixtureProject, useProjects } from "../plugin/support/project.ts";
import { runCli } from "../tools/cli/run.ts";

const createProject = useProjects();

const ENTRY = `
  import { createRuntime } from "shaderkiln/runtime";
  try {
    createRuntime({ limits: {} }, { quality: "ultra" });
  } catch (error) {
    globalThis.message = error.message;
  }`;
const FULL_MESSAGE = "createRuntime(): quality must be one of low, medium, high, got ultra.";

type Mode = "production" | "development";

/** Writes `dist/main.js`. `mode` selects only what the bundler's own documentation calls production. */
type Bundle = (project: FixtureProject, mode: Mode) => Promise<unknown>;

const createViteBundle =
  ({ command }): Bundle =>
  (project, mode) => {
    project.write({
      "vite.config.js": `export default { build: { rollupOptions: {
        input: "entry.js", output: { format: "iife", entryFileNames: "main.js" } } } };`,
    });
    return runSuccessfully(project, command, { NODE_ENV: mode });
  };

const createWebpackBundle =
  (bundler): Bundle =>
  (project, mode) =>
    new Promise((resolve, reject) => {
      const output = { path: project.path("dist"), publicPath: "" };
      const config = { mode, context: project.root, entry: "./entry.js", output, devtool: false };
      bundler(config, (error, stats) =>
        error || stats.hasErrors() ? reject(error ?? stats.toString()) : resolve(stats),
      );
    });

const BUNDLES: Record<string, Bundle> = {
  ...Object.fromEntries(VITE_VERSIONS.map((vite) => [vite.name, createViteBundle(vite)])),
  webpack: createWebpackBundle(webpack),
  Rspack: createWebpackBundle(rspack),
  Rolldown: (project, mode) =>
    buildWithRolldown({
      input: project.path("entry.js"),
      output: { file: project.path("dist/main.js"), format: "iife", minify: mode === "production" },
    }),
  esbuild: (project, mode) =>
    buildWithEsbuild({
      entryPoints: [project.path("entry.js")],
      outfile: project.path("dist/main.js"),
      bundle: true,
      minify: mode === "production",
    }),
};

async function runBundle(bundle: Bundle, mode: Mode) {
  const project = createProject("one-mesh");
  project.write({ "entry.js": ENTRY });
  await bundle(project, mode);
  const code = project.read("dist/main.js");
  const context: Record<string, unknown> = {};
  context.self = context;
  runInNewContext(code, context);
  return { project, code, message: context.message as string };
}

test.each(Object.entries(BUNDLES))("%s omits the text in production", async (_, bundle) => {
  const { project, code, message } = await runBundle(bundle, "production");
  expect(code).not.toContain("quality must be");
  expect(message).toMatch(/^shaderkiln#\w{5}\["low, medium, high","ultra"\]$/);
  expect(runCli(project.root, "explain", message).stdout.trim()).toBe(FULL_MESSAGE);
});

test.each(Object.entries(BUNDLES))("%s keeps the text in development", async (_, bundle) => {
  expect((await runBundle(bundle, "development")).message).toBe(FULL_MESSAGE);
});

test("Rollup, which like a browser leaves `process.env.NODE_ENV` undefined, keeps the text", async () => {
  const { code, message } = await runBundle(async (project) => {
    const build = await rollup({ input: project.path("entry.js"), plugins: [nodeResolve()] });
    await build.write({ file: project.path("dist/main.js"), format: "iife" });
  }, "production");
  expect(code).toContain("process.env.NODE_ENV");
  expect(message).toBe(FULL_MESSAGE);
});
