/** The builtin functions by name, except those with a type argument (`bitcast.ts`, `buffers.ts`). */

import { BUFFER_LENGTH } from "./buffers.ts";
import type { Builtin } from "./builtin.ts";
import {
  BOOLEANS,
  CONCRETE_INTEGERS,
  createOverloadSet,
  F32_ONLY,
  FLOATS,
  NUMBERS,
  type OverloadPatterns,
  SCALARS,
  SIGNED,
} from "./overload-patterns.ts";
import { POINTER_BUILTINS } from "./pointers.ts";
import { SUBGROUP_BUILTINS } from "./subgroups.ts";
import { TEXTURE_BUILTINS } from "./textures.ts";

const UNARY = "gen<T> -> gen<T>";
const BINARY = "gen<T>, gen<T> -> gen<T>";
const TERNARY = "gen<T>, gen<T>, gen<T> -> gen<T>";

/** Each row has the space-separated names of builtins, then the overloads that they share. */
type BuiltinTable = readonly (readonly [names: string, ...overloads: OverloadPatterns])[];

const CONSTANT_ROWS: BuiltinTable = [
  ["acos acosh asin asinh atan atanh cos cosh sin sinh tan tanh degrees radians", FLOATS, UNARY],
  ["ceil floor fract round saturate trunc", FLOATS, UNARY],
  ["exp exp2 log log2 sqrt inverseSqrt", FLOATS, UNARY],
  ["atan2 pow step", FLOATS, BINARY],
  ["fma smoothstep", FLOATS, TERNARY],
  ["mix", FLOATS, TERNARY, "vecN<T>, vecN<T>, T -> vecN<T>"],
  ["frexp", FLOATS, "gen<T> -> frexp<T>"],
  ["modf", FLOATS, "gen<T> -> modf<T>"],
  ["ldexp", FLOATS, "gen<T>, gen<exponent> -> gen<T>", "gen<T>, gen<i32> -> gen<T>"],
  ["quantizeToF16", F32_ONLY, UNARY],
  ["abs", NUMBERS, UNARY],
  ["sign", SIGNED, UNARY],
  ["max min", NUMBERS, BINARY],
  ["clamp", NUMBERS, TERNARY],

  ["length", FLOATS, "gen<T> -> T"],
  ["distance", FLOATS, "gen<T>, gen<T> -> T"],
  ["dot", NUMBERS, "vecN<T>, vecN<T> -> T"],
  ["cross", FLOATS, "vec3<T>, vec3<T> -> vec3<T>"],
  ["normalize", FLOATS, "vecN<T> -> vecN<T>"],
  ["reflect", FLOATS, "vecN<T>, vecN<T> -> vecN<T>"],
  ["refract", FLOATS, "vecN<T>, vecN<T>, T -> vecN<T>"],
  ["faceForward", FLOATS, "vecN<T>, vecN<T>, vecN<T> -> vecN<T>"],
  ["determinant", FLOATS, "matCxC<T> -> T"],
  ["transpose", FLOATS, "matCxR<T> -> matRxC<T>"],

  ["all any", BOOLEANS, "gen<T> -> bool"],
  ["select", SCALARS, "gen<T>, gen<T>, bool -> gen<T>", "vecN<T>, vecN<T>, vecN<bool> -> vecN<T>"],

  ["countLeadingZeros countOneBits countTrailingZeros", CONCRETE_INTEGERS, UNARY],
  ["firstLeadingBit firstTrailingBit reverseBits", CONCRETE_INTEGERS, UNARY],
  ["extractBits", CONCRETE_INTEGERS, "gen<T>, u32, u32 -> gen<T>"],
  ["insertBits", CONCRETE_INTEGERS, "gen<T>, gen<T>, u32, u32 -> gen<T>"],

  ["pack2x16float pack2x16snorm pack2x16unorm", F32_ONLY, "vec2<f32> -> u32"],
  ["pack4x8snorm pack4x8unorm", F32_ONLY, "vec4<f32> -> u32"],
  ["pack4xI8 pack4xI8Clamp", CONCRETE_INTEGERS, "vec4<i32> -> u32"],
  ["pack4xU8 pack4xU8Clamp", CONCRETE_INTEGERS, "vec4<u32> -> u32"],
  ["unpack2x16float unpack2x16snorm unpack2x16unorm", F32_ONLY, "u32 -> vec2<f32>"],
  ["unpack4x8snorm unpack4x8unorm", F32_ONLY, "u32 -> vec4<f32>"],
  ["unpack4xI8", CONCRETE_INTEGERS, "u32 -> vec4<i32>"],
  ["unpack4xU8", CONCRETE_INTEGERS, "u32 -> vec4<u32>"],
  ["dot4I8Packed", CONCRETE_INTEGERS, "u32, u32 -> i32"],
  ["dot4U8Packed", CONCRETE_INTEGERS, "u32, u32 -> u32"],
];

const DERIVATIVE_ROWS: BuiltinTable = [
  ["dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine", F32_ONLY, UNARY],
  ["fwidth fwidthCoarse fwidthFine", F32_ONLY, UNARY],
];

const BARRIER_ROWS: BuiltinTable = [
  ["storageBarrier textureBarrier workgroupBarrier", F32_ONLY, "-> void"],
];

function createBuiltins(
  rows: BuiltinTable,
  traits: Pick<Builtin, "constant" | "stages">,
): Builtin[] {
  return rows.flatMap(([names, ...overloads]) =>
    names.split(" ").map((name) => ({ name, ...traits, ...createOverloadSet([overloads]) })),
  );
}

export const BUILTIN_FUNCTIONS: ReadonlyMap<string, Builtin> = new Map(
  [
    ...createBuiltins(CONSTANT_ROWS, { constant: true }),
    ...createBuiltins(DERIVATIVE_ROWS, { constant: false, stages: ["fragment"] }),
    ...createBuiltins(BARRIER_ROWS, { constant: false, stages: ["compute"] }),
    ...TEXTURE_BUILTINS,
    ...POINTER_BUILTINS,
    ...SUBGROUP_BUILTINS,
    BUFFER_LENGTH,
  ].map((builtin) => [builtin.name, builtin]),
);
