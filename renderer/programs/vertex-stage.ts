/** Selects the vertex stage with which a program draws a static, an instanced or a skinned mesh. */

import { type Chunk, linkChunks } from "../../format/chunk.ts";
import { formatMessage } from "../../format/messages.ts";
import {
  assembleModule,
  ENTITY_INDEX,
  INSTANCE_MATRIX_LOCATION,
  type ModuleRecord,
  type StoredVertexInput,
} from "../../format/module.ts";
import { programVertex } from "../../prelude/generated/chunks.ts";
import type { Feature } from "../../runtime/index.ts";
import type { InstancedMesh } from "../tree/instanced-mesh.ts";
import type { Mesh } from "../tree/mesh.ts";
import type { ProgramDescription } from "./types.ts";

type OverrideValues = Readonly<Record<string, number>>;

export type MeshType = "static" | "instanced" | "skinned";

export interface LinkedProgram {
  readonly code: string;
  readonly inputs: readonly StoredVertexInput[];
  /** Set if it replaces the record's vertex entry point, which `code` also contains. */
  readonly entryPoint: string | undefined;
  /** Keyed by the names that the overrides have in `code`. */
  readonly constants: OverrideValues;
  readonly readsJoints: boolean;
  readonly readsInstanceIndex: boolean;
}

const STANDARD_INPUTS: readonly StoredVertexInput[] = [
  [0, "position"],
  [1, "normal"],
  [2, "uv"],
  [7, ENTITY_INDEX],
];

/** The entry points of `prelude/features/program-vertex.wgsl`, and their additional inputs. */
const REPLACEMENT_STAGES = {
  instanced: {
    entryPoint: "pl_instanced_program_vertex",
    inputs: [
      [8, "instanceMatrix0"],
      [9, "instanceMatrix1"],
      [10, "instanceMatrix2"],
      [11, "instanceMatrix3"],
    ],
  },
  skinned: {
    entryPoint: "pl_skinned_program_vertex",
    inputs: [
      [4, "joints"],
      [5, "weights"],
    ],
  },
} as const;

export function isInstancedMesh(mesh: Mesh): mesh is InstancedMesh {
  return "instanceRevision" in mesh;
}

export function getMeshType(mesh: Mesh): MeshType {
  if (isInstancedMesh(mesh)) return "instanced";
  return mesh.kind.name === "skinned" ? "skinned" : "static";
}

/** Throws if the program cannot draw a mesh of `meshType`. */
export function linkProgram(
  record: ModuleRecord,
  features: readonly Feature[],
  meshType: MeshType,
  { skinning = false, constants = {} }: ProgramDescription<object>["draw"] = {},
): LinkedProgram {
  const hasStandardVertex = record.kind === "program" && !record.view && !record.hasCustomVertex;
  const mustSkin = meshType === "skinned" && skinning;
  const replacement =
    hasStandardVertex && (meshType === "instanced" || mustSkin)
      ? REPLACEMENT_STAGES[meshType as keyof typeof REPLACEMENT_STAGES]
      : undefined;
  const entryPoint = replacement?.entryPoint;
  const extraRoots: Chunk[] = programVertex.filter(({ name }) => name === entryPoint);
  const renamed = renameShadowingOverrides(record, constants, linkChunks(extraRoots, features));
  const code = assembleModule(renamed.record, features, extraRoots);
  const inputs = replacement ? [...STANDARD_INPUTS, ...replacement.inputs] : (record.inputs ?? []);
  // The printer renames all user symbols but overrides, so neither name can occur otherwise.
  const readsJoints = code.includes("pl_joints:");
  const readsInstanceIndex = code.includes("@builtin(instance_index)");

  const subject = `"${record.name}"`;
  if (readsJoints && meshType !== "skinned")
    throw new Error(
      formatMessage`${subject} reads joint matrices, so its mesh must be a skinnedMesh().`,
    );
  if (mustSkin && !readsJoints) {
    throw new Error(
      formatMessage`${subject} has \`skinning: true\`, but its vertex stage cannot be replaced. Call \`sceneSkinMatrix()\` in its own.`,
    );
  }
  if (meshType === "instanced" && !readsInstanceIndex && !inputs.some(isInstanceMatrixColumn)) {
    throw new Error(
      formatMessage`${subject} draws an instancedMesh(), so its vertex stage must read \`instanceMatrix\` (locations 8 to 11) or \`instance_index\`.`,
    );
  }
  return {
    code,
    inputs,
    entryPoint,
    constants: renamed.constants,
    readsJoints,
    readsInstanceIndex,
  };
}

/**
 * Renames each override that would shadow a function that `stageCode` calls, such as `dot`. The
 * compiler has checked that the program itself uses such a name only for the override.
 */
function renameShadowingOverrides(
  record: ModuleRecord,
  constants: OverrideValues,
  stageCode: string,
): { record: ModuleRecord; constants: OverrideValues } {
  const calledNames = new Set(stageCode.match(/(?<![\w@])\w+(?=\()/g));
  const programCode = record.code.flat().map(({ code }) => code);
  const shadowing = programCode
    .flatMap((code) => code.match(/(?<=\boverride )\w+/g) ?? [])
    .filter((name) => calledNames.has(name));
  if (shadowing.length === 0) return { record, constants };
  const renameOverrides = (text: string): string =>
    text.replace(/\w+/g, (name) => (shadowing.includes(name) ? `pl_override_${name}` : name));
  const code = record.code.map((feature) =>
    feature.map((chunk) => ({ ...chunk, code: renameOverrides(chunk.code) })),
  );
  const entries = Object.entries(constants).map(([name, value]) => [renameOverrides(name), value]);
  return { record: { ...record, code }, constants: Object.fromEntries(entries) };
}

function isInstanceMatrixColumn([location, attribute]: StoredVertexInput): boolean {
  return attribute === `instanceMatrix${location - INSTANCE_MATRIX_LOCATION}`;
}
