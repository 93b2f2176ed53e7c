/** Writes a shader and an optional material if both compile. Each file is replaced atomically. */

import { existsSync } from "node:fs";
import { compileShader } from "../../compiler/compile-shader.ts";
import { isError } from "../../compiler/diagnostics/collector.ts";
import type { Diagnostic } from "../../compiler/diagnostics/diagnostic.ts";
import type { Family } from "../../compiler/family.ts";
import { compileMaterial } from "../../compiler/material/compile-material.ts";
import type { FileResolver } from "../../compiler/options.ts";
import { getSourceKind, SOURCE_SUFFIXES } from "../../compiler/source-kinds.ts";
import { toSpecifier } from "../../project/file-system/path-strings.ts";
import { UserError } from "../../project/file-system/user-error.ts";
import { writeFileAtomically } from "../../project/file-system/write.ts";
import type { Project } from "../../project/project.ts";
import { findDependentErrors } from "./dependents.ts";
import { setJsonValue } from "./edit-json.ts";
import { resolveProjectPath, type ToolErrorResult } from "./open.ts";

interface WriteInput {
  readonly path: string;
  readonly source: string;
  readonly material?: { readonly path: string; readonly params?: object | undefined } | undefined;
  readonly dryRun?: boolean | undefined;
}

type ReportedFamilyKey =
  | "hash"
  | "cost"
  | "variants"
  | "params"
  | "instances"
  | "globals"
  | "textures"
  | "totalBytes"
  | "meta";

export interface WriteResult extends Pick<Family, ReportedFamilyKey> {
  readonly ok: true;
  /** The names of the written files. Empty in a dry run. */
  readonly written: readonly string[];
  readonly warnings: readonly Diagnostic[];
  /** The errors that the new text causes in other files. They do not prevent the write. */
  readonly dependentErrors: readonly Diagnostic[];
}

export function writeShader(project: Project, input: WriteInput): WriteResult | ToolErrorResult {
  const shaderPath = resolveOutputPath(project, input.path, "shader");
  const shader = project.toRelativeName(shaderPath);
  const files = project.createFileResolver();
  const compiled = compileShader(input.source, {
    ...project.getCompileOptions(shaderPath),
    file: shader,
    files,
  });
  const { family } = compiled;
  const diagnostics = [...project.diagnostics, ...compiled.diagnostics];
  const texts = new Map([[shaderPath, input.source]]);

  if (input.material) {
    const path = resolveOutputPath(project, input.material.path, "material");
    const text = createMaterialText(project, path, shaderPath, input.material.params);
    // The shader is not on disk yet, so resolve the material's `shader` key to it directly.
    const filesWithShader: FileResolver = {
      resolve: (specifier, from, kind) =>
        kind === "shader" ? shader : files.resolve(specifier, from, kind),
      read: (file) => files.read(file),
    };
    const options = {
      file: project.toRelativeName(path),
      files: filesWithShader,
      family: () => family?.record,
    };
    diagnostics.push(...compileMaterial(text, options).diagnostics);
    texts.set(path, text);
  }
  if (!family || diagnostics.some(isError)) return { ok: false, diagnostics };

  const dependentErrors = findDependentErrors(project, texts);
  if (input.dryRun) texts.clear();
  for (const [path, text] of texts) writeFileAtomically(path, text);
  const { hash, cost, variants, params, instances, globals, textures, totalBytes, meta } = family;
  const written = Array.from(texts.keys(), (path) => project.toRelativeName(path));
  const familyInfo = {
    hash,
    cost,
    variants,
    params,
    instances,
    globals,
    textures,
    totalBytes,
    meta,
  };
  return { ok: true, written, ...familyInfo, warnings: diagnostics, dependentErrors };
}

function resolveOutputPath(project: Project, path: string, kind: "shader" | "material"): string {
  const realPath = resolveProjectPath(project, path);
  if (getSourceKind(realPath) !== kind)
    throw new UserError(`\`${path}\` must end in \`${SOURCE_SUFFIXES[kind]}\``);
  if (project.toRelativeName(realPath).split("/").includes("node_modules")) {
    throw new UserError(`\`${path}\` belongs to an installed package`);
  }
  if (!project.isSource(realPath)) {
    throw new UserError(
      `\`${path}\` is not a source: \`include\` or \`exclude\` in the config omits it, or it is another tool's file`,
    );
  }
  return realPath;
}

/** Preserves the comments, other keys and other params of an existing material file. */
function createMaterialText(
  project: Project,
  path: string,
  shader: string,
  params: object = {},
): string {
  const existing = existsSync(path)
    ? project.fileSystem.readText(path)
    : { text: "{}\n", error: undefined };
  if (existing.error)
    throw new UserError(`${project.toRelativeName(path)} ${existing.error.message}`);

  const edits = [
    [["shader"], toSpecifier(shader, path)] as const,
    ...Object.entries(params).map(([name, value]) => [["params", name], value] as const),
  ];
  try {
    return edits.reduce((text, [keys, value]) => setJsonValue(text, keys, value), existing.text);
  } catch {
    throw new UserError(
      `cannot update ${project.toRelativeName(path)}: its root and \`params\` must be JSON objects`,
    );
  }
}
