/** Validates a `ProgramDescription`, and derives the state that keys its pipeline. */

import { formatMessage } from "../../format/messages.ts";
import { isRendererSupported } from "../../format/module.ts";
import {
  PROGRAM_BLEND_MODES,
  RENDER_QUEUES,
  type RenderState,
  toFixedFunctionState,
} from "../../format/render-state.ts";
import type { ModuleSource, ProgramSource } from "../../runtime/bindings/types.ts";
import type { RenderPipelineState } from "../../runtime/index.ts";
import { HDR_FORMAT, type RenderTargets } from "../view/targets.ts";
import type { ProgramDescription } from "./types.ts";

const DESCRIPTION_KEYS = ["shader", "fragment", "draw", "queue", "variant", "bindings"];
const DRAW_KEYS = [
  "cull",
  "blend",
  "depthWrite",
  "depthCompare",
  "constants",
  "bounds",
  "skinning",
];
const CULL_MODES = ["back", "front", "none"];

/** Throws unless `source` is a compiled module of one of `kinds` that supports `renderer`. */
export function checkSource(
  source: unknown,
  kinds: readonly string[],
  expected: string,
  renderer = "standard",
): void {
  if (typeof source === "string") {
    throw new TypeError(
      formatMessage`WGSL is compiled at build time, so a string is not accepted: pass ${expected}.`,
    );
  }
  const { record } = Object(source) as Partial<ModuleSource<string, unknown>>;
  if (!kinds.includes(record?.kind as string))
    throw new TypeError(formatMessage`The shader must be ${expected}.`);
  if (!isRendererSupported(record!, renderer)) {
    throw new TypeError(
      formatMessage`"${record!.name}" does not list \`${renderer}\` among its \`renderers\`.`,
    );
  }
}

/** Returns the shader of `description`. Throws if the description is invalid. */
export function checkDescription(description: ProgramDescription<object>): ProgramSource<object> {
  if (Object(description) !== description || "then" in description) {
    throw new TypeError(
      formatMessage`A program must return its description synchronously, as an object.`,
    );
  }
  const { draw = {}, queue = "opaque" } = description;
  checkAllowedValues("key", Object.keys(description), DESCRIPTION_KEYS);
  checkAllowedValues("draw state", Object.keys(draw), DRAW_KEYS);
  checkAllowedValues("cull mode", [draw.cull ?? "back"], CULL_MODES);
  checkAllowedValues("queue", [queue], RENDER_QUEUES);
  if (typeof draw.blend === "string")
    checkAllowedValues("blend", [draw.blend], Object.keys(PROGRAM_BLEND_MODES));
  const source = "shader" in description ? description.shader : description.fragment;
  const expected = formatMessage`the import of a *.program.wgsl file, or a template with the \`wgsl\` tag`;
  checkSource(source, ["program", "raw"], expected);
  return source;
}

function checkAllowedValues(
  label: string,
  values: readonly string[],
  allowedValues: readonly string[],
): void {
  const unknown = values.find((value) => !allowedValues.includes(value));
  if (unknown === undefined) return;
  throw new TypeError(
    formatMessage`Unknown program ${label} "${unknown}". Expected one of: ${allowedValues.join(", ")}.`,
  );
}

/**
 * Together with the WGSL, the result is the pipeline's cache key. Defaults are filled in and
 * constants are sorted, so that equivalent descriptions share a pipeline.
 */
export function createProgramPipelineState(
  { variant = "" }: ProgramDescription<object>,
  renderState: RenderState,
  vertex: Pick<GPUVertexState, "buffers" | "entryPoint" | "constants">,
  { depthFormat, sampleCount }: RenderTargets,
): RenderPipelineState {
  const constants = Object.fromEntries(Object.entries(vertex.constants ?? {}).sort());
  const { targets, ...fixedFunctionState } = toFixedFunctionState(renderState, {
    targets: [{ format: HDR_FORMAT }],
    depthStencil: { format: depthFormat, depthWriteEnabled: true },
    sampleCount,
  });
  return {
    label: `${renderState.queue} ${variant}`,
    vertex: { ...vertex, constants },
    fragment: { targets, constants },
    ...fixedFunctionState,
  };
}
