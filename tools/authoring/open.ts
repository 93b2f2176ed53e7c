/** Resolves and loads the input files of a tool. */

import { resolve } from "node:path";
import { isError } from "../../compiler/diagnostics/collector.ts";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import type { Family } from "../../compiler/family.ts";
import {
  collectDiagnostics,
  getDrawRecords,
  getNextPassBuild,
  getShaderBuild,
  getSurfaceBaseBuild,
  type SourceBuild,
} from "../../project/build.ts";
import { isInside } from "../../project/file-system/path-strings.ts";
import { UserError } from "../../project/file-system/user-error.ts";
import type { Project } from "../../project/project.ts";
import type { LoadedMaterial } from "../preview/material.ts";

/** The result of a tool whose input files have errors. */
export interface ToolErrorResult {
  readonly ok: false;
  readonly diagnostics: readonly Diagnostic[];
}

/** Resolves `path` against the project root to a real path. Throws if that is outside the root. */
export function resolveProjectPath(project: Project, path: string): string {
  const realPath = project.fileSystem.directories.getRealPath(
    resolve(project.root, path.replaceAll("\\", "/")),
  );
  if (!isInside(project.root, realPath)) throw new UserError(`\`${path}\` is outside the project`);
  return realPath;
}

export function loadMaterial(
  project: Project,
  path: string,
): (LoadedMaterial & { readonly ok: true }) | ToolErrorResult {
  const build = project.check(resolveProjectPath(project, path));
  if (build.kind !== "shader" && build.kind !== "material") {
    throw new UserError(`\`${path}\` is neither a shader nor a material`);
  }
  const diagnostics = [...project.diagnostics, ...collectDiagnostics([build])];
  if (!build.output || diagnostics.some(isError)) return { ok: false, diagnostics };
  return { ok: true, ...toLoadedMaterial(project, build) };
}

/** `build` is a shader or a material without errors. */
function toLoadedMaterial(project: Project, build: SourceBuild): LoadedMaterial {
  const shader = getShaderBuild(build) as SourceBuild;
  const family = project.getFamily(shader) as Family;
  const shaderPath = project.toAbsolutePath(shader.name);
  const material = getDrawRecords(build)?.material ?? { name: family.record.name };
  const surfaceBase = getSurfaceBaseBuild(build);
  const nextPass = getNextPassBuild(build);
  return {
    project,
    shaderPath,
    family,
    material,
    surfaceBase: surfaceBase && project.getFamily(surfaceBase),
    nextPass: nextPass && toLoadedMaterial(project, nextPass),
  };
}
