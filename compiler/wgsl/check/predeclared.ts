/** WGSL's predeclared names: types, type generators, builtin functions and enumerants. */

import { BUFFER_VIEWS } from "../builtins/buffers.ts";
import { BUILTIN_FUNCTIONS } from "../builtins/functions.ts";
import type { ExtensionName, ExtensionSet } from "../extensions.ts";
import {
  BOOL,
  COMPARISON_SAMPLER,
  F16,
  F32,
  formatType,
  getMatrixType,
  getTextureType,
  getVectorType,
  I32,
  SAMPLER,
  type ScalarType,
  type TextureDimension,
  type TextureType,
  type Type,
  U32,
  type VectorWidth,
} from "../types.ts";

export type TextureShape = Pick<TextureType, "family" | "dimension" | "multisampled">;

/** A name that creates a type from template arguments. `example` is a valid use, for hints. */
export type TypeGenerator = { readonly kind: "generator"; readonly example: string } & (
  | { readonly category: "numbers"; readonly shape: Type }
  | { readonly category: "texture"; readonly shape: TextureShape }
  | { readonly category: "array" | "atomic" | "buffer" | "pointer" }
);

export type PredeclaredSymbol = (
  | TypeGenerator
  | { readonly kind: "type"; readonly type: Type }
  | { readonly kind: "builtin" | "enumerant" }
) & {
  /** The name is undefined in a module that does not turn this extension on. */
  readonly extension?: ExtensionName | undefined;
};

export const ADDRESS_SPACES = ["function", "private", "workgroup", "uniform", "storage"] as const;
export const ACCESS_MODES = ["read", "write", "read_write"] as const;

const createFormatEntries = (names: string, channel: ScalarType): [string, ScalarType][] =>
  names.split(" ").map((name) => [name, channel]);

/** Maps each storage texel format to its channel type. */
export const TEXEL_FORMATS: ReadonlyMap<string, ScalarType> = new Map([
  ...createFormatEntries(
    "rgba8unorm rgba8snorm bgra8unorm rgba16float r32float rg32float rgba32float",
    F32,
  ),
  ...createFormatEntries(
    "r8unorm rg8unorm r16unorm rg16unorm rgba16unorm rgb10a2unorm rg11b10ufloat",
    F32,
  ),
  ...createFormatEntries("r8snorm rg8snorm r16snorm rg16snorm rgba16snorm r16float rg16float", F32),
  ...createFormatEntries("r8uint rg8uint rgba8uint r16uint rg16uint rgba16uint rgb10a2uint", U32),
  ...createFormatEntries("r8sint rg8sint rgba8sint r16sint rg16sint rgba16sint", I32),
  ...createFormatEntries("r32uint rg32uint rgba32uint", U32),
  ...createFormatEntries("r32sint rg32sint rgba32sint", I32),
]);

const WIDTHS: readonly VectorWidth[] = [2, 3, 4];

const TEXTURE_DIMENSIONS: Record<TextureType["family"], readonly TextureDimension[]> = {
  sampled: ["1d", "2d", "2d_array", "3d", "cube", "cube_array"],
  depth: ["2d", "2d_array", "cube", "cube_array"],
  storage: ["1d", "2d", "2d_array", "3d"],
  external: ["2d"],
};

type Entry = readonly [string, PredeclaredSymbol];

const createTypeEntry = (type: Type): Entry => [formatType(type), { kind: "type", type }];

function createNumericEntries(
  createType: (element: ScalarType) => Type,
  elements: ScalarType[],
): Entry[] {
  const shape = createType(F32);
  const example = formatType(shape);
  return [
    [example.slice(0, -1), { kind: "generator", category: "numbers", shape, example }],
    ...elements.map(createType).map(createTypeEntry),
  ];
}

function createTextureEntry(shape: TextureShape): Entry {
  const isStorage = shape.family === "storage";
  const type = getTextureType({
    ...shape,
    element: F32,
    format: isStorage ? "rgba8unorm" : undefined,
    access: isStorage ? "write" : "read",
  });
  const example = formatType(type);
  const [name = "", template] = example.split("<");
  return template
    ? [name, { kind: "generator", category: "texture", shape, example }]
    : createTypeEntry(type);
}

const TEXTURE_SHAPES: readonly TextureShape[] = [
  ...Object.entries(TEXTURE_DIMENSIONS).flatMap(([family, dimensions]) =>
    dimensions.map((dimension) => ({ family, dimension, multisampled: false }) as TextureShape),
  ),
  { family: "sampled", dimension: "2d", multisampled: true },
  { family: "depth", dimension: "2d", multisampled: true },
];

export const PREDECLARED: ReadonlyMap<string, PredeclaredSymbol> = new Map<
  string,
  PredeclaredSymbol
>([
  ...[F32, I32, U32, BOOL, F16, SAMPLER, COMPARISON_SAMPLER].map(createTypeEntry),
  ...WIDTHS.flatMap((width) =>
    createNumericEntries((element) => getVectorType(width, element), [F32, I32, U32, F16]),
  ),
  ...WIDTHS.flatMap((columns) =>
    WIDTHS.flatMap((rows) =>
      createNumericEntries((element) => getMatrixType(columns, rows, element), [F32, F16]),
    ),
  ),
  ...TEXTURE_SHAPES.map(createTextureEntry),
  ["array", { kind: "generator", category: "array", example: "array<f32, 4>" }],
  ["atomic", { kind: "generator", category: "atomic", example: "atomic<u32>" }],
  ["ptr", { kind: "generator", category: "pointer", example: "ptr<function, f32>" }],
  [
    "buffer",
    { kind: "generator", category: "buffer", example: "buffer<256>", extension: "buffer_view" },
  ],
  ...Array.from(
    BUILTIN_FUNCTIONS,
    ([name, { extension }]): Entry => [name, { kind: "builtin", extension }],
  ),
  ["bitcast", { kind: "builtin" }],
  ...Array.from(
    BUFFER_VIEWS.keys(),
    (name): Entry => [name, { kind: "builtin", extension: "buffer_view" }],
  ),
  ["immediate", { kind: "enumerant", extension: "immediate_address_space" }],
  ...[...ADDRESS_SPACES, ...ACCESS_MODES, ...TEXEL_FORMATS.keys()].map(
    (name): Entry => [name, { kind: "enumerant" }],
  ),
]);

/** Whether `name` is predeclared in a module that turns on `extensions`. */
export function isPredeclared(name: string, extensions: ExtensionSet): boolean {
  const symbol = PREDECLARED.get(name);
  return symbol !== undefined && (!symbol.extension || extensions.has(symbol.extension));
}
