/** Each `dist` module that package.json exports is built from the source file of the same path. */

import { defineConfig, type Rolldown, type UserConfig } from "tsdown";
import manifest from "./package.json" with { type: "json" };
import { compileMessages } from "./scripts/messages/plugin.ts";

const entries = (JSON.stringify(manifest.exports).match(/(?<=dist\/)[^"]+(?=\.js")/g) ?? []).map(
  (path) => `${path}.ts`,
);

/** The output path is public: editor configurations in docs/editors.md name it. */
const CLI_ENTRY = { "exporter/cli/main": "tools/cli/main.ts" };

const isPluginEntry = (path: string): boolean => path.startsWith("plugin/");

const BUNDLED_PACKAGES = [
  // Loaded at every start. Node takes longer to resolve them than to evaluate them.
  "cac",
  "fastest-levenshtein",
  "jsonc-parser",
  "resolve-pkg-maps",
  "unplugin",
  "xxhash-wasm",
  // Loaded lazily. Installed as packages they take 25 MB, of which under 1 MB is used.
  "@babel/parser",
  "@modelcontextprotocol/core",
  "@modelcontextprotocol/server",
  "@opentelemetry/api",
  "vscode-jsonrpc",
  "vscode-languageserver",
  "vscode-languageserver-protocol",
  "vscode-languageserver-textdocument",
  "vscode-languageserver-types",
  "zod",
  // fast-glob and its dependencies, which only a config with globs loads.
  "fast-glob",
  "@nodelib/fs.scandir",
  "@nodelib/fs.stat",
  "@nodelib/fs.walk",
  "braces",
  "fastq",
  "fill-range",
  "glob-parent",
  "is-extglob",
  "is-glob",
  "is-number",
  "merge2",
  "micromatch",
  "picomatch",
  "queue-microtask",
  "reusify",
  "run-parallel",
  "to-regex-range",
];

/** unplugin finds its loader files by its own path, so webpack and Rspack import the package. */
const isBundledUnplugin = (id: string, importer = ""): boolean =>
  id === "unplugin" && !/(?:webpack|rspack)\.ts$/.test(importer);

/** unplugin evaluates picomatch at start-up for glob filters, and all of ours are a `RegExp`. */
const omitGlobFilters: Rolldown.Plugin = {
  name: "omit-glob-filters",
  resolveId: {
    order: "pre",
    filter: { id: /^picomatch$/ },
    handler: (_, importer) => (importer?.includes("unplugin") ? "\0omit-glob-filters" : null),
  },
  load: {
    filter: { id: /^\0omit-glob-filters$/ },
    handler: () => 'export default (glob) => { throw Error("Filter is not a RegExp: " + glob); };',
  },
};

/** Keeps the sources of bundled packages, several megabytes, out of the source maps. */
const omitPackageSourceMaps: Rolldown.Plugin = {
  name: "omit-package-source-maps",
  transform: {
    filter: { id: /node_modules/ },
    handler: (code) => ({ code, map: { mappings: "" } }),
  },
};

const commonConfig: UserConfig = {
  root: ".",
  deps: { onlyBundle: BUNDLED_PACKAGES },
  // The CommonJS builds of some packages cannot be bundled.
  inputOptions: { resolve: { mainFields: ["module", "main"] } },
  fixedExtension: false,
  dts: true,
  logLevel: "warn",
};

/** What games import: unminified, in small chunks that their bundlers can drop and split. */
const browserConfig: UserConfig = {
  ...commonConfig,
  entry: entries.filter((path) => !isPluginEntry(path)),
  platform: "neutral",
  target: "es2024",
  tsconfig: "tsconfig.browser.json",
  plugins: [compileMessages()],
  outputOptions: {
    codeSplitting: {
      groups: [
        // esbuild and webpack emit a chunk for each `import()` of a file that a game uses at all.
        { name: "load-pack", test: /runtime[\\/]pack[\\/]load\.ts$/, priority: 1 },
        // Every game has the core. In several chunks, it would be split again by each lazy import.
        { name: "core", test: /runtime[\\/]index\.ts$/ },
      ],
    },
  },
};

/** The plugin and the CLI: minified into few files, since each file adds to Node's start-up. */
const nodeConfig: UserConfig = {
  ...commonConfig,
  entry: [...entries.filter(isPluginEntry), CLI_ENTRY],
  platform: "node",
  deps: { ...commonConfig.deps, alwaysBundle: isBundledUnplugin },
  // Only unplugin's Bun adapter calls these packages, which do not declare `sideEffects`.
  treeshake: { moduleSideEffects: [{ test: /@jridgewell/, sideEffects: false }] },
  // Function names are kept for stack traces that are printed without source maps.
  minify: { compress: { keepNames: { function: true, class: true } }, mangle: { keepNames: true } },
  sourcemap: true,
  plugins: [omitGlobFilters, omitPackageSourceMaps],
  outputOptions: {
    chunkFileNames: "node-chunks/[name]-[hash].js",
    codeSplitting: {
      groups: [
        // All that the plugin and the CLI share, so that the plugin does not load `commands`.
        {
          name: "project",
          test: /(?:project[\\/](?:project|globals|resolved-diagnostics|templates[\\/]filter)\.ts|package\.json)$/,
        },
        { name: "commands", test: /tools[\\/]cli[\\/](?:commands|check)\.ts$/ },
        { name: "plugin", test: /plugin[\\/]factory\.ts$/ },
      ],
    },
  },
  copy: [
    ...BUNDLED_PACKAGES.map((name) => ({
      from: `node_modules/${name}/{LICENSE,License}*`,
      to: `dist/licenses/${name}`,
    })),
    // The plugin uses the paths of these files as the module ids of stock shaders.
    { from: "prelude/stock/*.shader.wgsl", to: "dist/prelude/stock" },
  ],
};

/** The child process that decodes images: a bundle of its own, so that it loads no compiler. */
const decoderConfig: UserConfig = {
  ...commonConfig,
  entry: { "node-chunks/decoder-main": "project/fallbacks/decoder-main.ts" },
  platform: "node",
  dts: false,
};

export default defineConfig([browserConfig, nodeConfig, decoderConfig]);
