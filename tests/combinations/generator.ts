/** Composes random subsets of the surface language into a shader, an imported file and a material. */

import type { Random } from "../../bench/support/random.ts";
import { createLightingFunctions, formatHeader } from "../support/shaders.ts";

/** One addition. `value` is an `f32` expression for any entry function, `pixel` one for `surface()`. */
interface Addition {
  readonly header?: readonly string[];
  readonly code?: string;
  readonly value?: string;
  readonly pixel?: string;
  /** Statements on `s`. */
  readonly surface?: string;
  readonly material?: object;
}

export const LIBRARY = `//! param libraryGain: f32 = 1
//! global libraryWind: vec2f = (0, 1)
//! texture libraryMask: data = "white" mirror
fn get_library_value() -> f32 {
  return params.libraryGain * globals.libraryWind.y * tex_libraryMask_lod(vec2f(), 0).x;
}`;

const COMMON_ADDITIONS: readonly Addition[] = [
  { value: "camera.view[0].x + camera.inverseProjection[1].y + camera.near" },
  { value: "camera.position.x + camera.resolution.y" },
  { value: "model.inverseMatrix[0].x + model.normalMatrix[1].y + model.matrix[3].x" },
  { value: "sun.direction.y * sun.color.r" },
  { value: "time_phase(0.3)" },
  { value: "f32(QUALITY)" },
  { surface: "if QUALITY == 2 { s.emission.g += noise3(in.worldPos) + in.uv1.x + camera.far; }" },
  { surface: "if QUALITY == 0 { s.depthOffset = in.tangent.x; }" },
  { header: ["param stops: array<vec3f, 3>"], value: "params.stops[1].y" },
  { header: ["param basis: mat3x3f", "param bits: u32 = 1"], value: "params.basis[params.bits].x" },
  { header: ["param glass: colorAlpha = #11223344"], value: "params.glass.a" },
  {
    header: ["param steps: i32 = 2 [0, 3]"],
    surface: "for (var i = 0; i < params.steps; i++) { s.roughness *= 0.5; }",
  },
  { header: ["global snowLevel: f32 = 0 [0, 1]"], value: "globals.snowLevel" },
  { header: ["global trail: array<vec4f, 64>"], value: "globals.trail[i32(in.time)].w" },
  { header: ["instance heat: f32 = 0"], value: "instance.heat" },
  {
    header: ["instance team: color = (1, 0, 0)", "instance rect: vec4f = (0, 0, 1, 1)"],
    value: "instance.team.g + instance.rect.w",
  },
  { code: 'import { get_library_value } from "./library.wgsl";', value: "get_library_value()" },
  { header: ['texture ramp: color = "white" clamp nearest'], pixel: "tex_ramp(in.uv).r" },
  {
    header: ['texture detail: data = "black"'],
    value: "tex_detail_load(vec2i()).x + tex_detail_lod(in.uv, 0).x",
    material: { samplers: { detail: { wrap: "clamp", anisotropy: 4 } } },
  },
  { header: ['texture sky: cube(color) = "black"'], pixel: "tex_sky(in.normal).r" },
  { header: ['texture cloud: volume(data) = "white"'], value: "tex_cloud_lod(in.normal, 0).r" },
  { header: ['texture light: hdr = "black" anisotropy(4)'], pixel: "tex_light(in.uv).r" },
  { header: ['texture tiles: array(color) = "white"'], pixel: "tex_tiles(in.uv, 1).r" },
  { header: ['drawTexture decal: data = "black" clamp'], pixel: "tex_decal(in.uv).r" },
  { pixel: "in.uv1.y" },
  { pixel: "f32(in.frontFacing) + in.screenUv.x + in.worldDdx.x + in.particleAge + in.color.r" },
  { pixel: "sun_shadow(in.worldPos, in.normal)" },
  { surface: "s.depthOffset = 0.1;" },
  { surface: "s.normal = vec3f(in.uv, 1);" },
  { surface: "s = SurfaceOutput(s.baseColor, 1, s.normal, 1, 0, 1, 0, s.emission, 0);" },
  { material: { depthBias: -2, renderOrder: 1 } },
  { material: { stencil: { reference: 1, passOp: "replace" } } },
];

const LIT_ADDITIONS: readonly Addition[] = [
  { surface: "s.clearcoat = 1; s.clearcoatRoughness = in.uv.x; s.sheen = 0.5;" },
  { surface: "s.transmission = 0.5; s.transmissionColor = vec3f(1, 0, 0);" },
];

const BLENDED_ADDITIONS: readonly (readonly Addition[])[] = [
  [
    { header: ["reads: color"], pixel: "scene_color(in.screenUv).r" },
    { header: ["reads: depth"], pixel: "scene_depth(in.screenUv) + scene_depth_behind(in)" },
    { header: ["reads: color, depth"], pixel: "scene_color(scene_normal(in.screenUv).xy).r" },
  ],
];

const VERTEX_VALUES = [
  "in.tangent.x",
  "in.uv1.x",
  "in.instanceRandom",
  "f32(in.vertexIndex)",
  "in.particleCenter.x + in.particleAge",
];

const VERTEX_STATEMENTS = [
  "v.offset.y = sum;",
  "v.normal.x += sum;",
  "v.uv.x = sum; v.color.r = sum;",
  "v.clipOffset.x = sum;",
  "if QUALITY == 2 { v.clipOffset.y = in.uv1.y; }",
];

const BASES = [
  { baseColor: "#f00" },
  { baseColorTexture: "white", shading: "unlit" },
  { normalTexture: "flat", emissiveTexture: "white", clearcoat: 1 },
];

export function generateCombination(random: Random): { shader: string; material: object } {
  const isSelected = (probability: number) => random.nextBoolean(probability);
  const pickSubset = (items, probability = 0.3) => items.filter(() => isSelected(probability));
  const pickOptional = (items, probability = 0.3) =>
    isSelected(probability) ? [random.pickItem(items)] : [];

  const model = random.pickItem(["lit", "unlit", "stylized"]);
  const blend = random.pickItem(["opaque", "mask", "blend", "add", "premultiplied", "multiply"]);
  const isBlended = blend !== "opaque" && blend !== "mask";
  const additions: Addition[] = [
    ...pickSubset(COMMON_ADDITIONS, random.pickItem([0.1, 0.3, 0.6])),
    ...(model === "lit" ? pickSubset(LIT_ADDITIONS, 0.5) : []),
    ...(isBlended ? BLENDED_ADDITIONS.flatMap((choices) => pickOptional(choices, 0.6)) : []),
  ];
  const collect = (key: keyof Addition) => additions.flatMap((addition) => addition[key] ?? []);
  const formatSum = (terms: string[]) => ["0.5", ...terms].join(" + ");

  const vertexForm = random.pickItem(["none", "offset", "output", "output"]);
  const varyingCount = vertexForm === "output" ? random.pickItem([0, 1, 3, 7, 8]) : 0;
  const varyings = Array.from({ length: varyingCount }, (_, index) => `data${index}`);
  const hasPostLighting = isSelected(0.3);
  const hasBase = isSelected(0.4);
  const billboard = pickOptional(["billboard: on", "billboard: y"], 0.2);
  const header = [
    `model: ${model}`,
    `blend: ${blend}`,
    ...billboard,
    ...pickOptional(["cull: front", "cull: none"]),
    ...pickOptional(["depthWrite: on", "depthWrite: off", "depthWrite: prepass"]),
    ...pickOptional(["depthCompare: greater", "depthCompare: always"], 0.2),
    ...(vertexForm === "none" ? [] : ["bounds: 1"]),
    ...(hasPostLighting ? ["postLighting: on"] : []),
    ...varyings.map((name) => `varying ${name}: vec4f ${pickOptional(["flat", "linear"])}`),
    ...collect("header"),
  ];

  const vertexSum = formatSum([...pickSubset(collect("value"), 0.5), ...pickSubset(VERTEX_VALUES)]);
  const vertexFunctions = {
    none: "",
    offset: `fn vertex(in: VertexInput) -> vec3f { return vec3f(${vertexSum}); }`,
    output: `fn vertex(in: VertexInput) -> VertexOutput {
      let sum = ${vertexSum};
      var v = vertex_default(in);
      ${pickSubset(VERTEX_STATEMENTS, 0.4).join(" ")}
      ${varyings.map((name) => `v.${name} = vec4f(sum);`).join(" ")}
      return v;
    }`,
  };
  const pixelTerms = [
    ...collect("value"),
    ...collect("pixel"),
    ...varyings.map((name) => `in.${name}.x`),
  ];
  const lightSum = formatSum(collect("value").filter((value) => !value.includes("in.")));
  const shader = `${formatHeader(header)}${collect("code").join("\n")}
${vertexFunctions[vertexForm]}
fn surface(in: SurfaceInput) -> SurfaceOutput {
  var s = ${hasBase ? "surface_base(in)" : "surface_default()"};
  ${collect("surface").join("\n  ")}
  s.emission.r += ${formatSum(pixelTerms)};
  s.opacity *= s.emission.r;
  return s;
}
${model === "stylized" ? createLightingFunctions(`l.color * (${lightSum})`, "irradiance") : ""}
${
  hasPostLighting
    ? `fn post_lighting(in: SurfaceInput, color: vec3f) -> vec3f {
        return color * (${formatSum(pickSubset(pixelTerms, 0.5))});
      }`
    : ""
}`;

  const canOverrideAlpha = ["opaque", "mask", "blend"].includes(blend);
  const hasParticles = isBlended && billboard.length === 0;
  const material = Object.assign(
    { meshes: ["static", "skinned", ...(hasParticles ? ["particles"] : [])] },
    ...collect("material"),
    ...(hasBase ? pickOptional(BASES, 0.9) : []),
    ...pickOptional([{ cull: "none" }, { depthWrite: "prepass" }, { depthCompare: "equal" }]),
    ...pickOptional(
      canOverrideAlpha
        ? ["opaque", "mask", "blend"].map((alphaMode) => ({
            alphaMode,
            meshes: ["static", "skinned"],
          }))
        : [{}],
    ),
  );
  return { shader, material };
}
