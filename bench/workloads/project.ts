/** Generates a project on disk, with 10 materials per shader and one scene per 50 shaders. */

import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Random } from "../support/random.ts";
import { generateShaders } from "./shaders.ts";

const REPOSITORY_ROOT = fileURLToPath(new URL("../..", import.meta.url));
const SHADERS_PER_SCENE = 50;

export interface GeneratedProject {
  readonly root: string;
  /** Paths relative to `root`. */
  readonly shaders: readonly string[];
  readonly materials: readonly string[];
  readFile(name: string): string;
  /** Writes a file, creating its parent directories. */
  writeFile(name: string, text: string): void;
  /** Symlinks the built package and its dependencies `packageNames` into `node_modules`. */
  linkPackages(...packageNames: string[]): void;
  remove(): void;
}

export function writeProject(
  shaderCount: number,
  seed: number,
  materialsPerShader = 10,
): GeneratedProject {
  const root = mkdtempSync(join(tmpdir(), "shaderkiln-bench-"));
  const writeFile = (name: string, text: string): void => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  };
  const writeJson = (name: string, value: object): void =>
    writeFile(name, JSON.stringify(value, undefined, 2));
  writeJson("package.json", { private: true, type: "module" });
  writeJson("shaderkiln.config.json", { targets: ["desktop"] });

  const shaders: string[] = [];
  const materials: string[] = [];
  for (const { name, source, generateValues } of generateShaders(shaderCount, seed)) {
    const shader = `shaders/${name}.shader.wgsl`;
    writeFile(shader, source);
    shaders.push(shader);
    for (let index = 0; index < materialsPerShader; index++) {
      // Materials sort in a different order than their shaders, as in a real project.
      const material = `materials/coat${index}-${name}.material.json`;
      writeJson(material, { shader: `../${shader}`, params: generateValues() });
      materials.push(material);
    }
  }

  const random = new Random(seed);
  const materialsPerScene = SHADERS_PER_SCENE * materialsPerShader;
  for (let start = 0; start < materials.length; start += materialsPerScene) {
    const entries = materials.slice(start, start + materialsPerScene).map((material) => ({
      material: `../${material}`,
      position: [random.nextNumber(-50, 50), 0, random.nextNumber(-50, 50)],
    }));
    writeJson(`levels/level${start / materialsPerScene}.scene.json`, { materials: entries });
  }
  return {
    root,
    shaders,
    materials,
    readFile: (name) => readFileSync(join(root, name), "utf8"),
    writeFile,
    linkPackages: (...packageNames) => linkPackages(root, packageNames),
    remove: () => rmSync(root, { recursive: true }),
  };
}

function linkPackages(root: string, packageNames: readonly string[]): void {
  const linkPackage = (target: string, name: string): void =>
    symlinkSync(target, join(root, "node_modules", name), "junction");
  mkdirSync(join(root, "node_modules"));
  linkPackage(REPOSITORY_ROOT, "shaderkiln");
  for (const name of packageNames) linkPackage(join(REPOSITORY_ROOT, "node_modules", name), name);
}
