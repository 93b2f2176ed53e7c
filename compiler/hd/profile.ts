/** The checks and the record keys (`profile`, `frozen`) that `profile: "hd"` adds to a surface. */

import type { FamilyRecord } from "../../format/record.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { findInputDependencies } from "../surface/input-dependencies.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import type { EntryFunctions } from "../wrapped/entries.ts";
import { collectUsage } from "../wrapped/usage.ts";
import { reportDowngrades } from "./derivatives.ts";
import * as messages from "./messages.ts";

/** Attributes that can differ between coincident vertices, as on a hard edge or a UV seam. */
const SEAM_ATTRIBUTES = ["normal", "tangent", "uv", "uv1", "color", "vertexIndex"];

/** Inputs that a UV-space texture can represent. A bake holds every other input constant. */
const BAKED_INPUTS = ["uv", "uv1", "worldDdx", "worldDdy", "params", "textures"];

/** A bake has no vertex stage, so it uses the values from before `vertex()`. */
const UNBAKED_VERTEX_OUTPUTS = ["VertexOutput.uv", "VertexOutput.color"];

const ENVIRONMENT_FUNCTIONS = ["ambient_irradiance", "env_specular", "sun_shadow"];

export function checkHdProfile(
  entries: EntryFunctions,
  report: DiagnosticCallback,
): Pick<FamilyRecord, "profile" | "frozen"> {
  reportDowngrades(entries, report);
  const vertex = entries.get("vertex");
  if (vertex) checkSeamCracks(vertex, report);
  const vertexUsage = collectUsage(vertex ? [vertex] : []);
  const frozen = [
    ...findConstantBakeInputs(entries.get("surface") as FunctionDeclaration),
    ...UNBAKED_VERTEX_OUTPUTS.filter((name) => vertexUsage.has(name)),
  ];
  return { profile: "hd", ...(frozen.length > 0 && { frozen }) };
}

function checkSeamCracks(vertex: FunctionDeclaration, report: DiagnosticCallback): void {
  const fields = findInputDependencies(
    vertex,
    vertex.type.kind === "struct" ? "offset" : undefined,
  ).filter((input) => SEAM_ATTRIBUTES.includes(input));
  if (fields.length > 0) report(vertex.name, messages.vertexSeamCracks(fields));
}

function findConstantBakeInputs(surface: FunctionDeclaration): string[] {
  const usage = collectUsage([surface]);
  return [
    ...findInputDependencies(surface).filter((input) => !BAKED_INPUTS.includes(input)),
    ...ENVIRONMENT_FUNCTIONS.filter((name) => usage.has(name)),
  ];
}
