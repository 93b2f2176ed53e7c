/** Generates the TypeScript type of the values that match a layout, for params and bindings. */

import type { ParamLayout } from "../../format/param-types.ts";
import type { NumericLayout, ValueLayout } from "../../format/value-layout.ts";

type VectorFormatter = (vector: NumericLayout) => string;

/** Member names are quoted, because not every WGSL identifier is a valid TypeScript identifier. */
export function formatValueType(layout: ValueLayout, formatVector: VectorFormatter): string {
  switch (layout.kind) {
    case "numeric":
      if (layout.columns > 1) return "ArrayLike<number>";
      if (layout.rows > 1) return formatVector(layout);
      return layout.scalar === "bool" ? "boolean" : "number";
    case "array":
      return `ArrayLike<${formatValueType(layout.element, formatVector)}>`;
    case "struct": {
      const members = layout.members.map(
        (member) =>
          `${JSON.stringify(member.name)}?: ${formatValueType(member.layout, formatVector)}`,
      );
      return `{ ${members.join("; ")} }`;
    }
  }
}

/** Names the types that `shaderkiln/runtime` exports. */
export function formatParamType(layout: ParamLayout): string {
  if (layout.kind === "array") return `shaderkiln.ParamArray<${formatParamType(layout.element)}>`;
  if (layout.columns > 1) return `shaderkiln.Mat${layout.columns}`;
  return formatValueType(layout, formatVectorAlias);
}

function formatVectorAlias({ rows, isColor }: NumericLayout): string {
  if (!isColor) return `shaderkiln.Vec${rows}`;
  return rows === 3 ? "shaderkiln.Color" : "shaderkiln.ColorAlpha";
}

export function formatVectorTuple({ rows, isColor }: NumericLayout): string {
  const tuple = `readonly [${Array(rows).fill("number").join(", ")}]`;
  return isColor ? `${tuple} | \`#\${string}\`` : tuple;
}
