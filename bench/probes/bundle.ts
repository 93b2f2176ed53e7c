/** Builds a project's `main.js` into `dist` with one bundler. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Configuration } from "webpack";

export interface BundleInput {
  readonly root: string;
  readonly bundler: BundlerName;
}

export type BundlerName = keyof typeof BUNDLERS;

const BUNDLERS = {
  "Vite's dev server": async (root: string) => {
    const server = await (await import("vite")).createServer(await createViteConfig(root));
    await server.listen(0);
    const { client } = server.environments;
    await client.transformRequest("/main.js");
    const imports = client.moduleGraph.getModuleById(join(root, "main.js"))?.importedModules ?? [];
    await Promise.all([...imports].map(({ url }) => client.transformRequest(url)));
    await server.close();
  },
  Vite: async (root: string) => (await import("vite")).build(await createViteConfig(root)),
  Rollup: async () => {
    const plugins = [(await import("shaderkiln/rollup")).default()];
    const options = { input: "main.js", plugins, external: /^shaderkiln/ };
    await (await (await import("rollup")).rollup(options)).write({ dir: "dist" });
  },
  Rolldown: async () => {
    const plugins = [(await import("shaderkiln/rolldown")).default()];
    await (await import("rolldown")).build({ input: "main.js", plugins, output: { dir: "dist" } });
  },
  webpack: async () =>
    runWebpack((await import("webpack")).default, (await import("shaderkiln/webpack")).default()),
  Rspack: async () =>
    runWebpack(
      (await import("@rspack/core")).rspack,
      (await import("shaderkiln/rspack")).default(),
    ),
  esbuild: async () => {
    const plugins = [(await import("shaderkiln/esbuild")).default()];
    const options = { entryPoints: ["main.js"], bundle: true, outdir: "dist", plugins };
    await (await import("esbuild")).build(options);
  },
};

async function createViteConfig(root: string) {
  const plugins = [(await import("shaderkiln/vite")).default()];
  return { root, configFile: false, logLevel: "error", plugins } as const;
}

/** Rspack has webpack's API, under types of its own. */
async function runWebpack(bundler: unknown, plugin: unknown): Promise<void> {
  const config = { mode: "production", entry: "./main.js", plugins: [plugin] } as Configuration;
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  (bundler as typeof import("webpack"))(config, (error, stats) =>
    error || stats?.hasErrors() ? reject(error ?? new Error(stats?.toString())) : resolve(),
  );
  await promise;
}

const { root, bundler }: BundleInput = JSON.parse(readFileSync(0, "utf8"));
process.chdir(root);
await BUNDLERS[bundler](root);
