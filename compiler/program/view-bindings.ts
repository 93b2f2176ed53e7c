/**
 * Identifies a program's group 0 bindings by memory layout. Each uniform is flattened to its leaf
 * members, which must form pairs: a matrix and a vector are a camera, two matrices are a model.
 */

import type { ViewBinding } from "../../format/module.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { MemberDeclaration, SpannedName, VariableDeclaration } from "../wgsl/ast.ts";
import type { ResourceBinding } from "../wgsl/check/resources.ts";
import { getTypeSize } from "../wgsl/layout.ts";
import { F32, getMatrixType, getVectorType, type Type } from "../wgsl/types.ts";
import * as messages from "./messages.ts";

/** A group 0 uniform. The paths are member accesses, two for each camera and for each model. */
export interface ViewUniform {
  readonly variable: VariableDeclaration;
  readonly layout: ViewBinding;
  readonly cameraPaths: readonly string[];
  readonly modelPaths: readonly string[];
}

interface LeafMember {
  /** The member accesses from the variable, such as `.eye.position`. */
  readonly path: string;
  readonly name: SpannedName;
  readonly type: Type;
  readonly offset: number;
}

const MATRIX = getMatrixType(4, 4, F32);
const VECTOR = getVectorType(4, F32);

/** A model uses a dynamic offset. This is `maxDynamicUniformBuffersPerPipelineLayout`'s default. */
const MAX_VIEW_UNIFORMS = 8;

export function reflectViewBindings(
  bindings: readonly ResourceBinding[],
  report: DiagnosticCallback,
): ViewUniform[] {
  const group = bindings.filter((binding) => binding.group === 0);
  const firstOverLimit = group[MAX_VIEW_UNIFORMS];
  if (firstOverLimit)
    report(
      firstOverLimit.variable.name,
      messages.tooManyViewUniforms(group.length, MAX_VIEW_UNIFORMS),
    );
  return group.map((binding) => reflectViewBinding(binding, report));
}

function reflectViewBinding(
  { variable, binding }: ResourceBinding,
  report: DiagnosticCallback,
): ViewUniform {
  const { name, type, view } = variable;
  const cameras: LeafMember[][] = [];
  const models: LeafMember[][] = [];
  const reportUnrecognized = (memberName: SpannedName): void =>
    report(memberName, messages.unrecognizedViewBinding(memberName.text));
  const leaves =
    view?.space === "uniform" ? flattenMembers({ path: "", name, type, offset: 0 }) : [];
  if (leaves.length === 0) reportUnrecognized(name);
  for (let index = 0; index < leaves.length; index += 2) {
    const first = leaves[index] as LeafMember;
    const second = leaves[index + 1];
    const isAdjacent = second?.offset === first.offset + getTypeSize(MATRIX);
    if (first.type === MATRIX && isAdjacent && second.type === VECTOR)
      cameras.push([first, second]);
    else if (first.type === MATRIX && isAdjacent && second.type === MATRIX)
      models.push([first, second]);
    else {
      reportUnrecognized((first.type === MATRIX && second ? second : first).name);
      break;
    }
  }
  const getOffsets = (pairs: LeafMember[][]): number[] =>
    pairs.map(([first]) => (first as LeafMember).offset);
  const getPaths = (pairs: LeafMember[][]): string[] => pairs.flat().map(({ path }) => path);
  return {
    variable,
    layout: {
      binding,
      size: getTypeSize(type),
      cameras: getOffsets(cameras),
      models: getOffsets(models),
    },
    cameraPaths: getPaths(cameras),
    modelPaths: getPaths(models),
  };
}

function flattenMembers(parent: LeafMember): LeafMember[] {
  const { type } = parent;
  if (type.kind !== "struct" || !type.declaration) return [parent];
  const memberDeclarations = type.declaration.members;
  return type.members.flatMap((member, index) => {
    const memberName = (memberDeclarations[index] as MemberDeclaration).name;
    // An error in an imported struct is reported where the struct is used.
    const name = memberName.source === parent.name.source ? memberName : parent.name;
    const path = `${parent.path}.${member.name}`;
    return flattenMembers({ path, name, type: member.type, offset: parent.offset + member.offset });
  });
}
