/**
 * Generates the parts of `prelude/wrapper/extended-vertex.wgsl` that depend on the shader: the entry
 * point, the inter-stage variables, and the call of `vertex()`.
 */

import { VERTEX_ENTRY } from "../../format/assemble.ts";
import type { Chunk, Feature } from "../../format/chunk.ts";
import { getParticlesUnsupportedReason } from "../../format/sprites.ts";
import {
  hasExtensionTrait,
  UV1_ATTRIBUTE,
  UV1_LOCATION,
  type WrapperExtension,
} from "../../format/wrapper-extensions.ts";
import { displacement } from "../../prelude/generated/chunks.ts";
import { createExtendedSpriteSelector } from "../../prelude/sprite-feature.ts";
import type { ShaderHeader, VaryingInfo } from "../header/header.ts";
import { FIRST_VARYING_LOCATION } from "../header/varyings.ts";
import { createChunk, getBaseChunk, wrapFunction } from "../record/generated-chunks.ts";
import type { PreludeUsage } from "../wrapped/usage.ts";

/** Returns no features for a shader that the base vertex stages can draw. */
export function createVertexStage(
  header: ShaderHeader,
  usage: PreludeUsage,
  extensions: readonly WrapperExtension[],
): Feature[] {
  const extendsSprites =
    (header.bounds !== undefined || hasExtensionTrait({ extensions }, "extendsVertex")) &&
    !getParticlesUnsupportedReason({ blend: header.blend, extensions });
  const features = createMeshStage(header, usage, extensions);
  return extendsSprites ? [createExtendedSpriteSelector(), ...features] : features;
}

function createMeshStage(
  { varyings }: ShaderHeader,
  usage: PreludeUsage,
  extensions: readonly WrapperExtension[],
): Feature[] {
  const hasUv1 = extensions.includes("uv1");
  if (!hasUv1 && !hasExtensionTrait({ extensions }, "extendsVertex")) return [];
  const interpolatesUv1 = usage.has("SurfaceInput.uv1");
  const returnsOutput = extensions.includes("vertexOutput");
  const chunks = [
    ...(returnsOutput || extensions.includes("vertexInputs")
      ? [createVertexCall(varyings, returnsOutput)]
      : []),
    ...(varyings.length > 0
      ? [createVaryingMixer(varyings), ...createSpriteVaryings(varyings)]
      : []),
    ...(varyings.length > 0 || interpolatesUv1
      ? [createSurfaceInput(varyings, interpolatesUv1)]
      : []),
  ];
  const rasterFeature = createRasterFeature(varyings, hasUv1, interpolatesUv1);
  return chunks.length > 0 ? [chunks, rasterFeature] : [rasterFeature];
}

const formatEach = (
  varyings: readonly VaryingInfo[],
  format: (varying: VaryingInfo, index: number) => string,
): string => varyings.map(format).join("");

/** Returns the inter-stage variables of `varyings`, as members to append to a struct. */
const formatMembers = (varyings: readonly VaryingInfo[], firstLocation: number): string =>
  formatEach(varyings, ({ type, interpolation }, index) => {
    const attribute = interpolation ? `@interpolate(${interpolation})` : "";
    return `,@location(${firstLocation + index})${attribute}user${index}:${type}`;
  });

const formatWrites = (varyings: readonly VaryingInfo[]): string =>
  formatEach(varyings, ({ name }, index) => `out.user${index}=pl_vertex_output.${name};`);

const formatReads = (varyings: readonly VaryingInfo[], target: string): string =>
  formatEach(varyings, ({ name }, index) => `${target}.${name}=in.user${index};`);

/** Returns the `pl_displace` of the `displacement` feature, with an adapter around `vertex()`. */
function createVertexCall(varyings: readonly VaryingInfo[], returnsOutput: boolean): Chunk {
  const { name, code, uses } = displacement[0] as Chunk;
  const guards = formatEach(varyings, (varying) => `out.${varying.name}=${formatGuard(varying)};`);
  const result = returnsOutput ? `${guards}pl_vertex_output=out;return out.offset;` : "return out;";
  const adapter = `fn pl_call_vertex(in:VertexInput)->vec3f{var out=vertex(pl_vertex_input(in));${result}}`;
  return createChunk(name, code.replace(/\bvertex\(/, "pl_call_vertex(") + adapter, uses);
}

/** Returns the expression that replaces NaN and infinity in a varying of `out` with 0. */
function formatGuard({ name, type }: VaryingInfo): string {
  if (type === "f32") return `pl_finite(vec4f(out.${name})).x`;
  const swizzle = "xyzw".slice(0, Number(type.charAt(3)));
  return `pl_finite(out.${name}.${swizzle.padEnd(4, "x")}).${swizzle}`;
}

/** A flat varying keeps the value of the first vertex, as in a rasterizer. */
function createVaryingMixer(varyings: readonly VaryingInfo[]): Chunk {
  const statements = formatEach(varyings, ({ name, interpolation }) => {
    const terms = [0, 1, 2].map((corner) => `in[${corner}].${name}*weights[${corner}]`);
    return interpolation === "flat" ? "" : `out.${name}=${terms.join("+")};`;
  });
  return createChunk(
    "pl_mix_varyings",
    `fn pl_mix_varyings(in:array<VertexOutput,3>,weights:vec3f)->VertexOutput{var out=in[0];${statements}return out;}`,
  );
}

function createSurfaceInput(varyings: readonly VaryingInfo[], interpolatesUv1: boolean): Chunk {
  return wrapFunction(
    getBaseChunk("pl_surface_input"),
    (interpolatesUv1 ? "out.uv1=pl_read_uv1(in);" : "") +
      (varyings.length > 0 ? "let source=pl_read_varyings(in);" : "") +
      formatEach(varyings, ({ name }) => `out.${name}=source.${name};`),
  );
}

/**
 * Overrides the declarations of `prelude/wrapper/particle.wgsl`. A sprite has one more inter-stage
 * variable than a mesh, and no `front_facing`, so the same number of varyings fits.
 */
function createSpriteVaryings(varyings: readonly VaryingInfo[]): Chunk[] {
  const members = formatMembers(varyings, FIRST_VARYING_LOCATION + 1);
  return Object.entries({
    pl_ExtendedSprite: getBaseChunk("pl_ExtendedSprite").code.replace("}", `${members}}`),
    pl_write_sprite_varyings: `fn pl_write_sprite_varyings()->pl_ExtendedSprite{var out:pl_ExtendedSprite;${formatWrites(varyings)}return out;}`,
    pl_read_sprite_varyings: `fn pl_read_sprite_varyings(in:pl_ExtendedSprite){${formatReads(varyings, "pl_vertex_output")}}`,
  }).map(([name, code]) => createChunk(name, code));
}

/** The entry point and all that depends on it. A variant with its own entry point omits this. */
function createRasterFeature(
  varyings: readonly VaryingInfo[],
  hasUv1: boolean,
  interpolatesUv1: boolean,
): Feature {
  const parameters = [
    "in:pl_Vertex",
    "@builtin(vertex_index)index:u32",
    ...(hasUv1 ? [`@location(${UV1_LOCATION})${UV1_ATTRIBUTE}:vec2f`] : []),
  ];
  const entryPoint =
    `@vertex fn ${VERTEX_ENTRY}(${parameters})->pl_Varyings{pl_vertex_index=index;` +
    (hasUv1 ? `pl_vertex_uv1=${UV1_ATTRIBUTE};` : "") +
    "var out=pl_project_vertex(in);" +
    formatWrites(varyings) +
    (interpolatesUv1 ? "out.uv1=pl_vertex_uv1;" : "") +
    "return out;}";
  const members =
    formatMembers(varyings, FIRST_VARYING_LOCATION) +
    (interpolatesUv1 ? `,@location(${FIRST_VARYING_LOCATION + varyings.length})uv1:vec2f` : "");
  const reads = formatReads(varyings, "out");

  const codeByName = {
    [VERTEX_ENTRY]: entryPoint,
    pl_Varyings: members && getBaseChunk("pl_Varyings").code.replace("}", `${members}}`),
    pl_read_varyings:
      reads &&
      `fn pl_read_varyings(in:pl_Varyings)->VertexOutput{var out:VertexOutput;${reads}return out;}`,
    pl_read_uv1: interpolatesUv1 && "fn pl_read_uv1(in:pl_Varyings)->vec2f{return in.uv1;}",
  };
  return Object.entries(codeByName).flatMap(([name, code]) =>
    code ? [createChunk(name, code)] : [],
  );
}
