/**
 * Compiles a `*.program.wgsl` file or a `wgsl` template to a `ModuleRecord`. A program is plain,
 * unsandboxed WGSL. If it has no `@vertex` entry point, it gets the standard vertex stage and that
 * stage's group 0 bindings.
 */

import {
  ENTITY_INDEX,
  INSTANCE_MATRIX_LOCATION,
  type ModuleRecord,
  type StoredVertexInput,
} from "../../format/module.ts";
import { type DiagnosticCallback, DiagnosticCollector } from "../diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "../diagnostics/diagnostic.ts";
import { createSource, type Source } from "../diagnostics/source.ts";
import { rejectHeader } from "../header/reject.ts";
import { UNSANDBOXED_RULES } from "../imports/rules.ts";
import type { CompileOptions, FileResolver } from "../options.ts";
import { getPreludeDeclaration, isInPrelude } from "../prelude/prelude.ts";
import {
  checkResourceCounts,
  type ReservedBindingCounts,
  usesAllStorageBuffers,
} from "../reflect/limits.ts";
import { missingEntryPoint, unexpectedEntryPoint } from "../reflect/messages.ts";
import { checkModule, createModuleRecord } from "../reflect/module.ts";
import { checkBindings, reflectResources } from "../reflect/resources.ts";
import {
  checkRenderStages,
  findUsedGlobals,
  getLocationInputs,
  getModuleStartSpan,
  type LocationSlot,
} from "../reflect/stages.ts";
import { bindVertexInput } from "../reflect/vertex-inputs.ts";
import type { FunctionDeclaration, VariableDeclaration, WgslModule } from "../wgsl/ast.ts";
import { getResourceBindings } from "../wgsl/check/resources.ts";
import { getShaderStage } from "../wgsl/check/stages.ts";
import { F32, getVectorType } from "../wgsl/types.ts";
import { batchProgram, findBatchingObstacle, type RenderStages } from "./batching.ts";
import {
  createProgramEnvironment,
  loadStandardVertex,
  type StandardVertex,
} from "./environment.ts";
import * as messages from "./messages.ts";
import { reflectViewBindings } from "./view-bindings.ts";

export interface ProgramResult {
  readonly diagnostics: Diagnostic[];
  /** Absent if `diagnostics` contains an error. */
  readonly program?: ModuleRecord;
}

/** The standard vertex stage's first binding if the user declares group 0: unlikely to collide. */
const HIGH_FIRST_BINDING = 998;

/** The camera uniform buffer, and the storage buffer with the data of all entities. */
const FRAME_RESERVED_BINDINGS: ReservedBindingCounts = {
  "uniform buffers": 1,
  "storage buffers": 1,
};

/** Attribute names by location. */
const STANDARD_ATTRIBUTES = ["position", "normal", "uv"];

export function compileProgram(text: string, options: CompileOptions = {}): ProgramResult {
  return compileProgramSource(createSource(options.file ?? "program.wgsl", text), options.files);
}

export function compileProgramSource(
  source: Source,
  files: FileResolver | undefined,
): ProgramResult {
  const collector = new DiagnosticCollector();
  const program = compileProgramRecord(source, files, collector);
  const diagnostics = toDiagnostics(collector.all);
  return program && !collector.hasErrors() ? { diagnostics, program } : { diagnostics };
}

function compileProgramRecord(
  source: Source,
  files: FileResolver | undefined,
  collector: DiagnosticCollector,
): ModuleRecord | undefined {
  const { report } = collector;
  const module = UNSANDBOXED_RULES.parse(source, report);
  if (!module || collector.hasErrors()) return undefined;
  rejectHeader(source, messages.headerNotAllowed, report);
  const standard = resolveStandardVertex(module);
  const stages = checkModule(module, createProgramEnvironment(standard), files, collector);
  if (!stages) return undefined;
  const { fragment, compute } = stages;
  if (compute) report(compute.name, unexpectedEntryPoint("compute", "a program"));
  if (!fragment) {
    report(getModuleStartSpan(module), missingEntryPoint("fragment"));
    return undefined;
  }
  const vertex = stages.vertex ?? selectVertexStage(standard as StandardVertex, fragment);
  return reflectProgram(module, { vertex, fragment }, standard, collector);
}

/** Runs before type checking, so any `@group` argument but a nonzero literal is assumed to be 0. */
function resolveStandardVertex({ declarations }: WgslModule): StandardVertex | undefined {
  if (
    declarations.some(
      (declaration) => declaration.kind === "function" && getShaderStage(declaration) === "vertex",
    )
  ) {
    return undefined;
  }
  const mayHaveViewGroup = declarations
    .flatMap(({ attributes }) => attributes)
    .some(({ name, args }) => name === "group" && !args[0]?.value);
  return loadStandardVertex(mayHaveViewGroup ? HIGH_FIRST_BINDING : 0);
}

/**
 * Selects the instanced stage, unless the user declares group 0 or `fragment` reads the per-entity
 * `model`.
 */
function selectVertexStage(
  standard: StandardVertex,
  fragment: FunctionDeclaration,
): FunctionDeclaration {
  const hasDefaultBindings =
    getResourceBindings({ declarations: [standard.camera] })[0]?.binding === 0;
  return hasDefaultBindings && !findUsedGlobals(fragment).has(standard.model)
    ? standard.instanced
    : standard.single;
}

function reflectProgram(
  module: WgslModule,
  stages: RenderStages,
  standard: StandardVertex | undefined,
  collector: DiagnosticCollector,
): ModuleRecord | undefined {
  const { report } = collector;
  const { vertex, fragment } = stages;
  checkRenderStages(vertex, fragment, report);
  checkFrameBindings(stages, report);
  const implicitDeclarations = standard ? [standard.camera, standard.model] : [];
  const bindings = getResourceBindings({
    declarations: [...implicitDeclarations, ...module.declarations],
  });
  checkBindings(bindings, report);
  const uniforms = reflectViewBindings(bindings, report);
  const userBindings = bindings.filter(({ group }) => group > 0);

  const isInstanced = vertex === standard?.instanced;
  const isSkinned = readsJoints(vertex);
  const obstacle = isInstanced ? undefined : findBatchingObstacle(stages, uniforms);
  if (isSkinned && obstacle)
    report(vertex.name, messages.jointsUnavailable(vertex.name.text, obstacle));
  // The frame's group 0 has a storage buffer. A program that does not need it can do without.
  const usesFrameGroup =
    isInstanced || isSkinned || !(obstacle || usesAllStorageBuffers(userBindings, stages));
  const reserved = {
    ...(usesFrameGroup && FRAME_RESERVED_BINDINGS),
    ...(!isInstanced && !isSkinned && { "uniform buffers": uniforms.length }),
  };
  const optionalBuffer = isSkinned ? "joint matrices" : undefined;
  checkResourceCounts(userBindings, reserved, stages, report, optionalBuffer);
  const inputs = getLocationInputs(vertex).map((input) =>
    isInstanced && input.name.text === "entity"
      ? ([input.location, ENTITY_INDEX] as const)
      : bindProgramInput(input, report),
  );
  if (collector.hasErrors()) return undefined;

  const batched = usesFrameGroup && !isInstanced && batchProgram(module, stages, uniforms);
  return createModuleRecord(module, batched || { stages }, report, {
    kind: "program",
    resources: reflectResources(userBindings, stages),
    inputs: batched ? [...inputs, [batched.entityLocation, ENTITY_INDEX]] : inputs,
    ...(!usesFrameGroup && { view: uniforms.map(({ layout }) => layout) }),
    ...(batched && !standard && { hasCustomVertex: true }),
  });
}

function readsJoints(entry: FunctionDeclaration): boolean {
  return findUsedGlobals(entry).has(getPreludeDeclaration("pl_joints") as VariableDeclaration);
}

/** Of the prelude's bindings, a program can use only those that locate its joint matrices. */
function checkFrameBindings({ vertex, fragment }: RenderStages, report: DiagnosticCallback): void {
  for (const entry of [vertex, fragment]) {
    const { name } = entry;
    const allowedNames = readsJoints(entry) ? ["pl_joints", "pl_models"] : [];
    const frameBindings = getResourceBindings({
      declarations: [...findUsedGlobals(entry)].filter(isInPrelude),
    });
    if (frameBindings.some(({ variable }) => !allowedNames.includes(variable.name.text)))
      report(name, messages.frameBindingsUnavailable(name.text));
  }
  if (readsJoints(fragment))
    report(fragment.name, messages.jointsInFragmentStage(fragment.name.text));
}

/**
 * Maps a vertex input to a geometry attribute: locations 0 to 2 are the standard attributes, 8 to
 * 11 are the columns of `instanceMatrix`, and any other input is matched by name.
 */
function bindProgramInput(input: LocationSlot, report: DiagnosticCallback): StoredVertexInput {
  const { name, type, location } = input;
  const column = location - INSTANCE_MATRIX_LOCATION;
  if (column < 0 || column > 3)
    return bindVertexInput(input, STANDARD_ATTRIBUTES[location] ?? name.text, report);
  const expectedName = `instanceMatrix${column}`;
  if (!/^instance_?matrix/i.test(name.text) || type !== getVectorType(4, F32)) {
    report(name, messages.reservedLocation(name.text, location, expectedName));
  }
  return [location, expectedName];
}
