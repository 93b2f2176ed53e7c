/**
 * Computes the files that `init` creates. Existing files are never modified: a project with a page
 * or a config gets the starter in a subdirectory, and a list of lines to add manually.
 */

import { lstatSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { SOURCE_SUFFIXES } from "../../compiler/source-kinds.ts";
import manifest from "../../package.json" with { type: "json" };
import { readDirectory } from "../../project/file-system/directory-cache.ts";
import { resolvePackageFile } from "../../project/file-system/package-file.ts";
import { readText } from "../../project/file-system/text.ts";
import { readPackageJson } from "../../project/file-system/workspace.ts";
import { getTypeFilePath } from "../../project/type-files/files.ts";

const SHADER = "src/glaze.shader.wgsl";
/** The `.mts` suffix makes it an ES module, regardless of `type` in the project's package.json. */
const VITE_CONFIG = "vite.config.mts";
const STARTER_FILES = [
  "index.html",
  "src/main.ts",
  SHADER,
  "src/jade.material.json",
  "tsconfig.json",
  VITE_CONFIG,
];

const IGNORED_TYPES = Object.values(SOURCE_SUFFIXES).map((suffix) => getTypeFilePath(`*${suffix}`));

const PACKAGES = {
  dependencies: { shaderkiln: `^${manifest.version}` },
  devDependencies: {
    typescript: manifest.devDependencies.typescript,
    vite: manifest.devDependencies.vite,
  },
};

interface InitPlan {
  /** The starter's directory, relative to the project directory. */
  readonly starterDirectory: string;
  /** The text of each new file, keyed by its path relative to the project directory. */
  readonly files: ReadonlyMap<string, string>;
  /** The additions that the user must make to existing files. */
  readonly manualSteps: readonly string[];
  /** The commands to run next, in the project directory. */
  readonly commands: readonly string[];
}

export function planInit(directory: string): InitPlan {
  const hasFile = (name: string): boolean =>
    !!lstatSync(join(directory, name), { throwIfNoEntry: false });
  const viteConfig = readDirectory(directory).find(({ name }) =>
    /^vite\.config\.[cm]?[jt]s$/.test(name),
  );
  const hasExistingFiles = viteConfig !== undefined || STARTER_FILES.some(hasFile);
  const starterDirectory = hasExistingFiles && !hasFile(SHADER) ? "starter" : ".";

  const files = new Map([
    ...STARTER_FILES.map((name) => [join(starterDirectory, name), readStarterFile(name)] as const),
    [VITE_CONFIG, readStarterFile(VITE_CONFIG)],
    ["package.json", createPackageJson(directory)],
    [".gitignore", ["node_modules", "dist", ...IGNORED_TYPES, ""].join("\n")],
  ]);
  if (viteConfig) files.delete(VITE_CONFIG);
  for (const name of files.keys()) if (hasFile(name)) files.delete(name);

  const installCommands = hasFile("package.json")
    ? listInstallCommands(directory)
    : ["npm install"];
  const commands = [
    ...installCommands,
    starterDirectory === "." ? "npx vite" : `npx vite ${starterDirectory}`,
  ];
  return {
    starterDirectory,
    files,
    manualSteps: listManualSteps(directory, viteConfig?.name),
    commands,
  };
}

function listManualSteps(directory: string, viteConfig: string | undefined): string[] {
  const isMissingText = (name: string, requiredText: string): boolean => {
    const { text, error } = readText(join(directory, name));
    return !error && !text.includes(requiredText);
  };
  // Vite's framework templates put the application's compiler options in tsconfig.app.json.
  const tsconfig = readText(join(directory, "tsconfig.app.json")).error
    ? "tsconfig.json"
    : "tsconfig.app.json";
  const requirements = [
    [
      viteConfig,
      "shaderkiln",
      '`import shaderkiln from "shaderkiln/vite"`, and `shaderkiln()` to `plugins`',
    ],
    [
      tsconfig,
      "allowArbitraryExtensions",
      '`"allowArbitraryExtensions": true` to `compilerOptions`',
    ],
    [".gitignore", ".d.wgsl.ts", IGNORED_TYPES.join(", ")],
  ] as const;
  return requirements.flatMap(([name, requiredText, addition]) =>
    name && isMissingText(name, requiredText) ? [`${name}: add ${addition}`] : [],
  );
}

function listInstallCommands(directory: string): string[] {
  const { dependencies, devDependencies } = readPackageJson(directory);
  const declaredPackages = { ...(dependencies as object), ...(devDependencies as object) };
  const formatInstallCommand = (command: string, requiredPackages: object): string[] => {
    const missing = Object.keys(requiredPackages).filter(
      (name) => !Object.hasOwn(declaredPackages, name),
    );
    return missing.length > 0 ? [`${command} ${missing.join(" ")}`] : [];
  };
  return [
    ...formatInstallCommand("npm install", PACKAGES.dependencies),
    ...formatInstallCommand("npm install -D", PACKAGES.devDependencies),
  ];
}

function createPackageJson(directory: string): string {
  const name =
    basename(directory)
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join("-") ?? "game";
  const scripts = { dev: "vite", build: "shaderkiln types && tsc && vite build" };
  const contents = { name, private: true, type: "module", scripts, ...PACKAGES };
  return `${JSON.stringify(contents, undefined, 2)}\n`;
}

function readStarterFile(name: string): string {
  return readFileSync(resolvePackageFile("tools/init/starter", name), "utf8");
}
