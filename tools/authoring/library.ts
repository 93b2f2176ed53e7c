/** The shader language reference, generated from the prelude and the table of header keys. */

import { HEADER_KEYS } from "../../compiler/header/keys.ts";
import { formatWithOptionalMembers } from "../../compiler/surface/optional-members.ts";
import { PRELUDE_ENTRIES } from "../../prelude/generated/declarations.ts";
import { EXAMPLES } from "../../prelude/generated/examples.ts";
import { UserError } from "../../project/file-system/user-error.ts";

const ENTRY_FUNCTIONS = `fn surface(in: SurfaceInput) -> SurfaceOutput    always; start from surface_default()
fn vertex(in: VertexInput) -> vec3f              with bounds: a world offset in meters
fn vertex(in: VertexInput) -> VertexOutput       its second form, which sets varyings; start from vertex_default(in)
fn post_lighting(in: SurfaceInput, color: vec3f) -> vec3f    with postLighting: on
fn light(p: ShadePoint, l: Light) -> vec3f       with model: stylized, for each light
fn ambient(p: ShadePoint, irradiance: vec3f) -> vec3f    with model: stylized
fn screen(in: ScreenInput) -> vec4f              with kind: post, in place of all the above

Read the header's names as params.<name>, instance.<name>, globals.<name> and tex_<name>(uv).
tex_<name> also comes as _lod(uv, lod), _grad(uv, ddx, ddy), _load(texel), _size() and _layers().
A texture line may end with repeat | clamp | mirror, linear | nearest and anisotropy(n); a ramp needs clamp.
The accessors of a cube(color) or volume(data) slot take a vec3f. The kind hdr stores half floats.
QUALITY is a constant i32 (0 low, 1 medium, 2 high); a branch on it costs nothing at the other tiers.
Loops are for loops of at most 32 iterations, to a constant or to a param with a range. There is no discard: use blend: mask.`;

const GLSL_TO_WGSL = [
  ["float x = 1.0;", "var x = 1.0; (or let, if it never changes)"],
  ["vec3, ivec2, mat3", "vec3f, vec2i, mat3x3f"],
  ["float f(vec2 p) {", "fn f(p: vec2f) -> f32 {"],
  ["float(i), i * 0.5", "f32(i), f32(i) * 0.5"],
  ["c ? a : b", "select(b, a, c)"],
  ["if (c) x = 1.0;", "if c { x = 1.0; }"],
  ["mod(x, y)", "x - y * floor(x / y)"],
  ["atan(y, x)", "atan2(y, x)"],
  ["dFdx, dFdy, inversesqrt", "dpdx, dpdy, inverseSqrt"],
  ["clamp(v, 0.0, 1.0) on a vector", "saturate(v), or clamp(v, vec3f(0), vec3f(1))"],
  ["v.xy = p;", "v = vec3f(p, v.z);"],
  ["p *= 2.0; on a parameter", "var q = p; q *= 2.0;"],
  ["texture(map, uv)", "tex_map(uv)"],
  ["#define N 4", "const N = 4;"],
  ["iTime, uniform float k;", "in.time, //! param k: f32 = 1"],
] as const;

const PUBLIC_ENTRIES = PRELUDE_ENTRIES.filter(({ topic }) => topic);
const isStruct = ({ code }: { code: string }): boolean => code.startsWith("struct");

const SECTIONS = {
  models: (): string =>
    [
      HEADER_KEYS.map((key) => {
        const line = "keywords" in key ? `${key.name}: ${key.keywords.join(" | ")}` : key.example;
        return `//! ${line}    (${key.kinds.join(", ")})`;
      }).join("\n"),
      ENTRY_FUNCTIONS,
      ...PUBLIC_ENTRIES.filter(isStruct).map(({ name, code }) =>
        formatWithOptionalMembers(name, code),
      ),
    ].join("\n\n"),
  functions: (): string =>
    PUBLIC_ENTRIES.filter((entry) => !isStruct(entry))
      .map(({ code, doc }) => `// ${doc}\n${code.replace(/\s*\{.*/s, "")}`)
      .join("\n\n"),
  glsl: (): string => GLSL_TO_WGSL.map(([glsl, wgsl]) => `${glsl.padEnd(32)}${wgsl}`).join("\n"),
  examples: (): string => EXAMPLES.map(({ file, text }) => `// ${file}\n${text}`).join("\n"),
};

export const SECTION_NAMES = Object.keys(SECTIONS) as readonly (keyof typeof SECTIONS)[];

type LibraryResult =
  | { readonly ok: true; readonly sections: readonly string[] }
  | { readonly ok: true; readonly section: string; readonly text: string };

/** Without `section`, returns the list of section names. */
export function getLibrarySection({
  section,
}: {
  readonly section?: string | undefined;
}): LibraryResult {
  if (section === undefined) return { ok: true, sections: SECTION_NAMES };
  const name = SECTION_NAMES.find((candidate) => candidate === section);
  if (!name)
    throw new UserError(
      `\`section\` must be one of ${SECTION_NAMES.join(", ")}, got \`${section}\``,
    );
  return { ok: true, section, text: SECTIONS[name]() };
}
