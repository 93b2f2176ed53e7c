import type { Plugin } from "rollup";
import { createRollupPlugin } from "unplugin";
import type { ProjectConfig } from "../project/config.ts";
import { createPlugins } from "./factory.ts";

/** Creates the Rollup plugins for importing shaders, materials and scenes. */
export default function shaderkiln(options?: ProjectConfig): Plugin[] {
  return createRollupPlugin(createPlugins)(options) as Plugin[];
}
