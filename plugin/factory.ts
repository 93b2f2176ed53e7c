/** The unplugin factory behind every bundler's entry. */

import type { UnpluginContextMeta, UnpluginOptions } from "unplugin";
import type { ProjectConfig } from "../project/config.ts";
import { addLoaderCacheKey, type Framework, isWebpackLike } from "./bundlers.ts";
import { createLifecyclePlugin } from "./lifecycle.ts";
import { createReportPlugin } from "./report.ts";
import { createRedirectPlugin, createResolvePlugin } from "./resolve.ts";
import { PluginSession } from "./session.ts";
import { createSourcePlugin } from "./sources.ts";
import { createTemplatePlugins } from "./templates.ts";
import { createTexturePlugin } from "./textures.ts";
import { createConfigPlugin } from "./vite/config.ts";
import { createDevServerPlugins } from "./vite/serve.ts";
import { createMonitorPlugin } from "./watch/builds.ts";

export function createPlugins(
  options: ProjectConfig | undefined,
  { framework }: UnpluginContextMeta,
): UnpluginOptions[] {
  const session = new PluginSession(options);
  const plugins = [
    createLifecyclePlugin(session),
    createMonitorPlugin(session),
    createReportPlugin(session),
    ...createModulePlugins(session, framework),
  ];
  if (framework === "vite") {
    const configPlugin = createConfigPlugin(session, () => createModulePlugins(session, framework));
    return [configPlugin, ...plugins, ...createDevServerPlugins(session)];
  }
  return isWebpackLike(framework) ? addLoaderCacheKey(plugins, options) : plugins;
}

/** The plugins that turn files into modules. Vite also runs them in each worker's build. */
function createModulePlugins(session: PluginSession, framework: Framework): UnpluginOptions[] {
  return [
    createResolvePlugin(session),
    createRedirectPlugin(session, framework),
    createSourcePlugin(session, framework),
    createTexturePlugin(),
    ...createTemplatePlugins(session, framework),
  ];
}
