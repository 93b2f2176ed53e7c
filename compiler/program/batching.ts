/**
 * Rewrites a program so that one draw call renders all its meshes. Each group 0 uniform becomes a
 * private variable, and each entry point becomes a function. A generated entry point fills those
 * variables from the frame's bindings, at the instance's entity index, and calls that function.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { createSource } from "../diagnostics/source.ts";
import { checkInternalModule, FULL_PRELUDE_ENVIRONMENT } from "../prelude/prelude.ts";
import type { ModuleRewrite } from "../reflect/module.ts";
import {
  countFragmentInputs,
  findUsedGlobals,
  getLocationInputs,
  getLocationOutputs,
  getOutputSlots,
  type LocationSlot,
  MAX_LOCATIONS,
} from "../reflect/stages.ts";
import { sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type {
  Attribute,
  Directive,
  FunctionDeclaration,
  Identifier,
  ModuleDeclaration,
  VariableDeclaration,
  WgslModule,
} from "../wgsl/ast.ts";
import { extendEnvironment } from "../wgsl/check/environment.ts";
import { MAX_VARIABLE_BYTES } from "../wgsl/check/limits.ts";
import { getTypeSize } from "../wgsl/layout.ts";
import { formatType, type Type } from "../wgsl/types.ts";
import type { ViewUniform } from "./view-bindings.ts";

export interface RenderStages {
  readonly vertex: FunctionDeclaration;
  readonly fragment: FunctionDeclaration;
}

export interface BatchedProgram extends ModuleRewrite {
  /** The location of the entity index among the vertex inputs. */
  readonly entityLocation: number;
}

/** The expression for each member of a `SceneCamera` and a `SceneModel`. */
const CAMERA_VALUES = ["pl_frame.viewProjection", "pl_frame.position"];
const MODEL_VALUES = ["pl_models[pl_model].matrix", "pl_models[pl_model].normalMatrix"];

const IO_ATTRIBUTES = ["location", "builtin", "interpolate", "invariant"];

/** Returns the reason why the rewritten program would be invalid, as a clause, if there is one. */
export function findBatchingObstacle(
  stages: RenderStages,
  uniforms: readonly ViewUniform[],
): string | undefined {
  const { vertex, fragment } = stages;
  const variables = new Set(uniforms.map(({ variable }) => variable));
  const functions = sortCalleesFirst([vertex, fragment]);
  if (getLocationInputs(vertex).length === MAX_LOCATIONS)
    return `the vertex stage uses all ${MAX_LOCATIONS} input locations`;
  if (
    readsModel(fragment, uniforms) &&
    Math.max(getLocationOutputs(vertex).length, countFragmentInputs(fragment)) >= MAX_LOCATIONS
  ) {
    return `the fragment stage reads the model, and all ${MAX_LOCATIONS} inter-stage variables are in use`;
  }
  if (
    readsAny(fragment, uniforms) &&
    functions.some(({ attributes }) =>
      attributes.some(({ filter }) => filter?.severity.text === "error"),
    )
  ) {
    return "a function has `@diagnostic(error, …)`, and the fragment stage reads group 0";
  }
  const getPrivateBytes = (entry: FunctionDeclaration): number =>
    [...findUsedGlobals(entry)]
      .filter((variable) => variable.view?.space === "private" || variables.has(variable))
      .reduce((sum, { type }) => sum + getTypeSize(type), 0);
  return Math.max(getPrivateBytes(vertex), getPrivateBytes(fragment)) >= MAX_VARIABLE_BYTES
    ? `its private variables and group 0 uniforms reach the limit of ${MAX_VARIABLE_BYTES} bytes`
    : undefined;
}

function readsAny(entry: FunctionDeclaration, uniforms: readonly ViewUniform[]): boolean {
  const globals = findUsedGlobals(entry);
  return uniforms.some(({ variable }) => globals.has(variable));
}

function readsModel(entry: FunctionDeclaration, uniforms: readonly ViewUniform[]): boolean {
  return readsAny(
    entry,
    uniforms.filter(({ layout }) => layout.models.length > 0),
  );
}

/** Requires that `findBatchingObstacle` finds none. */
export function batchProgram(
  module: WgslModule,
  stages: RenderStages,
  uniforms: readonly ViewUniform[],
): BatchedProgram {
  const { vertex, fragment } = stages;
  const generator = new EntryPointGenerator(uniforms);
  const entityLocation = findFreeLocation(getLocationInputs(vertex));
  const entityVarying = readsModel(fragment, uniforms)
    ? `@location(${findFreeLocation(getLocationOutputs(vertex))}) @interpolate(flat) entity: u32`
    : undefined;
  const wrapsFragment = readsAny(fragment, uniforms);
  const code =
    generator.generateVertex(vertex, `@location(${entityLocation}) entity: u32`, entityVarying) +
    (wrapsFragment ? generator.generateFragment(fragment, entityVarying) : "");
  const usesF16 = module.directives.some(({ kind }) => kind === "enable");
  const generated = checkInternalModule(
    createSource(
      "<batched program>",
      `${usesF16 ? "enable f16;" : ""} diagnostic(off, derivative_uniformity); ${code}`,
    ),
    extendEnvironment(generator.scope, FULL_PRELUDE_ENVIRONMENT),
  );
  const [vertexEntry, fragmentEntry = fragment] = generated.declarations.filter(
    (declaration) => declaration.kind === "function",
  );
  // The original passed the uniformity analysis. A private variable is never uniform to a device,
  // although these are constant across a primitive.
  const directives = wrapsFragment
    ? [
        ...module.directives.filter((directive) => !isUniformityDirective(directive)),
        ...generated.directives.filter(isUniformityDirective),
      ]
    : module.directives;
  return {
    stages: { vertex: vertexEntry as FunctionDeclaration, fragment: fragmentEntry },
    directives,
    replacements: generator.replacements,
    entityLocation,
  };
}

function isUniformityDirective(directive: Directive): boolean {
  return directive.kind === "diagnostic" && directive.filter.rule.text === "derivative_uniformity";
}

function findFreeLocation(slots: readonly LocationSlot[]): number {
  let free = 0;
  while (slots.some(({ location }) => location === free)) free++;
  return free;
}

/** Generates WGSL that refers to the program's declarations by aliases, which cannot collide. */
class EntryPointGenerator {
  readonly scope = new Map<string, ModuleDeclaration>();
  readonly replacements = new Map<ModuleDeclaration, ModuleDeclaration>();
  readonly #uniforms: readonly ViewUniform[];

  constructor(uniforms: readonly ViewUniform[]) {
    this.#uniforms = uniforms;
  }

  generateVertex(vertex: FunctionDeclaration, entityInput: string, entityVarying?: string): string {
    const { parameters, statements, call } = this.#generateCall(vertex, entityInput);
    if (!entityVarying) {
      const result = this.#formatResult(vertex);
      return `@vertex fn vertexEntry(${parameters}) -> ${result} { ${statements} return ${call}; }`;
    }
    const outputs = getOutputSlots(vertex);
    const members = outputs.map(
      ({ attributes, type }, index) =>
        `${formatIoAttributes(attributes)} output${index}: ${formatType(type)}`,
    );
    const values =
      vertex.type.kind === "struct" ? outputs.map(({ name }) => `result.${name.text}`) : ["result"];
    return `struct Outputs { ${members.join()}, ${entityVarying} }
      @vertex fn vertexEntry(${parameters}) -> Outputs {
        ${statements} let result = ${call}; return Outputs(${values.join()}, entity);
      }`;
  }

  generateFragment(fragment: FunctionDeclaration, entityVarying?: string): string {
    const { parameters, statements, call } = this.#generateCall(fragment, entityVarying);
    const result = this.#formatResult(fragment);
    return `@fragment fn fragmentEntry(${parameters}) -> ${result} { ${statements} return ${call}; }`;
  }

  /** Returns a new entry point's parameters, its initialization and its call of `entry`. */
  #generateCall(
    entry: FunctionDeclaration,
    entityInput: string | undefined,
  ): Record<"parameters" | "statements" | "call", string> {
    const parameters = entry.parameters.map(
      ({ attributes, type }, index) =>
        `${formatIoAttributes(attributes)} input${index}: ${this.#formatType(type)}`,
    );
    const globals = findUsedGlobals(entry);
    const assignments = this.#uniforms
      .filter(({ variable }) => globals.has(variable))
      .flatMap(({ variable, cameraPaths, modelPaths }) => {
        const name = this.#addReplacement(variable, toPrivateVariable);
        return [
          ...cameraPaths.map((path, index) => `${name}${path} = ${CAMERA_VALUES[index % 2]};`),
          ...modelPaths.map((path, index) => `${name}${path} = ${MODEL_VALUES[index % 2]};`),
        ];
      });
    const callee = this.#addReplacement(entry, toPlainFunction);
    return {
      parameters: [...parameters, ...(entityInput ? [entityInput] : [])].join(),
      statements: (entityInput ? "pl_model = entity;" : "") + assignments.join(""),
      call: `${callee}(${parameters.map((_, index) => `input${index}`).join()})`,
    };
  }

  #formatResult({ returnAttributes, type }: FunctionDeclaration): string {
    return `${formatIoAttributes(returnAttributes)} ${this.#formatType(type)}`;
  }

  #formatType(type: Type): string {
    return type.kind === "struct" && type.declaration
      ? this.#addAlias(type.declaration)
      : formatType(type);
  }

  #addReplacement<Original extends ModuleDeclaration>(
    original: Original,
    convert: (original: Original) => Original,
  ): string {
    return this.#addAlias(
      getOrInsertComputed(this.replacements, original, () => convert(original)),
    );
  }

  #addAlias(declaration: ModuleDeclaration): string {
    const alias = `user${this.scope.size}`;
    this.scope.set(alias, declaration);
    return alias;
  }
}

function toPrivateVariable(uniform: VariableDeclaration): VariableDeclaration {
  const variable: VariableDeclaration = { ...uniform, attributes: [] };
  variable.view = { space: "private", access: "read_write", root: variable };
  return variable;
}

function toPlainFunction(entry: FunctionDeclaration): FunctionDeclaration {
  const attributes = entry.attributes.filter(({ filter }) => filter);
  return { ...entry, attributes, returnAttributes: [] };
}

/** An argument is a constant or a keyword, so the result names none of the user's declarations. */
function formatIoAttributes(attributes: readonly Attribute[]): string {
  return attributes
    .filter(({ name }) => IO_ATTRIBUTES.includes(name))
    .map(({ name, args }) => {
      const values = args.map((argument) => argument.value ?? (argument as Identifier).name);
      return values.length > 0 ? `@${name}(${values.join()})` : `@${name}`;
    })
    .join(" ");
}
