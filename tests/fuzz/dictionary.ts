/** The fuzzer's dictionary. In a template, `$` is the replaced text and `#` another expression. */

import { BUILTIN_FUNCTIONS } from "../../compiler/wgsl/builtins/functions.ts";
import { PREDECLARED } from "../../compiler/wgsl/check/predeclared.ts";
import { KEYWORDS } from "../../compiler/wgsl/syntax/keywords.ts";

const splitWords = (text: string) => text.trim().split(/\s+/);
const splitLines = (text: string) => text.trim().split(/\s*\n\s*/);

export const NUMBERS = splitWords(`
  0 1 2 3 4 -1 31 32 33 64 255 65536 2147483647 2147483648 -2147483648 4294967295 4294967296
  9223372036854775807 0i 1i -1i 2147483647i 0u 1u 3u 31u 32u 4294967295u 0x80000000 0.0 -0.0 0.5 1.0
  -1.0 2.5 1e10 1e38 3.5e38 1e-40 1e-46 1e308 65504.0 65520.0 0f 1f -2f 3e38f 1e-45f 0x1p127f 0x1p-149f
  1h 6e4h true false
`);

export const BINARY_OPERATORS = splitWords("+ - * / % & | ^ << >> < <= > >= == != && ||");

export const SYMBOLS = [
  ...BINARY_OPERATORS,
  ...splitWords("= += -= *= /= %= &= |= ^= <<= >>= ++ -- ! ~ -> ( ) [ ] { } , . : ; @ _ /* */ //"),
];

export const CHARACTERS = [
  ..."0123456789.efhiuxpXE_+- \n\r\t#?'\"\\\0\u00a0\u0085\u200d\u2028éπ😀",
];

export const NAMES = [
  ...KEYWORDS,
  ...PREDECLARED.keys(),
  ...splitWords(`
    x xy xyz xyzw rgb xg wwww fract whole exp old_value exchanged position frag_depth sample_mask
    sample_index vertex_index global_invocation_id flat perspective sample first location builtin
    size align id invariant must_use vertex fragment compute workgroup_size off info warning error
  `),
];

export const BUILTINS = [...BUILTIN_FUNCTIONS.keys()];

export const TYPES = splitWords(`
  bool i32 u32 f32 f16 vec2f vec3f vec4f vec2i vec3u vec4u vec3<bool> vec2h mat2x2f mat3x2f mat4x4f
  array<$,2> array<$,1> array<$> array<$,65536> array<vec3f,3> atomic<u32> atomic<i32> sampler
  ptr<function,$> ptr<private,$> ptr<storage,$> ptr<storage,$,read_write> ptr<uniform,$>
  ptr<workgroup,$> texture_2d<f32> texture_3d<u32> texture_depth_cube texture_multisampled_2d<f32>
  texture_storage_2d<r32float,read_write> texture_storage_1d<rgba8uint,read> texture_external
  atomic<vec2u> buffer buffer<32> ptr<immediate,$>
`);

/** Most templates preserve the type of `$` if `#` has the same type. */
export const EXPRESSION_TEMPLATES = splitLines(`
  ($)
  -($)
  !($)
  ~($)
  *&$
  *$
  &$
  select($, #, # < #)
  select(#, $, true)
  array($, #)[1]
  array(#, $, #)[u32(#)]
  vec2($, #).x
  vec3($).z
  vec4(#, $, #, #)[i32(#)]
  (mat2x2($, #, #, #) * vec2(#))[0]
  ($).xy
  ($)[#]
  f32($)
  i32($)
  u32($)
  bool($)
  bitcast<f32>($)
  bitcast<u32>($)
  bitcast<vec2i>($)
  modf($).fract
  frexp($).fract
  clamp($, #, #)
  mix($, #, #)
  smoothstep(#, #, $)
  extractBits($, #, #)
  ldexp($, #)
  dpdx($)
  subgroupAdd($)
  subgroupShuffleXor($, u32(#))
  (false && $)
  (true || $)
`);

/** `?` is a placeholder for a condition. */
export const STATEMENT_TEMPLATES = splitLines(`
  { $ }
  $ $
  if ? { $ }
  if ? { } else { $ }
  if ? { $ } else if ? { return; }
  if ? { return; } $
  if ? { return #; } $
  if ? { break; } $
  if ? { continue; } $
  $ if ? { break; }
  $ if ? { continue; }
  $ return;
  $ return #;
  $ break;
  $ continue;
  if ? { discard; } $
  loop { $ break; }
  loop { $ if ? { break; } }
  loop { if ? { return #; } $ }
  loop { $ continuing { break if ?; } }
  loop { if ? { break; } continuing { $ } }
  loop { break; continuing { $ } }
  while ? { $ }
  for (var k = 0; k < 2; k++) { $ }
  for (var k = 0; k < 3; k++) { $ if ? { break; } }
  for (; ?; ) { $ }
  for (;;) { $ }
  switch i32(#) { case 1 { $ } default { } }
  switch 0u { case 0, default { if ? { break; } $ } }
  _ = #; $
  let added = #; $
  var added = #; $
  const added = #; $
  let added = &#; $
  # = #; $
  $ # = #;
  $ # += #;
  const_assert ?; $
  _ = dpdx(1.0); $
  $ _ = fwidth(1.0);
  _ = ? && dpdy(1.0) > 0; $
  workgroupBarrier(); $
  $ _ = subgroupElect();
  $ #.yx = #.xy;
  @diagnostic(off, subgroup_uniformity) { $ }
  $ storageBarrier();
  @diagnostic(off, derivative_uniformity) { $ }
  @diagnostic(error, derivative_uniformity) if ? { $ }
`);

export const ATTRIBUTES = splitLines(`
  @align(8)
  @align(64)
  @size(4)
  @size(64)
  @id(1)
  @location(0)
  @location(3)
  @interpolate(flat)
  @invariant
  @builtin(position)
  @builtin(sample_mask)
  @blend_src(1)
  @subgroup_size(16)
  @must_use
  @vertex
  @fragment
  @compute @workgroup_size(1)
  @group(0) @binding(1)
  @diagnostic(off, derivative_uniformity)
`);
