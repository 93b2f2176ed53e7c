/** Compiles a document as the only shader of a project. */

import {
  type CompileOptions,
  type Diagnostic,
  diagnose,
  type Family,
  type FamilyCost,
  type FileResolver,
} from "shaderkiln/compiler";
import { getShaderFileName, type ShaderDocument } from "./document.ts";

interface CompileResult {
  readonly diagnostics: readonly Diagnostic[];
  /** Undefined if there is an error. */
  readonly family: Family | undefined;
  /** Also defined when the only error is `shader-cost-over-cap`. */
  readonly cost: FamilyCost | undefined;
}

const EMPTY_FILE_RESOLVER: FileResolver = {
  resolve: (path, _, kind) => ({
    message: `cannot open \`${path}\`: the editor has no file system`,
    hint:
      kind === "import" ? "inline the declarations" : 'use a built-in texture, such as `"white"`',
  }),
  read: () => "",
};

const UNLIMITED_COST_CAPS = { costCapUnits: Infinity, costCapFetches: Infinity };

function getCompileOptions(shaderDocument: ShaderDocument): CompileOptions {
  return {
    file: getShaderFileName(shaderDocument),
    files: EMPTY_FILE_RESOLVER,
    targets: [shaderDocument.target],
  };
}

export function compileDocument(shaderDocument: ShaderDocument): CompileResult {
  const options = getCompileOptions(shaderDocument);
  const { diagnostics, family } = diagnose(shaderDocument.code, options);
  const isOverCap = diagnostics.some(({ code }) => code === "shader-cost-over-cap");
  const uncappedFamily = isOverCap
    ? diagnose(shaderDocument.code, { ...options, ...UNLIMITED_COST_CAPS }).family
    : family;
  return { diagnostics, family, cost: uncappedFamily?.cost };
}
