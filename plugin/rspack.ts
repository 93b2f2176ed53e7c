import type { RspackPluginInstance } from "@rspack/core";
import { createRspackPlugin } from "unplugin";
import type { ProjectConfig } from "../project/config.ts";
import { createPlugins } from "./factory.ts";

/** Creates the Rspack plugin for importing shaders, materials and scenes. */
export default function shaderkiln(options?: ProjectConfig): RspackPluginInstance {
  return createRspackPlugin(createPlugins)(options);
}
