/** Finds project and workspace roots. It uses Vite's rules, so that both find the same root. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { listAncestors } from "./path-strings.ts";
import { readText } from "./text.ts";

export const CONFIG_FILE = "shaderkiln.config.json";

const WORKSPACE_FILES = ["pnpm-workspace.yaml", "lerna.json", "rush.json"];

/** Returns the nearest of `directory` and its ancestors with a config file or a package.json. */
export function findProjectRoot(directory: string): string | undefined {
  return findAncestorContaining(directory, [CONFIG_FILE, "package.json"]);
}

/** Returns the enclosing monorepo root, or else the project root, or else `directory` itself. */
export function findWorkspaceRoot(directory: string): string {
  return (
    listAncestors(directory).find(isWorkspaceRoot) ??
    findAncestorContaining(directory, ["package.json"]) ??
    findAncestorContaining(directory, [CONFIG_FILE]) ??
    directory
  );
}

/** Parses the package.json in `directory`. Returns `{}` if it is missing or invalid. */
export function readPackageJson(directory: string): Readonly<Record<string, unknown>> {
  try {
    return { ...JSON.parse(readText(join(directory, "package.json")).text) };
  } catch {
    return {};
  }
}

function isWorkspaceRoot(directory: string): boolean {
  return (
    containsAnyFile(directory, WORKSPACE_FILES) ||
    readPackageJson(directory).workspaces !== undefined
  );
}

function findAncestorContaining(directory: string, files: readonly string[]): string | undefined {
  return listAncestors(directory).find((ancestor) => containsAnyFile(ancestor, files));
}

function containsAnyFile(directory: string, files: readonly string[]): boolean {
  return files.some((file) => existsSync(join(directory, file)));
}
