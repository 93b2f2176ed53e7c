/**
 * Compiles a `kind: raw` or `kind: pass` file to a family. The file is plain WGSL, with no sandbox
 * and no cost limits. Group 0 holds the frame bindings and group 1 holds the file's resources.
 */

import { ENTITY_INDEX, type ModuleRecord } from "../../format/module.ts";
import { ZERO_COST } from "../cost/operation-costs.ts";
import type { DiagnosticCallback, DiagnosticCollector } from "../diagnostics/collector.ts";
import type { Source, Span } from "../diagnostics/source.ts";
import { createFamily, type Family } from "../family.ts";
import type { ShaderHeader } from "../header/header.ts";
import { UNSANDBOXED_RULES } from "../imports/rules.ts";
import { type CompileOptions, DEFAULT_TARGETS } from "../options.ts";
import { getPreludeDeclaration } from "../prelude/prelude.ts";
import { checkResourceCounts, type ReservedBindingCounts } from "../reflect/limits.ts";
import { missingEntryPoint, unexpectedEntryPoint } from "../reflect/messages.ts";
import { checkModule, createModuleRecord } from "../reflect/module.ts";
import { checkBindings, reflectResources } from "../reflect/resources.ts";
import { findNonFilteringSamplers } from "../reflect/samplers.ts";
import {
  checkRenderStages,
  getBuiltinName,
  getLocationInputs,
  getOutputSlots,
  type StageEntryPoints,
} from "../reflect/stages.ts";
import { bindVertexInput } from "../reflect/vertex-inputs.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import { getResourceBindings, type ResourceBinding } from "../wgsl/check/resources.ts";
import { formatType } from "../wgsl/types.ts";
import { createRawEnvironment, readsLocalLights } from "./environment.ts";
import * as messages from "./messages.ts";

/** The entry points to print, and the record fields that depend on the header's `kind`. */
type RawInterface = [
  StageEntryPoints,
  Pick<ModuleRecord, "kind" | "inputs" | "at" | "reads" | "isCompute">,
];

/** Attribute names by location, as in the vertex layout of surface shaders. */
const ATTRIBUTES_BY_LOCATION = new Map([
  [0, "position"],
  [1, "normal"],
  [2, "tangent"],
  [3, "uv"],
  [6, "color"],
  [7, ENTITY_INDEX],
]);

const SUPPORTED_HANDLE_TYPES = ["texture_2d<f32>", "sampler"];

/** Bindings reserved for the frame, the models, shadows and the environment. */
const FRAME_RESERVED_BINDINGS: ReservedBindingCounts = {
  "uniform buffers": 2,
  "storage buffers": 1,
  textures: 2,
  samplers: 2,
};

/** If a pass declares any input, all of group 2 is bound. */
const PASS_INPUT_RESERVED_BINDINGS: ReservedBindingCounts = {
  ...FRAME_RESERVED_BINDINGS,
  textures: 4,
  samplers: 3,
};

export function compileRaw(
  source: Source,
  header: ShaderHeader,
  options: CompileOptions,
  collector: DiagnosticCollector,
): Family | undefined {
  const { report } = collector;
  const module = UNSANDBOXED_RULES.parse(source, report);
  if (!module || collector.hasErrors()) return undefined;
  const entryPoints = checkModule(module, createRawEnvironment(header), options.files, collector);
  checkTargets(header, options, report);
  if (!entryPoints) return undefined;
  const bindings = getResourceBindings(module);
  checkBindings(bindings, report);
  if (collector.hasErrors()) return undefined;
  for (const binding of bindings) checkBindingSupported(binding, report);
  const reflected = (header.kind === "raw" ? reflectRawMaterial : reflectCustomPass)(
    entryPoints,
    header,
    report,
  );
  if (!reflected) return undefined;
  const [stages, recordFields] = reflected;
  checkResourceCounts(
    bindings,
    recordFields.reads ? PASS_INPUT_RESERVED_BINDINGS : FRAME_RESERVED_BINDINGS,
    stages,
    report,
    readsLocalLights(stages) ? "the local lights" : undefined,
  );
  if (collector.hasErrors()) return undefined;

  const { renderers = [] } = header;
  const record = createModuleRecord(module, { stages }, report, {
    ...recordFields,
    resources: reflectResources(bindings, stages),
    ...(renderers.includes("hd") && { renderers }),
  });
  return createFamily(header, record, { ...ZERO_COST, lightUnits: 0, vertexUnits: 0 });
}

function checkTargets(
  header: ShaderHeader,
  options: CompileOptions,
  report: DiagnosticCallback,
): void {
  const { targets = DEFAULT_TARGETS } = options;
  const missing = targets.filter((target) => !header.targets?.includes(target));
  if (missing.length === 0) return;
  report(header.settingSpans.get("targets") as Span, messages.undeclaredTargets(missing));
}

function checkBindingSupported(
  { variable: { name, type, view }, group }: ResourceBinding,
  report: DiagnosticCallback,
): void {
  if (group !== 1) report(name, messages.unsupportedGroup(name.text, group));
  else if (view?.space === "handle" && !SUPPORTED_HANDLE_TYPES.includes(formatType(type))) {
    report(name, messages.unsupportedResourceType(name.text, type));
  }
}

function reflectRawMaterial(
  stages: StageEntryPoints,
  { settingSpans }: ShaderHeader,
  report: DiagnosticCallback,
): RawInterface | undefined {
  const { vertex, fragment, compute } = stages;
  if (compute) report(compute.name, unexpectedEntryPoint("compute", "a `kind: raw` file"));
  if (!vertex || !fragment) {
    report(settingSpans.get("kind") as Span, missingEntryPoint(vertex ? "fragment" : "vertex"));
    return undefined;
  }
  checkRenderStages(vertex, fragment, report);
  const inputs = getLocationInputs(vertex).flatMap((input) => {
    const attribute = ATTRIBUTES_BY_LOCATION.get(input.location);
    if (!attribute) report(input.name, messages.unknownLocation(input.location));
    return attribute ? [bindVertexInput(input, attribute, report)] : [];
  });
  return [stages, { kind: "raw", inputs }];
}

function reflectCustomPass(
  stages: StageEntryPoints,
  header: ShaderHeader,
  report: DiagnosticCallback,
): RawInterface | undefined {
  const { vertex, fragment, compute } = stages;
  const { at, input, settingSpans } = header;
  if (vertex) report(vertex.name, unexpectedEntryPoint("vertex", "a pass"));
  if (fragment) {
    if (compute) report(compute.name, unexpectedEntryPoint("compute", "a fragment pass"));
    const fullscreenVertex = getPreludeDeclaration("pl_corner") as FunctionDeclaration;
    checkRenderStages(fullscreenVertex, fragment, report);
    checkFragmentPass(fragment, header, report);
    return [
      { vertex: fullscreenVertex, fragment },
      { kind: "pass", at, ...(input && { reads: input }) },
    ];
  }
  if (!compute) report(settingSpans.get("kind") as Span, messages.missingPassEntryPoint);
  else if (input) report(settingSpans.get("input") as Span, messages.computeInputNotAllowed);
  return compute && [{ compute }, { kind: "pass", at, isCompute: true }];
}

/** A pass has no depth attachment, and `scene_sampler` is a filtering sampler. */
function checkFragmentPass(
  fragment: FunctionDeclaration,
  header: ShaderHeader,
  report: DiagnosticCallback,
): void {
  const depth = getOutputSlots(fragment).find((result) => getBuiltinName(result) === "frag_depth");
  if (depth) report(depth.name, messages.depthOutputNotAllowed);
  const sampler = createRawEnvironment(header).lookup("scene_sampler");
  const unfilteredUse = sampler && findNonFilteringSamplers({ fragment }).get(sampler);
  if (unfilteredUse) report(unfilteredUse, messages.filteringSamplerOnDepth);
}
