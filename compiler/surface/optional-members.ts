/**
 * The members of the interface structs that exist only in a shader that names them. They are not
 * part of the checked struct types, so positional constructors take only the required members, and
 * other shaders link the structs unchanged. Adding one is adding a row.
 */

import type { Feature } from "../../format/chunk.ts";
import { prependMembers, type WrapperExtension } from "../../format/wrapper-extensions.ts";
import type { VaryingInfo } from "../header/header.ts";
import { getBaseChunk, wrapFunction } from "../record/generated-chunks.ts";
import { findConstructorChunks } from "../record/shared.ts";
import type { OptionalMember } from "../wgsl/check/environment.ts";
import { PREDECLARED } from "../wgsl/check/predeclared.ts";
import { INVALID, type StructType } from "../wgsl/types.ts";
import { getInterfaceStruct, type PreludeUsage } from "../wrapped/usage.ts";

export interface OptionalMemberRule {
  readonly struct: "VertexInput" | "VertexOutput" | "SurfaceInput" | "SurfaceOutput" | "ShadePoint";
  readonly name: string;
  readonly type: string;
  readonly doc?: string;
  /** Its value after a positional constructor, as vector components. Default: zero. */
  readonly constructorValue?: readonly number[];
  readonly extension?: WrapperExtension;
  /** Statements to run on the result of prelude functions, by name. See `wrapFunction`. */
  readonly statements?: Readonly<Record<string, string>>;
}

const createVertexInputRule = (
  name: string,
  type: string,
  value: string,
  doc: string,
): OptionalMemberRule => ({
  struct: "VertexInput",
  name,
  type,
  doc,
  extension: "vertexInputs",
  statements: { pl_vertex_input: `out.${name}=${value};` },
});

/** `index` is the lobe's position in `pl_lobes()`. The param block has `alphaCutoff` before them. */
const createLobeRule = (name: string, index: number, doc: string): OptionalMemberRule => ({
  struct: "SurfaceOutput",
  name,
  type: "f32",
  doc: `${doc} Default: the material's \`${name}\`.`,
  extension: "surfaceLobes",
  statements: {
    surface_default: `out.${name}=pl_row_head(0)[${index + 1}];`,
    pl_guard_surface: `pl_surface_lobes[${index}]=pl_guard_factor(in.${name});`,
  },
});

const OPTIONAL_MEMBERS: readonly OptionalMemberRule[] = [
  createVertexInputRule(
    "tangent",
    "vec4f",
    "pl_orthonormal_tangent(in.normal)",
    "The world-space unit tangent in `xyz`, and the bitangent's sign in `w`. On a mesh without tangents, any direction orthogonal to `normal`.",
  ),
  createVertexInputRule(
    "uv1",
    "vec2f",
    "pl_vertex_uv1",
    "The mesh's second UV set, or `uv` if it has none.",
  ),
  createVertexInputRule(
    "instanceRandom",
    "f32",
    "pl_models[pl_model].random",
    "A random value in [0, 1], constant per entity.",
  ),
  createVertexInputRule(
    "vertexIndex",
    "u32",
    "pl_vertex_index",
    "The vertex's index in the vertex buffer.",
  ),
  createVertexInputRule(
    "particleCenter",
    "vec3f",
    "pl_particle_center()",
    "The particle's world position. Equals `worldOrigin` on a mesh.",
  ),
  createVertexInputRule("particleAge", "f32", "pl_particle_life().x", "As in `SurfaceInput`."),
  createVertexInputRule("particleRandom", "f32", "pl_particle_life().y", "As in `SurfaceInput`."),
  createLobeRule("clearcoat", 0, "The strength of a `lit` surface's clear coat, in [0, 1]."),
  createLobeRule("clearcoatRoughness", 1, "The roughness of the clear coat, in [0, 1]."),
  createLobeRule("sheen", 2, "The strength of a `lit` surface's cloth sheen, in [0, 1]."),
  {
    struct: "SurfaceOutput",
    name: "transmissionColor",
    type: "vec3f",
    doc: "Multiplies the light that a `lit` surface transmits. Default: white.",
    constructorValue: [1, 1, 1],
    extension: "transmissionColor",
    statements: {
      pl_guard_surface: "pl_transmission_color=pl_guard_color(in.transmissionColor.xyzz).xyz;",
    },
  },
  {
    struct: "SurfaceOutput",
    name: "depthOffset",
    type: "f32",
    doc: "Moves the pixel's depth toward the camera, in meters. Default: 0.",
    extension: "depthOffset",
    statements: {
      pl_surface_input: "pl_rasterized_point=vec4f(in.worldPos,in.position.z);",
      pl_guard_surface: "pl_depth_offset=pl_finite(vec4f(in.depthOffset)).x;",
    },
  },
  {
    struct: "SurfaceOutput",
    name: "custom",
    type: "vec4f",
    doc: "Any data that a `stylized` surface passes to `light()` and `ambient()`. Default: 0.",
    statements: { pl_guard_surface: "pl_custom=pl_finite(in.custom);" },
  },
  {
    struct: "ShadePoint",
    name: "custom",
    type: "vec4f",
    doc: "The `custom` that `surface()` returned.",
    statements: { pl_shade_point: "out.custom=pl_custom;" },
  },
];

type Varying = Pick<VaryingInfo, "name" | "doc"> & { readonly type: string };

/** A varying is a member of two structs. `vertex-stage.ts` generates the code between them. */
function listRules(varyings: readonly Varying[]): OptionalMemberRule[] {
  return [
    ...OPTIONAL_MEMBERS,
    ...varyings.flatMap((varying): OptionalMemberRule[] => [
      { ...varying, struct: "VertexOutput" },
      { ...varying, struct: "SurfaceInput" },
    ]),
  ];
}

/** Implements `CheckerEnvironment.getOptionalMembers`. A user's struct of the same name has none. */
export function getOptionalMembers(
  struct: StructType,
  varyings: readonly Varying[] = [],
): OptionalMember[] {
  return listRules(varyings)
    .filter((rule) => rule.struct === getInterfaceStruct(struct)?.name)
    .map(({ name, type, doc, constructorValue }) => {
      const predeclared = PREDECLARED.get(type);
      return {
        name,
        doc,
        constructorValue,
        type: predeclared?.kind === "type" ? predeclared.type : INVALID,
      };
    });
}

/** Returns the prelude declaration `code` of `name` with its optional members, for references. */
export function formatWithOptionalMembers(name: string, code: string): string {
  const lines = OPTIONAL_MEMBERS.filter(({ struct }) => struct === name).map(
    (member) => `  /// ${member.doc}\n  ${member.name}: ${member.type},\n`,
  );
  const heading = "\n  // Optional: only in a shader that names them, and not in a constructor.\n";
  return lines.length > 0 ? code.replace(/\}$/, `${heading}${lines.join("")}}`) : code;
}

export function findNamedMembers(usage: PreludeUsage): OptionalMemberRule[] {
  return OPTIONAL_MEMBERS.filter(({ struct, name }) => usage.has(`${struct}.${name}`));
}

/**
 * Returns `code` with the varyings and the optional members in `usage` added to their structs. It
 * overrides each prelude chunk that declares, constructs or initializes such a struct.
 */
export function addOptionalMembers(
  code: readonly Feature[],
  usage: PreludeUsage,
  varyings: readonly Varying[],
): readonly Feature[] {
  const rules = listRules(varyings).filter(
    (rule) => !OPTIONAL_MEMBERS.includes(rule) || usage.has(`${rule.struct}.${rule.name}`),
  );
  if (rules.length === 0) return code;
  const structs = new Set(rules.map(({ struct }) => struct));
  const names = new Set([
    ...structs,
    ...findConstructorChunks([...structs]).map(({ name }) => name),
    ...rules.flatMap(({ statements = {} }) => Object.keys(statements)),
  ]);
  const overriddenNames = new Set(code.flat().map(({ name }) => name));
  const baseChunks = [...names].filter((name) => !overriddenNames.has(name)).map(getBaseChunk);

  return [baseChunks, ...code].map((feature) => {
    const extended = feature.map((chunk) => {
      const statements = rules.map((rule) => rule.statements?.[chunk.name] ?? "").join("");
      const wrapped = statements ? wrapFunction(chunk, statements) : chunk;
      const extendedCode = rules.reduce(prependMember, wrapped.code);
      return extendedCode === chunk.code ? chunk : { ...wrapped, code: extendedCode };
    });
    // A shared feature is stored by name, which depends on its identity.
    return extended.every((chunk, index) => chunk === feature[index]) ? feature : extended;
  });
}

function prependMember(
  code: string,
  { struct, name, type, constructorValue = [] }: OptionalMemberRule,
): string {
  return prependMembers(code, struct, `${name}:${type}`, `${type}(${constructorValue})`);
}
