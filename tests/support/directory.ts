/** Temporary project directories, removed when their test or test file finishes. */

import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { afterAll, onTestFinished } from "vitest";
import type { ProjectConfig } from "../../project/config.ts";

export const PACKAGE_ROOT = resolve(import.meta.dirname, "../..");

/** File contents by path. An object is written as JSON. */
export type FileTree = Record<string, string | Uint8Array | object>;

export type TestDirectory = ReturnType<typeof openDirectory>;

/** Creates a temporary directory that is removed when the current test finishes. */
export function createTestDirectory(files: FileTree = {}): TestDirectory {
  const directory = createTempDirectory(onTestFinished);
  directory.write(files);
  return directory;
}

/** Creates a directory shared by a test file or `describe` block. Call it at their top level. */
export const createSuiteDirectory = (): TestDirectory => createTempDirectory(afterAll);

function createTempDirectory(registerCleanup: (cleanup: () => void) => void): TestDirectory {
  const directory = openDirectory(fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "shaderkiln-"))));
  registerCleanup(() => directory.remove("."));
  return directory;
}

export function openDirectory(root: string) {
  const path = (name: string) => join(root, name);
  const has = (name: string) => fs.existsSync(path(name));
  const read = (name: string) => fs.readFileSync(path(name), "utf8");
  const createParentDirectory = (name: string) =>
    fs.mkdirSync(dirname(path(name)), { recursive: true });

  function write(tree: FileTree) {
    for (const [name, content] of Object.entries(tree)) {
      const isRaw = typeof content === "string" || content instanceof Uint8Array;
      createParentDirectory(name);
      fs.writeFileSync(path(name), isRaw ? content : JSON.stringify(content, undefined, 2));
    }
  }

  return {
    root,
    path,
    has,
    read,
    write,
    list: (name: string) => (has(name) ? fs.readdirSync(path(name)) : []),
    remove: (name: string) => fs.rmSync(path(name), { recursive: true }),
    copy: (name: string, source: string) => fs.cpSync(source, path(name), { recursive: true }),
    link(name: string, target: string) {
      createParentDirectory(name);
      fs.symlinkSync(target, path(name));
    },
    edit(name: string, from: string, to: string) {
      const text = read(name);
      if (!text.includes(from)) throw new Error(`edit(): ${name} does not contain ${from}`);
      write({ [name]: text.replace(from, to) });
    },
    /** Returns every file under `name` by relative path, with its bytes decoded as Latin-1. */
    snapshot(name = ".") {
      const files = fs
        .readdirSync(path(name), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .sort();
      return Object.fromEntries(
        files.map((file) => [relative(path(name), file), fs.readFileSync(file, "latin1")]),
      );
    },
    /** Returns the diagnostics of the file `name` and its dependencies, in a project at `from`. */
    async diagnose(name: string, from = ".", options: ProjectConfig = {}) {
      // Imported lazily, because tests of the built package do not otherwise load the compiler.
      const { collectDiagnostics } = await import("../../project/build.ts");
      const { openProject } = await import("../../project/project.ts");
      const project = await openProject(path(from), { cache: false, ...options });
      return collectDiagnostics([await project.build(path(name))]);
    },
  };
}

/**
 * Creates `node_modules` in `directory`, with the built package and symlinks to this repository's
 * dependencies except `excluded`. The package is copied, since bundlers treat symlinks differently.
 */
export function installPackages(directory: TestDirectory, excluded: string[] = []): void {
  for (const entry of ["package.json", "dist"]) {
    directory.copy(`node_modules/shaderkiln/${entry}`, join(PACKAGE_ROOT, entry));
  }
  for (const name of fs.readdirSync(join(PACKAGE_ROOT, "node_modules"))) {
    if (name.startsWith(".") || excluded.includes(name)) continue;
    directory.link(`node_modules/${name}`, join(PACKAGE_ROOT, "node_modules", name));
  }
}
