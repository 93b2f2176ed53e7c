import type { Plugin } from "rolldown";
import { createRolldownPlugin } from "unplugin";
import type { ProjectConfig } from "../project/config.ts";
import { createPlugins } from "./factory.ts";

/** Creates the Rolldown plugins for importing shaders, materials and scenes. */
export default function shaderkiln(options?: ProjectConfig): Plugin[] {
  return createRolldownPlugin(createPlugins)(options) as Plugin[];
}
