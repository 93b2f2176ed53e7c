/**
 * The texture builtins. Each row lists its parameters by role. The texture argument determines the
 * type of each role and whether it is present: for example, only an array texture has a `layer`.
 */

import {
  COMPARISON_SAMPLER,
  F32,
  formatType,
  getScalarOrVectorType,
  getScalarType,
  getVectorType,
  I32,
  SAMPLER,
  type TextureType,
  type Type,
  U32,
  VOID,
} from "../types.ts";
import type { Builtin, OverloadSignature } from "./builtin.ts";

const AXIS_COUNTS = { "1d": 1, "2d": 2, "2d_array": 2, "3d": 3, cube: 3, cube_array: 3 } as const;

type TexturePredicate = (texture: TextureType) => boolean;

const isDepth: TexturePredicate = ({ family }) => family === "depth";
const isCube: TexturePredicate = ({ dimension }) => dimension.startsWith("cube");
const isArrayed: TexturePredicate = ({ dimension }) => dimension.endsWith("array");
const hasLevels: TexturePredicate = (texture) =>
  (texture.family === "sampled" || isDepth(texture)) && !texture.multisampled;
const isFilterable: TexturePredicate = (texture) => hasLevels(texture) && texture.element === F32;
const isColorImage: TexturePredicate = (texture) =>
  isFilterable(texture) && !isDepth(texture) && texture.dimension !== "1d";
const isComparable: TexturePredicate = (texture) => hasLevels(texture) && isDepth(texture);

/** Returns the integer type that matches `arg`: integer parameters accept `i32` and `u32`. */
function matchIntegerType(arg: Type | undefined, width = 1): Type {
  return getScalarOrVectorType(arg && getScalarType(arg) === U32 ? U32 : I32, width);
}

type RoleTypeResolver = (texture: TextureType, arg: Type | undefined) => Type | false;

const getCoordinateType: RoleTypeResolver = ({ dimension }) =>
  getScalarOrVectorType(F32, AXIS_COUNTS[dimension]);

const ROLES: Readonly<Record<string, RoleTypeResolver>> = {
  texture: (texture) => texture,
  sampler: () => SAMPLER,
  comparer: () => COMPARISON_SAMPLER,
  coords: getCoordinateType,
  ddx: getCoordinateType,
  ddy: getCoordinateType,
  texel: (texture, arg) => matchIntegerType(arg, AXIS_COUNTS[texture.dimension]),
  layer: (texture, arg) => isArrayed(texture) && matchIntegerType(arg),
  level: (texture, arg) => hasLevels(texture) && matchIntegerType(arg),
  lod: (texture, arg) => (isDepth(texture) ? matchIntegerType(arg) : F32),
  sample: (texture, arg) => texture.multisampled && matchIntegerType(arg),
  component: (texture, arg) => !isDepth(texture) && matchIntegerType(arg),
  bias: () => F32,
  depth: () => F32,
  offset: (texture) =>
    !isCube(texture) &&
    texture.dimension !== "1d" &&
    getScalarOrVectorType(I32, AXIS_COUNTS[texture.dimension]),
  value: ({ element }) => getVectorType(4, element),
};

interface TextureBuiltinRow {
  readonly acceptsTexture: TexturePredicate;
  /** Describes the accepted texture types, for a hint. */
  readonly textureDescription: string;
  /** Space-separated keys of `ROLES`. A last role that ends in `?` is optional. */
  readonly roles: string;
  readonly getResultType: (texture: TextureType) => Type;
  readonly stages?: Builtin["stages"];
}

const getVec4Type = ({ element }: TextureType): Type => getVectorType(4, element);
const getTexelType = (texture: TextureType): Type =>
  isDepth(texture) ? F32 : getVec4Type(texture);

const FILTERED = {
  acceptsTexture: isFilterable,
  textureDescription: "an `f32` or depth texture",
  getResultType: getTexelType,
};
const COLOR = {
  acceptsTexture: isColorImage,
  textureDescription: "a 2D, 3D or cube `f32` texture",
  getResultType: getTexelType,
};
const COMPARED = {
  acceptsTexture: isComparable,
  textureDescription: "a depth texture that is not multisampled",
  roles: "texture comparer coords layer depth offset?",
  getResultType: getTexelType,
};
const COUNT = { roles: "texture", getResultType: (): Type => U32 };

const ROWS: Readonly<Record<string, TextureBuiltinRow>> = {
  textureSample: {
    ...FILTERED,
    roles: "texture sampler coords layer offset?",
    stages: ["fragment"],
  },
  textureSampleLevel: { ...FILTERED, roles: "texture sampler coords layer lod offset?" },
  textureSampleBias: {
    ...COLOR,
    roles: "texture sampler coords layer bias offset?",
    stages: ["fragment"],
  },
  textureSampleGrad: { ...COLOR, roles: "texture sampler coords layer ddx ddy offset?" },
  textureSampleCompare: { ...COMPARED, stages: ["fragment"] },
  textureSampleCompareLevel: COMPARED,
  textureGatherCompare: { ...COMPARED, getResultType: getVec4Type },
  textureSampleBaseClampToEdge: {
    acceptsTexture: (texture) =>
      texture.family === "external" || (isColorImage(texture) && texture.dimension === "2d"),
    textureDescription: "a `texture_2d<f32>` or a `texture_external`",
    roles: "texture sampler coords",
    getResultType: getVec4Type,
  },
  textureGather: {
    acceptsTexture: (texture) =>
      hasLevels(texture) && texture.dimension !== "1d" && texture.dimension !== "3d",
    textureDescription: "a 2D or cube texture that can be sampled",
    roles: "component texture sampler coords layer offset?",
    getResultType: getVec4Type,
  },
  textureLoad: {
    acceptsTexture: (texture) => !isCube(texture) && texture.access !== "write",
    textureDescription: "a readable texture that is not a cube",
    roles: "texture texel layer level sample",
    getResultType: getTexelType,
  },
  textureStore: {
    acceptsTexture: (texture) => texture.access !== "read",
    textureDescription: "a writable storage texture",
    roles: "texture texel layer value",
    getResultType: () => VOID,
    stages: ["fragment", "compute"],
  },
  textureDimensions: {
    acceptsTexture: () => true,
    textureDescription: "a texture",
    roles: "texture level?",
    getResultType: (texture) =>
      getScalarOrVectorType(U32, isCube(texture) ? 2 : AXIS_COUNTS[texture.dimension]),
  },
  textureNumLayers: { ...COUNT, acceptsTexture: isArrayed, textureDescription: "an array texture" },
  textureNumLevels: {
    ...COUNT,
    acceptsTexture: hasLevels,
    textureDescription: "a texture that has mip levels",
  },
  textureNumSamples: {
    ...COUNT,
    acceptsTexture: (texture) => texture.multisampled,
    textureDescription: "a multisampled texture",
  },
};

/** Returns the overload for the texture in `args`, with the optional parameter only if passed. */
function getSignature(
  row: TextureBuiltinRow,
  args: readonly Type[],
): OverloadSignature | undefined {
  const texture = args.find((arg) => arg.kind === "texture");
  if (texture === undefined || !row.acceptsTexture(texture)) return undefined;
  const roles: string[] = [];
  const parameters: Type[] = [];
  for (const token of row.roles.split(" ")) {
    const role = token.replace("?", "");
    const arg = args[parameters.length];
    const type = ROLES[role]?.(texture, arg);
    if (!type || (role !== token && arg === undefined)) continue;
    roles.push(role);
    parameters.push(type);
  }
  return { parameters, roles, result: row.getResultType(texture) };
}

function describeOverload(row: TextureBuiltinRow, args: readonly Type[]): string {
  const signature = getSignature(row, args);
  if (signature === undefined) return row.textureDescription;
  const parameterTexts = signature.parameters.map((type, i) =>
    type.kind === "texture" || type.kind === "sampler"
      ? formatType(type)
      : `${signature.roles?.[i]}: ${formatType(type)}`,
  );
  return `\`(${parameterTexts.join(", ")})\``;
}

export const TEXTURE_BUILTINS: readonly Builtin[] = Object.entries(ROWS).map(([name, row]) => ({
  name,
  constant: false,
  stages: row.stages,
  getCandidates: (args) => [getSignature(row, args) ?? []].flat(),
  describeUsage: (args) => describeOverload(row, args),
}));
