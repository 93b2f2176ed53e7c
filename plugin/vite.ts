import { createVitePlugin } from "unplugin";
import type { Plugin } from "vite";
import type { ProjectConfig } from "../project/config.ts";
import { createPlugins } from "./factory.ts";

/** Creates the Vite plugins for importing and hot-reloading shaders, materials and scenes. */
export default function shaderkiln(options?: ProjectConfig): Plugin[] {
  return createVitePlugin(createPlugins)(options) as Plugin[];
}
