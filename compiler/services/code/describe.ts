/** Creates the `SymbolInfo` of a user, prelude or header-generated declaration. */

import { QUALITY_TIERS } from "../../../format/quality.ts";
import { PRELUDE_ENTRIES } from "../../../prelude/generated/declarations.ts";
import { estimateFunctionCost } from "../../cost/estimate.ts";
import { ignoreDiagnostic } from "../../diagnostics/collector.ts";
import { getSpanText } from "../../diagnostics/source.ts";
import { FRAME_VALUES } from "../../prelude/frame-values.ts";
import { isInPrelude, isUserCode } from "../../prelude/prelude.ts";
import { checkLoops } from "../../sandbox/loops.ts";
import { dependsOnQuality, QUALITY_NAME } from "../../sandbox/quality.ts";
import type {
  Declaration,
  FunctionDeclaration,
  MemberDeclaration,
  VariableDeclaration,
} from "../../wgsl/ast.ts";
import { formatType, INVALID, type Type } from "../../wgsl/types.ts";
import { parseAccessorName } from "../../wrapped/accessors.ts";
import { joinParagraphs, type SymbolInfo } from "../cursor-context.ts";
import { describeHeaderSymbol } from "../header/symbols.ts";
import { getDocComment } from "./comments.ts";
import type { ModuleOutline } from "./outline.ts";

type DescribableDeclaration = Declaration | MemberDeclaration;

const PRELUDE_DOCS = new Map([
  ...PRELUDE_ENTRIES.map(({ name, doc }) => [name, doc] as const),
  ...Array.from(FRAME_VALUES, ([name, { doc }]) => [name, doc] as const),
]);

const EXTERNAL_DOCS = new Map([
  [
    QUALITY_NAME,
    "The runtime's quality tier: 0 low, 1 medium, 2 high. The shader is compiled for each.",
  ],
  ["params", "The material's values for the header's `param` lines."],
  ["instance", "The entity's values for the header's `instance` lines."],
  ["globals", "The values that `setGlobals()` sets for the header's `global` lines."],
]);

const ACCESSOR_DOCS = new Map([
  ["", "A filtered sample. Not in `vertex()`, nor under a branch that varies by pixel."],
  ["_lod", "A sample at one mip level."],
  ["_grad", "A sample with the given gradients."],
  ["_load", "One exact texel, clamped to the edge."],
  ["_size", "The size of level 0, in texels."],
  ["_layers", "The material's number of layers."],
]);

export function describeDeclaration(
  declaration: DescribableDeclaration,
  outline: ModuleOutline,
): SymbolInfo {
  const { doc, definitionSpan } = getDocAndDefinition(declaration, outline);
  const cost = declaration.kind === "function" && describeCost(declaration, outline);
  return { ...describeSignature(declaration), doc: joinParagraphs(doc, cost), definitionSpan };
}

/** Returns `undefined` for a type that could not be resolved because of an error. */
function formatValidType(type: Type): string | undefined {
  return type === INVALID ? undefined : formatType(type);
}

function describeSignature(
  declaration: DescribableDeclaration,
): Pick<SymbolInfo, "kind" | "signature" | "detail"> {
  const { name, type } = declaration;
  const detail = formatValidType(type);
  switch (declaration.kind) {
    case "function": {
      const functionType = formatFunctionSignature(declaration);
      return {
        kind: "function",
        signature: `fn ${name.text}${functionType}`,
        detail: functionType,
      };
    }
    case "struct":
      return {
        kind: "type",
        signature: `struct ${name.text}${formatMembers(type)}`,
        detail: "struct",
      };
    case "external":
      return { kind: "variable", signature: name.text + formatMembers(type) };
    case "alias":
      return { kind: "type", signature: getSpanText(declaration), detail };
    case "parameter":
      return { kind: "variable", signature: getSpanText(declaration), detail };
    case "struct-member":
      return { kind: "field", signature: getSpanText(declaration), detail };
    default: {
      const kind = declaration.kind === "const" ? "constant" : "variable";
      return { kind, signature: formatVariable(declaration), detail };
    }
  }
}

function formatFunctionSignature({ parameters, returnAnnotation }: FunctionDeclaration): string {
  const result = returnAnnotation ? ` -> ${getSpanText(returnAnnotation)}` : "";
  return `(${parameters.map(getSpanText).join(", ")})${result}`;
}

function formatMembers(type: Type): string {
  if (type.kind !== "struct") return "";
  const members = type.members.map((member) => `  ${member.name}: ${formatType(member.type)},\n`);
  return ` {\n${members.join("")}}`;
}

function formatVariable({
  source,
  start,
  kind,
  name,
  type,
  initializer,
}: VariableDeclaration): string {
  const isFixed = kind === "const" && type.kind === "scalar" && !dependsOnQuality(source);
  const value = isFixed ? initializer?.value : undefined;
  const displayValue =
    typeof value === "number" && !Number.isInteger(value) ? +value.toPrecision(7) : value;
  return (
    source.text.slice(start, name.end) +
    (type === INVALID ? "" : `: ${formatType(type)}`) +
    (displayValue === undefined ? "" : ` = ${displayValue}`)
  );
}

function getDocAndDefinition(
  declaration: DescribableDeclaration,
  { dialect }: ModuleOutline,
): Partial<SymbolInfo> {
  const { kind, name } = declaration;
  if (isUserCode(declaration)) return { doc: getDocComment(declaration), definitionSpan: name };
  if (kind === "struct-member") return { doc: getDocComment(declaration) };
  if (isInPrelude(declaration)) return { doc: PRELUDE_DOCS.get(name.text) };

  const { parsedHeader } = dialect;
  const parsed = parsedHeader && parseAccessorName(name.text, parsedHeader.header);
  if (!parsed) return { doc: EXTERNAL_DOCS.get(name.text) };
  const slot = describeHeaderSymbol(parsedHeader, parsed.slot.name);
  return {
    doc: joinParagraphs(ACCESSOR_DOCS.get(parsed.accessor.suffix), slot?.doc),
    definitionSpan: slot?.definitionSpan,
  };
}

function describeCost(
  declaration: FunctionDeclaration,
  outline: ModuleOutline,
): string | undefined {
  if (isUserCode(declaration) && !outline.canEstimateCost) return undefined;
  const tierCosts = dependsOnQuality(declaration.source) && formatTierCosts(declaration, outline);
  return `Cost: ${tierCosts || formatCost(declaration)}.`;
}

/** Returns undefined unless the function's cost differs between tiers. */
function formatTierCosts(
  { source, start }: FunctionDeclaration,
  outline: ModuleOutline,
): string | undefined {
  const name = [...outline.environment.listNames()].find((candidate) => {
    const declaration = outline.environment.lookup(candidate);
    return declaration?.source === source && declaration.start === start;
  });
  const costs = QUALITY_TIERS.map((quality) => {
    const { environment, canEstimateCost } = outline.getTierOutline(quality);
    const declaration = name && canEstimateCost ? environment.lookup(name) : undefined;
    return declaration?.kind === "function" ? formatCost(declaration) : "unknown";
  });
  if (new Set(costs).size === 1) return undefined;
  return costs.map((cost, index) => `${cost} at ${QUALITY_TIERS[index]} quality`).join("; ");
}

function formatCost(declaration: FunctionDeclaration): string {
  checkLoops([declaration], () => false, ignoreDiagnostic);
  const { units, fetches } = estimateFunctionCost(declaration);
  const fetchSuffix = fetches > 0 ? `, with ${fetches} ${fetches === 1 ? "fetch" : "fetches"}` : "";
  return `${units === 0 ? "none" : `up to ${units} ${units === 1 ? "unit" : "units"}`}${fetchSuffix}`;
}
