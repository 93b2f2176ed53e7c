/** Porting hints for GLSL, HLSL and Shadertoy names that WGSL does not have. */

import { findByName, type NameTable } from "../../../diagnostics/suggest.ts";
import { translateForeignType } from "../../syntax/type-first.ts";

/** Foreign names with a direct WGSL equivalent. */
const WGSL_EQUIVALENTS: NameTable = {
  lerp: "mix",
  frac: "fract",
  "inversesqrt rsqrt": "inverseSqrt",
  faceforward: "faceForward",
  roundEven: "round",
  mad: "fma",
  "dFdx ddx": "dpdx",
  "dFdy ddy": "dpdy",
  "dFdxFine ddx_fine": "dpdxFine",
  "dFdyFine ddy_fine": "dpdyFine",
  "dFdxCoarse ddx_coarse": "dpdxCoarse",
  "dFdyCoarse ddy_coarse": "dpdyCoarse",
  "bitCount countbits": "countOneBits",
  "bitfieldReverse reversebits": "reverseBits",
  bitfieldExtract: "extractBits",
  bitfieldInsert: "insertBits",
  "findMSB firstbithigh": "firstLeadingBit",
  "findLSB firstbitlow": "firstTrailingBit",
  packHalf2x16: "pack2x16float",
  unpackHalf2x16: "unpack2x16float",
  packUnorm4x8: "pack4x8unorm",
  unpackUnorm4x8: "unpack4x8unorm",
  "textureSize imageSize": "textureDimensions",
  "texelFetch imageLoad": "textureLoad",
  imageStore: "textureStore",
  "barrier GroupMemoryBarrierWithGroupSync": "workgroupBarrier",
  "floatBitsToUint asuint": "bitcast<u32>",
  "floatBitsToInt asint": "bitcast<i32>",
  "uintBitsToFloat intBitsToFloat asfloat": "bitcast<f32>",
  "samplerCube TextureCube": "texture_cube<f32>",
  "True TRUE": "true",
  "False FALSE": "false",
};

const COMPARISONS: NameTable = {
  lessThan: "<",
  lessThanEqual: "<=",
  greaterThan: ">",
  greaterThanEqual: ">=",
  equal: "==",
  notEqual: "!=",
};

const BUILTIN_INPUTS: NameTable = {
  gl_FragCoord: "@builtin(position) position: vec4f",
  gl_FrontFacing: "@builtin(front_facing) isFront: bool",
  "gl_VertexID gl_VertexIndex": "@builtin(vertex_index) index: u32",
  "gl_InstanceID gl_InstanceIndex": "@builtin(instance_index) index: u32",
  gl_GlobalInvocationID: "@builtin(global_invocation_id) id: vec3u",
  gl_LocalInvocationID: "@builtin(local_invocation_id) id: vec3u",
};

const PORTING_HINTS: NameTable = {
  "texture texture2D textureCube tex2D": "write `textureSample(image, imageSampler, uv)`",
  "textureLod texture2DLodEXT tex2Dlod":
    "write `textureSampleLevel(image, imageSampler, uv, level)`",
  "textureGrad tex2Dgrad": "write `textureSampleGrad(image, imageSampler, uv, ddx, ddy)`",
  fmod: "write `x % y`",
  mul: "write `a * b`, which multiplies matrices and vectors too",
  "sqr square": "write `x * x`",
  "f64 i64 u64 long": "WGSL has no 64-bit numbers: use `f32`, `i32` or `u32`",
  rcp: "write `1.0 / x`",
  log10: "write `log(x) / log(10.0)`",
  not: "write `!x`",
  clip: "write `if x < 0.0 { discard; }`",
  inverse: "WGSL cannot invert a matrix: pass the inverse in, or use `transpose` for a rotation",
  "isnan isinf": "WGSL may assume that no value is NaN or infinite: test the inputs instead",
  void: "omit `-> void`: a function that returns nothing has no return type",
  "PI M_PI": "declare it: `const PI = 3.14159265359;`",
  "TAU TWO_PI": "declare it: `const TAU = 6.28318530718;`",
  gl_Position: "return it from the `@vertex` function, as `-> @builtin(position) vec4f`",
  "gl_FragColor fragColor": "return it from the `@fragment` function, as `-> @location(0) vec4f`",
  gl_FragDepth: "return it from the `@fragment` function, as `@builtin(frag_depth)`",
  "iTime iResolution iMouse iFrame": "Shadertoy's inputs are not built in: pass it in a uniform",
};

export function getForeignNameHint(name: string): string | undefined {
  const wgslName = findByName(WGSL_EQUIVALENTS, name) ?? translateForeignType(name);
  if (wgslName !== name) return `WGSL calls it \`${wgslName}\``;
  const operator = findByName(COMPARISONS, name);
  if (operator) return `write \`a ${operator} b\`, which compares vectors too`;
  const input = findByName(BUILTIN_INPUTS, name);
  if (input) return `add the entry point parameter \`${input}\``;
  return findByName(PORTING_HINTS, name);
}
