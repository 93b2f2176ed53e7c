/** Generates the `tex_*` accessors of a header's texture slots, each on its first use. */

import { getParamsByteSize, getSlotBindings } from "../../format/param-block.ts";
import { getSlotShape, type SlotShape, TEXEL_KINDS } from "../../format/texture-formats.ts";
import { formatNameList } from "../diagnostics/suggest.ts";
import type { ShaderHeader, TextureInfo } from "../header/header.ts";
import { TEXEL_KIND_NAMES } from "../header/textures.ts";

/** The WGSL fragments from which the accessors of one slot are built. */
interface SlotCode {
  readonly textureVariable: string;
  /** The expression that loads the slot's 32-bit word from the material's param block. */
  readonly word: string;
  /** The wrapper function's arguments before the accessor's own. */
  readonly leadingArguments: string;
  readonly dimension: SlotDimension;
  /** The extra `layer` parameter of an array slot, or an empty string. */
  readonly layerParameter: string;
}

/** What the accessors of a 2D, cube or volume slot differ in. */
interface SlotDimension {
  /** Follows the name of the binding and of each wrapper function. */
  readonly infix: string;
  readonly coordinateName: string;
  readonly coordinateCount: 2 | 3;
  readonly sizeType: "vec2u" | "vec3u";
}

interface Restriction {
  /** The slots that it allows, for a message. */
  readonly description: string;
  allowsSlot(slot: TextureInfo): boolean;
}

interface Accessor {
  readonly suffix: string;
  /** Restricts the accessor to some slots. Default: all slots. */
  readonly restrictions?: readonly Restriction[];
  /** Returns the WGSL after the function name: parameters, return type and body. */
  generateCode(slot: SlotCode): string;
}

const PLANAR: SlotDimension = {
  infix: "",
  coordinateName: "uv",
  coordinateCount: 2,
  sizeType: "vec2u",
};

const SLOT_DIMENSIONS: Readonly<Record<SlotShape, SlotDimension>> = {
  plain: PLANAR,
  array: PLANAR,
  draw: PLANAR,
  cube: { infix: "_cube", coordinateName: "direction", coordinateCount: 3, sizeType: "vec2u" },
  volume: { infix: "_volume", coordinateName: "uvw", coordinateCount: 3, sizeType: "vec3u" },
};

/**
 * Creates an accessor that forwards `parameters` to a wrapper function. In `parameters`, `uv` stands
 * for the slot's coordinate and `vecN` for a vector of its length. In `target`, `*` is its infix.
 */
function createForwardingAccessor(suffix: string, target: string, parameters: string): Accessor {
  return {
    suffix,
    generateCode({ leadingArguments, dimension, layerParameter }) {
      const declarations = parameters
        .replace("uv", dimension.coordinateName)
        .replaceAll("vecN", `vec${dimension.coordinateCount}`);
      const names = declarations.replace(/: \w+/g, "");
      const callee = target.replace("*", dimension.infix);
      return `(${declarations}${layerParameter}) -> vec4f { return ${callee}(${leadingArguments}, ${names}); }`;
    },
  };
}

const LOADABLE_KINDS = TEXEL_KIND_NAMES.filter((kind) => TEXEL_KINDS[kind].supportsLoad);

const ACCESSORS: readonly Accessor[] = [
  createForwardingAccessor("", "pl_sample*", "uv: vecNf"),
  createForwardingAccessor("_lod", "pl_sample*_lod", "uv: vecNf, lod: f32"),
  createForwardingAccessor("_grad", "pl_sample*_grad", "uv: vecNf, ddx: vecNf, ddy: vecNf"),
  {
    ...createForwardingAccessor("_load", "pl_load*", "texel: vecNi"),
    restrictions: [
      { description: "2D or `volume(...)`", allowsSlot: ({ shape }) => shape !== "cube" },
      {
        description: formatNameList(LOADABLE_KINDS),
        allowsSlot: ({ texels }) => LOADABLE_KINDS.includes(texels),
      },
    ],
  },
  {
    suffix: "_size",
    generateCode: ({ textureVariable, dimension }) =>
      `() -> ${dimension.sizeType} { return textureDimensions(${textureVariable}); }`,
  },
  {
    suffix: "_layers",
    generateCode: ({ word }) => `() -> u32 { return pl_layers(${word}); }`,
    restrictions: [
      { description: "`array(...)`", allowsSlot: ({ shape }) => getSlotShape(shape).isLayered },
    ],
  },
];

export interface ParsedAccessorName {
  readonly slot: TextureInfo;
  readonly accessor: Accessor;
  /** Whether `accessor` is available for this kind of slot. */
  readonly isAvailable: boolean;
  readonly violatedRestriction: Restriction | undefined;
}

export function parseAccessorName(
  name: string,
  header: Pick<ShaderHeader, "textures">,
): ParsedAccessorName | undefined {
  // Slot names are camelCase, so the second underscore starts the suffix.
  const [, slotName, suffix] = /^tex_([^_]+)(.*)$/.exec(name) ?? [];
  const slot = header.textures.find((candidate) => candidate.name === slotName);
  const accessor = ACCESSORS.find((candidate) => candidate.suffix === suffix);
  if (!slot || !accessor) return undefined;
  const violatedRestriction = accessor.restrictions?.find(({ allowsSlot }) => !allowsSlot(slot));
  return { slot, accessor, isAvailable: !violatedRestriction, violatedRestriction };
}

export function getAccessorNames(header: ShaderHeader): string[] {
  return header.textures
    .flatMap((slot) => ACCESSORS.map(({ suffix }) => `tex_${slot.name}${suffix}`))
    .filter((name) => parseAccessorName(name, header)?.isAvailable);
}

export function generateAccessor(
  { slot, accessor }: ParsedAccessorName,
  header: ShaderHeader,
): string {
  const index = header.textures.indexOf(slot);
  const binding = getSlotBindings(header.textures)[index];
  const offset = getParamsByteSize(header.params) + index * 4;
  const word = `pl_words(${offset >> 4}).${"xyzw"[index % 4]}`;
  const dimension = SLOT_DIMENSIONS[slot.shape];
  const textureVariable = `pl_texture${binding}${dimension.infix}`;
  const selectorArguments = {
    plain: [`${word} & 0xffff`],
    array: [`pl_layer(${word}, layer)`],
    draw: ["0"],
    cube: [`pl_cube_axes(${word})`],
    volume: [],
  };
  const signatureAndBody = accessor.generateCode({
    textureVariable,
    dimension,
    word,
    leadingArguments: [textureVariable, ...selectorArguments[slot.shape]].join(", "),
    layerParameter: getSlotShape(slot.shape).isLayered ? ", layer: u32" : "",
  });
  return `fn tex_${slot.name}${accessor.suffix}${signatureAndBody}`;
}
