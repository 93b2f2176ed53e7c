/**
 * The constant `QUALITY`. It is an ordinary `const`, so a file that depends on it is checked once
 * per tier, and it can size an array or bound a loop.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { QUALITY_TIERS, type Quality } from "../../format/quality.ts";
import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import type { Source } from "../diagnostics/source.ts";
import { generateDeclaration } from "../prelude/prelude.ts";
import type { Declaration } from "../wgsl/ast.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";

export const QUALITY_NAME = "QUALITY";

const QUALITY_UNAVAILABLE: DiagnosticMessage = {
  message: `\`${QUALITY_NAME}\` is not defined in a lighting file, which has no quality tiers`,
  hint: "write one lighting file per tier, and pass the one for the runtime's `quality` to the renderer",
};

const declarationsByTier = new Map<Quality, Declaration>();
const dependentSources = new WeakSet<Source>();

/** Whether `source`, once checked, names `QUALITY` or a declaration of a file that depends on it. */
export function dependsOnQuality(source: Source): boolean {
  return dependentSources.has(source);
}

/** Adds `QUALITY` to the scope of `source`, unless `outer` has an import of that name. */
export function addQualityConstant(
  outer: CheckerEnvironment,
  source: Source,
  quality: Quality | undefined,
): CheckerEnvironment {
  if (!quality) {
    return {
      ...outer,
      explainUndefined: (name) =>
        name === QUALITY_NAME ? QUALITY_UNAVAILABLE : outer.explainUndefined?.(name),
    };
  }
  return {
    ...outer,
    lookup(name) {
      const declaration =
        outer.lookup(name) ?? (name === QUALITY_NAME ? declareQuality(quality) : undefined);
      if (declaration && dependsOnQuality(declaration.source)) dependentSources.add(source);
      return declaration;
    },
    listNames: () => [...outer.listNames(), QUALITY_NAME],
  };
}

function declareQuality(quality: Quality): Declaration {
  return getOrInsertComputed(declarationsByTier, quality, () => {
    const code = `const ${QUALITY_NAME}: i32 = ${QUALITY_TIERS.indexOf(quality)};`;
    const declaration = generateDeclaration(code);
    dependentSources.add(declaration.source);
    return declaration;
  });
}
