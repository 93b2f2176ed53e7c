/**
 * The result of building one source file. A *path* is absolute, in the platform's format. A *name*
 * is relative to the project root, with forward slashes, so it is machine-independent. Diagnostics
 * and records use names, also for textures. `Project.toAbsolutePath` converts a name to a path.
 */

import type { Diagnostic, SourceLocation } from "../compiler/diagnostics/diagnostic.ts";
import type { FamilyCost } from "../compiler/family.ts";
import type { CompiledMaterial } from "../compiler/material/compile-material.ts";
import type { StoredRecord, WithStoredCode } from "../compiler/record/store.ts";
import type { CompiledScene } from "../compiler/scene/compile-scene.ts";
import type { StoredFeature } from "../format/chunk.ts";
import { isModule, type ModuleRecord } from "../format/module.ts";
import type { MaterialRecord } from "../format/record.ts";
import { applySurfaceBase } from "../format/surface-base.ts";
import type { WgslModuleRecord } from "../format/wgsl-module.ts";

export interface ShaderOutput {
  readonly record: StoredRecord;
  readonly cost: FamilyCost;
  /** Where each of `record.globals` is declared. */
  readonly globalLocations?: readonly SourceLocation[];
  /** The header's comments, for type files. */
  readonly comments: {
    readonly file: string | undefined;
    readonly members: readonly (readonly [name: string, comment: string])[];
  };
}

export type MaterialOutput = CompiledMaterial;
export type SceneOutput = CompiledScene;

interface BuildResult<Kind, Output> {
  readonly kind: Kind;
  readonly name: string;
  /** Absent if this file or one of its dependencies has an error. */
  readonly output?: Output;
  /** Covers this file and the WGSL that it imports. `collectDiagnostics` adds those of `uses`. */
  readonly diagnostics: readonly Diagnostic[];
  /** A material's shader, `nextPass` and surface base, or a scene's materials and shaders. */
  readonly uses: readonly SourceBuild[];
  /** This file's path and the paths that it references, whether or not they exist. */
  readonly dependencies: readonly string[];
}

export type ShaderBuild = BuildResult<"shader", ShaderOutput>;
type MaterialBuild = BuildResult<"material", MaterialOutput>;
export type SceneBuild = BuildResult<"scene", SceneOutput>;
type LightingBuild = BuildResult<"lighting", StoredFeature>;
type ProgramBuild = BuildResult<"program", { readonly record: WithStoredCode<ModuleRecord> }>;
type WgslModuleBuild = BuildResult<"module", WgslModuleRecord>;
export type SourceBuild =
  WgslModuleBuild | ShaderBuild | MaterialBuild | SceneBuild | LightingBuild | ProgramBuild;

/** Returns the record of a program, raw material or pass, or `undefined` if it has an error. */
export function getModuleRecord({
  kind,
  output,
}: SourceBuild): WithStoredCode<ModuleRecord> | undefined {
  const record = kind === "shader" || kind === "program" ? output?.record : undefined;
  return record && isModule(record) ? record : undefined;
}

/** Returns `build` if it is a shader, or else the shader of the material `build`. */
export function getShaderBuild(build: SourceBuild): ShaderBuild | undefined {
  return [build, ...build.uses].find((candidate) => candidate.kind === "shader");
}

/** Returns the stock module that `surface_base()` runs in the material `build`. */
export function getSurfaceBaseBuild({ kind, uses }: SourceBuild): ShaderBuild | undefined {
  return kind === "material" ? uses.filter((used) => used.kind === "shader")[1] : undefined;
}

/** Returns the material `build`, followed by its `nextPass` chain. */
export function listPassBuilds(build: SourceBuild): SourceBuild[] {
  const nextPass = getNextPassBuild(build);
  return [build, ...(nextPass ? listPassBuilds(nextPass) : [])];
}

export function getNextPassBuild({ kind, uses }: SourceBuild): SourceBuild | undefined {
  return kind === "material" ? uses.find((used) => used.kind === "material") : undefined;
}

export interface DrawRecords {
  readonly family: StoredRecord;
  readonly material?: MaterialRecord;
  readonly nextPass?: DrawRecords | undefined;
}

/**
 * Returns the family and material records of a shader or material, or `undefined` on error. A
 * material's family includes the declarations of its surface base.
 */
export function getDrawRecords(build: SourceBuild | undefined): DrawRecords | undefined {
  if (build?.kind === "shader") return build.output && { family: build.output.record };
  if (build?.kind !== "material" || !build.output) return undefined;
  const family = getDrawRecords(getShaderBuild(build))?.family;
  const nextPass = getDrawRecords(getNextPassBuild(build));
  const base = getSurfaceBaseBuild(build)?.output?.record;
  const material = build.output.record;
  return family && { family: applySurfaceBase(family, base), material, nextPass };
}

/** Returns `builds` and their transitive `uses`, deduplicated, with dependencies first. */
export function collectBuilds(builds: readonly SourceBuild[]): SourceBuild[] {
  const visited = new Set<SourceBuild>();
  const visitBuild = (build: SourceBuild): void => {
    if (visited.has(build)) return;
    build.uses.forEach(visitBuild);
    visited.add(build);
  };
  builds.forEach(visitBuild);
  return [...visited];
}

/** Deduplicates diagnostics, because materials share shaders, and shaders share imports. */
export function collectDiagnostics(builds: readonly SourceBuild[]): Diagnostic[] {
  const diagnostics = collectBuilds(builds).flatMap((build) => build.diagnostics);
  return [...new Map(diagnostics.map((entry) => [JSON.stringify(entry), entry])).values()];
}

/** Returns every path whose modification, creation or removal can change `build`. */
export function collectDependencies(build: SourceBuild): string[] {
  return [...new Set(collectBuilds([build]).flatMap(({ dependencies }) => dependencies))];
}
