/** Decides from their uses which samplers may filter, and which textures must be filterable. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { getCallee, sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type {
  CallExpression,
  Expression,
  FunctionDeclaration,
  Identifier,
  VariableDeclaration,
} from "../wgsl/ast.ts";
import { F32, SAMPLER } from "../wgsl/types.ts";
import { walkAst } from "../wgsl/walk.ts";
import type { StageEntryPoints } from "./stages.ts";

/** Maps each sampler variable, and each parameter it is passed through, to one such use. */
type NonFilteringUses = Map<Identifier["target"], Identifier>;

/** A texture and a sampler that one call uses together. Each is a variable or a parameter. */
type SampledPair = readonly [texture: Identifier["target"], sampler: Identifier["target"]];

/** Finds samplers used with a depth or integer texture. WebGPU requires them not to filter. */
export function findNonFilteringSamplers(
  stages: StageEntryPoints | readonly FunctionDeclaration[],
): NonFilteringUses {
  const uses: NonFilteringUses = new Map();
  for (const call of sortCalleesFirst(Object.values(stages)).flatMap(({ calls }) => calls)) {
    for (const sampler of findNonFilteringArguments(call, uses)) {
      walkAst(sampler, (node) => {
        if (node.kind === "identifier") uses.set(resolveHandle(node), node);
      });
    }
  }
  return uses;
}

/** Returns a test for a filtering sampler, and for a texture that is used with one. */
export function findFilteredResources(
  entryPoints: readonly FunctionDeclaration[],
): (variable: VariableDeclaration) => boolean {
  const nonFiltering = findNonFilteringSamplers(entryPoints);
  const pairsByFunction = new Map<FunctionDeclaration, SampledPair[]>();
  for (const declaration of sortCalleesFirst(entryPoints)) {
    const samplersByTexture = new Map<Identifier["target"], Set<Identifier["target"]>>();
    for (const call of declaration.calls) {
      for (const [texture, sampler] of listSampledPairs(call, pairsByFunction))
        getOrInsertComputed(samplersByTexture, texture, () => new Set()).add(sampler);
    }
    const pairs = [...samplersByTexture].flatMap(([texture, samplers]) =>
      Array.from(samplers, (sampler): SampledPair => [texture, sampler]),
    );
    pairsByFunction.set(declaration, pairs);
  }
  const filteredTextures = new Set(
    entryPoints
      .flatMap((entryPoint) => pairsByFunction.get(entryPoint) ?? [])
      .flatMap(([texture, sampler]) => (nonFiltering.has(sampler) ? [] : [texture])),
  );
  return (variable) =>
    variable.type === SAMPLER ? !nonFiltering.has(variable) : filteredTextures.has(variable);
}

/** Returns the variable or parameter that a texture or a sampler comes from, through any `let`s. */
function resolveHandle({ target }: Identifier): Identifier["target"] {
  while (target?.kind === "let") target = (target.initializer as Identifier).target;
  return target;
}

/** An argument that is a texture or a sampler is always an identifier. */
function listSampledPairs(
  call: CallExpression,
  pairsByFunction: ReadonlyMap<FunctionDeclaration, readonly SampledPair[]>,
): SampledPair[] {
  const args = call.args as readonly Identifier[];
  const callee = getCallee(call);
  if (callee) {
    const resolveParameter = (target: Identifier["target"]): Identifier["target"] =>
      target?.kind === "parameter"
        ? resolveHandle(args[callee.parameters.indexOf(target)] as Identifier)
        : target;
    return (pairsByFunction.get(callee) ?? []).map(([texture, sampler]) => [
      resolveParameter(texture),
      resolveParameter(sampler),
    ]);
  }
  const sampler = args.find(({ type }) => type === SAMPLER);
  const texture = sampler && args.find(({ type }) => type.kind === "texture");
  return texture ? [[resolveHandle(texture), resolveHandle(sampler)]] : [];
}

function findNonFilteringArguments(
  call: CallExpression,
  uses: NonFilteringUses,
): readonly Expression[] {
  const callee = getCallee(call);
  if (callee) return call.args.filter((_, index) => uses.has(callee.parameters[index]));
  const isUnfilterable = call.args.some(
    ({ type }) => type.kind === "texture" && (type.family === "depth" || type.element !== F32),
  );
  return isUnfilterable ? call.args.filter(({ type }) => type === SAMPLER) : [];
}
