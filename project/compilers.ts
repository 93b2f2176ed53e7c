/** For each source kind, calls the compiler and converts the result to serializable data. */

import { compileShader } from "../compiler/compile-shader.ts";
import type { Code } from "../compiler/diagnostics/codes.ts";
import type { Diagnostic } from "../compiler/diagnostics/diagnostic.ts";
import type { Source } from "../compiler/diagnostics/source.ts";
import type { Family } from "../compiler/family.ts";
import { compileLighting } from "../compiler/lighting/compile-lighting.ts";
import { compileMaterial } from "../compiler/material/compile-material.ts";
import { compileModule, type ModuleVariant } from "../compiler/modules/compile-module.ts";
import type { ProjectOptions } from "../compiler/options.ts";
import { compileProgram } from "../compiler/program/compile-program.ts";
import { serializeFeature, serializeRecord } from "../compiler/record/store.ts";
import { compileScene } from "../compiler/scene/compile-scene.ts";
import type { SourceKind } from "../compiler/source-kinds.ts";
import { isStockName } from "../compiler/stock/names.ts";
import { getDrawRecords, type ShaderOutput, type SourceBuild } from "./build.ts";
import type { TrackingFileResolver } from "./file-resolver.ts";

export interface SourceCompileResult {
  readonly diagnostics: readonly Diagnostic[];
  readonly output: SourceBuild["output"];
  /** A shader's in-memory family, from which fallbacks are computed. */
  readonly family?: Family | undefined;
}

interface SourceCompiler {
  /** The diagnostic code for a file that cannot be read. */
  readonly code: Code;
  compile(
    source: Source,
    options: ProjectOptions & ModuleVariant,
    files: TrackingFileResolver,
  ): SourceCompileResult;
}

export const COMPILERS: Readonly<Record<SourceKind, SourceCompiler>> = {
  shader: {
    code: "shader-header-invalid",
    compile({ file, text }, options, files) {
      const { diagnostics, family } = compileShader(text, { ...options, file, files });
      return { diagnostics, output: family && toShaderOutput(family), family };
    },
  },
  material: {
    code: "material-invalid",
    compile({ file, text }, options, files) {
      const getFamilyRecord = (name: string) => getDrawRecords(files.uses.get(name))?.family;
      const { diagnostics, material } = compileMaterial(text, {
        ...options,
        file,
        files,
        family: getFamilyRecord,
        nextPass: (name) => getDrawRecords(files.uses.get(name)),
      });
      // A stock module is not referenced by path, so resolve it here to record it in `uses`.
      for (const name of [material?.shader, material?.surfaceBase])
        if (name && isStockName(name)) files.resolve(name, file, "shader");
      return { diagnostics, output: material };
    },
  },
  scene: {
    code: "build.scene-invalid",
    compile({ file, text }, options, files) {
      const getRecords = (name: string) => getDrawRecords(files.uses.get(name));
      const { diagnostics, scene } = compileScene(text, {
        ...options,
        file,
        files,
        getDrawRecords: getRecords,
      });
      return { diagnostics, output: scene };
    },
  },
  lighting: {
    code: "shader-compile-error",
    compile({ file, text }, options, files) {
      const { diagnostics, lighting } = compileLighting(text, { ...options, file, files });
      return { diagnostics, output: lighting && serializeFeature(lighting) };
    },
  },
  program: {
    code: "shader-compile-error",
    compile({ file, text }, _, files) {
      const { diagnostics, program } = compileProgram(text, { file, files });
      return { diagnostics, output: program && { record: serializeRecord(program) } };
    },
  },
  module: {
    code: "shader-compile-error",
    compile({ file, text }, options, files) {
      const { diagnostics, module } = compileModule(text, { ...options, file, files });
      return { diagnostics, output: module };
    },
  },
};

function toShaderOutput({
  record,
  cost,
  doc,
  params,
  instances,
  globals,
  textures,
}: Family): ShaderOutput {
  const members = [...params, ...instances, ...globals, ...textures].flatMap((member) =>
    member.doc ? [[member.name, member.doc] as const] : [],
  );
  return {
    record: serializeRecord(record),
    cost,
    comments: { file: doc, members },
    ...(globals.length > 0 && { globalLocations: globals.map(({ location }) => location) }),
  };
}
