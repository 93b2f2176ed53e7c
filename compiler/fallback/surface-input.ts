/** The argument that `surface()` is traced with: the sample quad, as `vertex()` changes it. */

import type { FunctionDeclaration, Parameter } from "../wgsl/ast.ts";
import type { StructType } from "../wgsl/types.ts";
import type { EntryFunctions } from "../wrapped/entries.ts";
import type { TraceEnvironment } from "./call-frame.ts";
import { readComponent } from "./composites.ts";
import type { TracedScalar, TracedValue } from "./graph.ts";
import { createSurfaceInput } from "./sample-quad.ts";
import { traceFunction } from "./trace.ts";

type Fields = Readonly<Record<string, TracedValue>>;

/** The members of `VertexOutput` that replace those of `SurfaceInput`. */
const FORWARDED_MEMBERS = ["uv", "color"];

/** Evaluates `vertex()` at the pixel, and stores its varyings in `environment.optionalMembers`. */
export function traceSurfaceInput(
  entries: EntryFunctions,
  [u = 0, v = 0]: readonly TracedScalar[],
  environment: TraceEnvironment,
): TracedValue {
  const { optionalMembers } = environment;
  const fields: Record<string, TracedValue> = { ...createSurfaceInput(u, v) };
  const vertex = entries.get("vertex");
  optionalMembers.set("SurfaceOutput.transmissionColor", [1, 1, 1]);
  if (vertex?.type.kind === "struct") {
    for (const [name, value] of Object.entries(fields))
      optionalMembers.set(`VertexInput.${name}`, value);
    const input = createArgument(vertex, {
      ...fields,
      worldOrigin: [0, 0, 0],
      cameraPos: [0, 0, 1],
    });
    const output = traceFunction(vertex, [input], environment);
    for (const [index, { name }] of vertex.type.members.entries()) {
      if (FORWARDED_MEMBERS.includes(name))
        fields[name] = readComponent(output, vertex.type, index);
    }
    for (const [key, value] of optionalMembers)
      optionalMembers.set(key.replace("VertexOutput.", "SurfaceInput."), value);
  }
  return createArgument(entries.get("surface") as FunctionDeclaration, fields);
}

function createArgument({ parameters }: FunctionDeclaration, fields: Fields): TracedValue {
  return ((parameters[0] as Parameter).type as StructType).members.map(
    ({ name }) => fields[name] ?? 0,
  );
}
