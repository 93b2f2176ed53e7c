import { createWebpackPlugin } from "unplugin";
import type { WebpackPluginInstance } from "webpack";
import type { ProjectConfig } from "../project/config.ts";
import { createPlugins } from "./factory.ts";

/** Creates the webpack plugin for importing shaders, materials and scenes. */
export default function shaderkiln(options?: ProjectConfig): WebpackPluginInstance {
  return createWebpackPlugin(createPlugins)(options);
}
