/** Gives each texture a URL in the output. Vite, webpack and Rspack handle images themselves. */

import { readFile } from "node:fs/promises";
import { basename, resolve } from "node:path";
import type { PluginBuild } from "esbuild";
import type { UnpluginOptions } from "unplugin";
import type { Compiler } from "webpack";
import { createImagePathPattern } from "../format/texture-formats.ts";
import { waitForDecodes } from "../project/file-system/decode-queue.ts";
import { enqueueAssetLoad } from "./asset-queue.ts";
import {
  addEmptySourceMap,
  type RollupHooks,
  shareRollupHooks,
  shareWebpackHook,
} from "./bundlers.ts";
import { addDataUrlFallback, type BundlerHost, createTextureImporter } from "./host.ts";
import { SCRIPT_ID } from "./ids.ts";

/** Hides the image's extension from the Rollup plugins and module types that would match it. */
const TEXTURE_ID_SUFFIX = ".js?shaderkiln-texture";
const TEXTURE_ID = /\.js\?shaderkiln-texture$/;

const VITE_URL_QUERY = "?url";

const IMAGE_PATH = createImagePathPattern();

const DEFAULT_ESBUILD_FORMATS = { browser: "iife", node: "cjs", neutral: "esm" };

/** The expression for the running script's URL by script type, in a page, a worker or Node. */
const SCRIPT_URLS = {
  module: "import.meta.url",
  node: 'require("node:url").pathToFileURL(__filename)',
  classic: 'globalThis.document?.currentScript?.src || globalThis.location?.href || "file:///"',
};

export const VITE_HOST: BundlerHost = { declareTexture: createTextureImporter(VITE_URL_QUERY) };

export const ROLLUP_HOST: BundlerHost = {
  declareTexture: ({ name, specifier }) =>
    `import ${name} from ${JSON.stringify(specifier + TEXTURE_ID_SUFFIX)};`,
};

export const WEBPACK_HOST: BundlerHost = {
  declareTexture: addDataUrlFallback(
    ({ name, specifier }) =>
      `const ${name} = ${emitAbsoluteUrl(JSON.stringify(specifier), "module")};`,
  ),
};

export const ESBUILD_HOST: BundlerHost = {
  declareTexture: addDataUrlFallback(({ name, specifier }) =>
    emitEsbuildImport("url", name, specifier),
  ),
};

/**
 * Emits images as assets. Each image is a module that exports its URL, so a build reads it once
 * regardless of how many materials use it.
 */
const ROLLUP_HOOKS: RollupHooks = {
  resolveId: {
    order: "pre",
    filter: { id: TEXTURE_ID },
    handler: (specifier, importer = "") => resolve(importer, "..", specifier),
  },
  load: {
    filter: { id: TEXTURE_ID },
    async handler(id) {
      const path = id.slice(0, -TEXTURE_ID_SUFFIX.length);
      const referenceId = await enqueueAssetLoad(path, async () =>
        this.emitFile({
          type: "asset",
          name: basename(path),
          originalFileName: path,
          needsCodeReference: true,
          source: await readFile(path),
        }),
      );
      return addEmptySourceMap(`export default import.meta.ROLLUP_FILE_URL_${referenceId};`);
    },
  },
  // For these formats, Rollup's default requires `document`, and Rolldown's `import.meta`.
  resolveFileUrl({ moduleId, format, relativePath }) {
    const lacksDefault = format === "iife" || (format === "umd" && "rolldownVersion" in this.meta);
    if (!lacksDefault || !TEXTURE_ID.test(moduleId)) return null;
    return emitAbsoluteUrl(JSON.stringify(relativePath), "classic");
  },
};

/** Vite reads an image when its module loads, so each texture's module is preloaded in the queue. */
const VITE_HOOKS: RollupHooks = {
  resolveId: {
    order: "pre",
    filter: { id: /\?url$/ },
    async handler(specifier, importer = "", options) {
      if (!SCRIPT_ID.test(importer)) return null;
      const resolved = await this.resolve(specifier, importer, options);
      if (resolved && !resolved.external) {
        const path = resolve(importer, "..", specifier.slice(0, -VITE_URL_QUERY.length));
        await enqueueAssetLoad(path, () => this.load(resolved));
      }
      return resolved;
    },
  },
};

export function createTexturePlugin(): UnpluginOptions {
  const { rollup, rolldown } = shareRollupHooks(ROLLUP_HOOKS);
  return {
    name: "shaderkiln:textures",
    rollup,
    rolldown,
    vite: shareRollupHooks(VITE_HOOKS).vite,
    webpack(compiler) {
      deferImageModules(compiler);
      unwrapImageSources(compiler);
    },
    rspack: shareWebpackHook(deferImageModules).rspack,
    esbuild: { setup: loadTextures },
  };
}

/** webpack and Rspack need no batches, but their images must also accumulate after the decodes. */
function deferImageModules({ hooks }: Compiler): void {
  hooks.normalModuleFactory.tap("shaderkiln", (factory) => {
    factory.hooks.beforeResolve.tapPromise("shaderkiln", async ({ request }) => {
      if (IMAGE_PATH.test(request)) await waitForDecodes();
    });
  });
}

/**
 * webpack's `realContentHash` wraps each asset in a `CachedSource`, which copies the bytes when they
 * are written, and retains the copy. The source that it wraps has the same bytes.
 */
function unwrapImageSources({ hooks, webpack }: Compiler): void {
  hooks.thisCompilation.tap("shaderkiln", (compilation) => {
    compilation.hooks.afterProcessAssets.tap("shaderkiln", () => {
      for (const { name, source, info } of compilation.getAssets()) {
        const isImage = IMAGE_PATH.test(info.sourceFilename ?? "");
        if (isImage && source instanceof webpack.sources.CachedSource)
          compilation.updateAsset(name, source.original());
      }
    });
  });
}

/**
 * esbuild has no default loader for images. Its `file` loader honors `publicPath` and `assetNames`,
 * and otherwise exports a path relative to the output file, which a generated module converts to a
 * URL. An import attribute marks both steps, because a query would be copied into the URL.
 */
function loadTextures(build: PluginBuild): void {
  const { platform = "browser", format = DEFAULT_ESBUILD_FORMATS[platform] } = build.initialOptions;
  const scriptType = format === "esm" ? "module" : platform === "node" ? "node" : "classic";
  const readContents = async (path: string): Promise<Uint8Array> => {
    // The pipe to esbuild's process has no backpressure. A round trip drains the earlier images.
    await build.esbuild.transform("");
    return readFile(path);
  };
  build.onLoad(
    { filter: IMAGE_PATH, namespace: "file" },
    async ({ path, with: { shaderkiln: step } }) => {
      if (step === "file")
        return { contents: await enqueueAssetLoad(path, () => readContents(path)), loader: "file" };
      if (step !== "url") return undefined;
      const fileImport = emitEsbuildImport("file", "path", `./${basename(path)}`);
      return {
        contents: `${fileImport}\nexport default ${emitAbsoluteUrl("path", scriptType)};`,
        loader: "js",
      };
    },
  );
}

function emitEsbuildImport(step: "url" | "file", name: string, specifier: string): string {
  return `import ${name} from ${JSON.stringify(specifier)} with { shaderkiln: "${step}" };`;
}

/** Emits an expression that resolves `relativeUrlCode` against the script's URL, not the page's. */
function emitAbsoluteUrl(relativeUrlCode: string, scriptType: keyof typeof SCRIPT_URLS): string {
  return `new URL(${relativeUrlCode}, ${SCRIPT_URLS[scriptType]}).href`;
}
