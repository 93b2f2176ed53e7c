import type { Plugin } from "esbuild";
import { createEsbuildPlugin } from "unplugin";
import type { ProjectConfig } from "../project/config.ts";
import { createPlugins } from "./factory.ts";

/** Creates the esbuild plugin for importing shaders, materials and scenes. */
export default function shaderkiln(options?: ProjectConfig): Plugin {
  return {
    name: "shaderkiln",
    // The factory runs once per build, because builds that share the plugin can differ in root.
    setup: (build) => createEsbuildPlugin(createPlugins)(options).setup(build),
  };
}
