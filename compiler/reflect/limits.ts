/** WebGPU's default binding and workgroup limits, which a device checks on pipeline creation. */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Attribute, FunctionDeclaration, VariableDeclaration } from "../wgsl/ast.ts";
import { findAttribute } from "../wgsl/check/attributes.ts";
import type { ResourceBinding } from "../wgsl/check/resources.ts";
import { getTypeSize, roundUp } from "../wgsl/layout.ts";
import * as messages from "./messages.ts";
import { findUsedGlobals, type StageEntryPoints } from "./stages.ts";

/** Per shader stage. */
const MAX_BINDINGS_PER_STAGE = {
  "uniform buffers": 12,
  "storage buffers": 8,
  textures: 16,
  "storage textures": 4,
  samplers: 16,
};

type BindingKind = keyof typeof MAX_BINDINGS_PER_STAGE;

/** The maximum number of bindings of each kind that a view reserves, visible to all stages. */
export type ReservedBindingCounts = Partial<Record<BindingKind, number>>;

const MAX_INVOCATIONS = 256;
const MAX_WORKGROUP_SIZE_Z = 64;
const MAX_WORKGROUP_BYTES = 16_384;

/** `optionalBuffer` describes one more storage buffer that the view binds for this module. */
export function checkResourceCounts(
  userBindings: readonly ResourceBinding[],
  reserved: ReservedBindingCounts,
  stages: StageEntryPoints,
  report: DiagnosticCallback,
  optionalBuffer?: string,
): void {
  for (const kind of Object.keys(MAX_BINDINGS_PER_STAGE) as BindingKind[]) {
    const extraBuffer = kind === "storage buffers" ? optionalBuffer : undefined;
    const limit = MAX_BINDINGS_PER_STAGE[kind] - (reserved[kind] ?? 0) - (extraBuffer ? 1 : 0);
    const used = listUsedByStage(userBindings, kind, stages).find(({ length }) => length > limit);
    if (!used) continue;
    const scope = extraBuffer ? `, in a shader that also reads ${extraBuffer},` : "";
    const quantity = `the number of user-declared ${kind} in one stage${scope}`;
    const firstOverLimit = used[limit] as VariableDeclaration;
    report(firstOverLimit.name, messages.limitExceeded(quantity, used.length, limit));
  }
}

/** Whether a stage uses so many storage buffers that the view cannot bind one of its own. */
export function usesAllStorageBuffers(
  userBindings: readonly ResourceBinding[],
  stages: StageEntryPoints,
): boolean {
  return listUsedByStage(userBindings, "storage buffers", stages).some(
    ({ length }) => length >= MAX_BINDINGS_PER_STAGE["storage buffers"],
  );
}

function listUsedByStage(
  bindings: readonly ResourceBinding[],
  kind: BindingKind,
  stages: StageEntryPoints,
): VariableDeclaration[][] {
  const variables = bindings
    .map(({ variable }) => variable)
    .filter((variable) => getBindingKind(variable) === kind);
  if (variables.length === 0) return [];
  return Object.values(stages)
    .map(findUsedGlobals)
    .map((globals) => variables.filter((variable) => globals.has(variable)));
}

function getBindingKind({ type, view }: VariableDeclaration): BindingKind {
  if (type.kind === "sampler") return "samplers";
  if (type.kind === "texture") return type.family === "storage" ? "storage textures" : "textures";
  return view?.space === "uniform" ? "uniform buffers" : "storage buffers";
}

/** Overrides must already be resolved: no size in `entry` may depend on an `override`. */
export function checkWorkgroup(entry: FunctionDeclaration, report: DiagnosticCallback): void {
  const size = findAttribute(entry.attributes, "workgroup_size") as Attribute;
  const [x = 1, y = 1, z = 1] = size.args.map(({ value }) => Number(value));
  if (x * y * z > MAX_INVOCATIONS) {
    report(
      size,
      messages.limitExceeded("the workgroup invocation count", x * y * z, MAX_INVOCATIONS),
    );
  } else if (z > MAX_WORKGROUP_SIZE_Z) {
    report(size, messages.limitExceeded("the workgroup size in Z", z, MAX_WORKGROUP_SIZE_Z));
  }

  let bytes = 0;
  for (const { name, type, view } of findUsedGlobals(entry)) {
    if (view?.space === "workgroup") bytes += roundUp(getTypeSize(type), 16);
    if (bytes > MAX_WORKGROUP_BYTES) {
      const quantity = `the workgroup memory size in bytes, including \`${name.text}\`,`;
      report(name, messages.limitExceeded(quantity, bytes, MAX_WORKGROUP_BYTES));
      return;
    }
  }
}
