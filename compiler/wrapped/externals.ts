/** `params`, `instance` and `globals`, which the checker treats as three structs. */

import { getParamLayout, type ParamLayout } from "../../format/param-types.ts";
import type { ParamInfo, ShaderHeader } from "../header/header.ts";
import { generateDeclaration } from "../prelude/prelude.ts";
import type { ExternalDeclaration } from "../wgsl/ast.ts";

export function getExternalFields(
  name: string,
  header: Pick<ShaderHeader, "params" | "instances" | "globals">,
): readonly ParamInfo[] {
  if (name === "params") return header.params;
  if (name === "globals") return header.globals;
  return name === "instance" ? header.instances : [];
}

export function declareExternal(name: string, fields: readonly ParamInfo[]): ExternalDeclaration {
  const members = fields.map(
    (field) => `${field.name}:${formatWgslType(getParamLayout(field.type))}`,
  );
  const struct = generateDeclaration(`struct ${name}{${members.join()}}`);
  const { source, start, end, type } = struct;
  const fieldRanges = new Map(
    fields.flatMap(({ name, min, max }) =>
      min === undefined || max === undefined ? [] : [[name, [min, max]] as const],
    ),
  );
  return {
    kind: "external",
    source,
    start,
    end,
    name: struct.name,
    attributes: [],
    type,
    fieldRanges,
  };
}

export function formatWgslType(layout: ParamLayout): string {
  if (layout.kind === "array") return `array<${formatWgslType(layout.element)},${layout.count}>`;
  const { scalar, rows, columns } = layout;
  if (columns > 1) return `mat${columns}x${rows}f`;
  return rows === 1 ? scalar : `vec${rows}${scalar.charAt(0)}`;
}
