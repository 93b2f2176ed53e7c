/**
 * Uniformity analysis for wrapped shaders. The device's analysis is disabled in emitted modules,
 * because it treats params as non-uniform. This pass replaces it, and treats `params`, `instance`,
 * `time` and `resolution` as uniform.
 */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { getPreludeDeclaration, isUserCode } from "../prelude/prelude.ts";
import { checkUniformity } from "../wgsl/analysis/uniformity.ts";
import type { FunctionDeclaration, WgslModule } from "../wgsl/ast.ts";
import type { StructMember, StructType } from "../wgsl/types.ts";
import * as messages from "./messages.ts";

/** A slot's layer count is stored in the material's param block, so it is uniform too. */
const LAYER_COUNT_ACCESSOR_PATTERN = /^tex_\w+_layers$/;

export function checkPixelUniformity(
  module: WgslModule,
  entries: readonly FunctionDeclaration[],
  report: DiagnosticCallback,
): void {
  checkUniformity(module, report, {
    entries,
    uniformMembers: getUniformMembers(),
    isForeign: (declaration) => !isUserCode(declaration),
    isUniform: (declaration) =>
      !isUserCode(declaration) && LAYER_COUNT_ACCESSOR_PATTERN.test(declaration.name.text),
    formatMessage: ({ callee }, defaultMessage) => ({
      ...defaultMessage,
      hint: messages.formatUniformityHint(callee.name),
    }),
  });
}

let cachedUniformMembers: ReadonlySet<StructMember> | undefined;

function getUniformMembers(): ReadonlySet<StructMember> {
  cachedUniformMembers ??= new Set(
    ["SurfaceInput", "ShadePoint", "ScreenInput"]
      .flatMap((name) => (getPreludeDeclaration(name).type as StructType).members)
      .filter(({ name }) => name === "time" || name === "resolution"),
  );
  return cachedUniformMembers;
}
