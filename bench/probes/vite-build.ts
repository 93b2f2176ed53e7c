/** Times one `vite build`, including the plugin's import. */

import { build, type PluginOption } from "vite";
import { reportDuration } from "../support/probe.ts";

const PLUGINS = {
  none: async () => [],
  shaderkiln: async () => (await import("shaderkiln/vite")).default(),
  vgpu: async () => (await import("@vgpu/wgsl/loader-vite")).default() as PluginOption,
};

export interface BuildInput {
  readonly root: string;
  readonly plugin: keyof typeof PLUGINS;
}

await reportDuration(async ({ root, plugin }: BuildInput) =>
  build({ root, configFile: false, logLevel: "error", plugins: [await PLUGINS[plugin]()] }),
);
