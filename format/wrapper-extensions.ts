/**
 * The additions to the wrapper that a family links because it names them. A record lists them in
 * `extensions`. They are part of its WGSL, so every pass has them without a host capability. Only
 * an adapter that replaces the wrapper's stages can lack one.
 */

export type WrapperExtension =
  | "billboard"
  /** An optional member of `VertexInput`. */
  | "vertexInputs"
  /** `vertex()` returns a `VertexOutput`. */
  | "vertexOutput"
  | "clipOffset"
  | "farPlane"
  | "uv1"
  | "postLighting"
  /** It calls `sun_shadow()`. */
  | "sunShadow"
  /** `clearcoat`, `clearcoatRoughness` or `sheen` in `SurfaceOutput`. */
  | "surfaceLobes"
  | "transmissionColor"
  | "depthOffset"
  /** The shader calls `surface_base()`, which a material can replace. */
  | "surfaceBase";

export interface Extensions {
  /** Omitted if there are none. */
  readonly extensions?: readonly WrapperExtension[];
}

interface ExtensionTraits {
  /** It needs `prelude/wrapper/extended-vertex.wgsl` to transform or displace a vertex. */
  readonly extendsVertex?: true;
  /** A G-buffer pixel cannot represent it, so an HD host draws the family in a forward pass. */
  readonly needsForwardPass?: true;
  /** The three.js adapter draws it. Otherwise it reports the name and draws the fallback. */
  readonly isSupportedInThree?: true;
}

const EXTENSION_TRAITS: Readonly<Record<WrapperExtension, ExtensionTraits>> = {
  billboard: { extendsVertex: true },
  vertexInputs: { extendsVertex: true },
  vertexOutput: { extendsVertex: true },
  clipOffset: { extendsVertex: true },
  // A deferred host takes a pixel at the far plane for the background.
  farPlane: { extendsVertex: true, needsForwardPass: true },
  // A host without a second UV set supplies `uv`.
  uv1: { isSupportedInThree: true },
  postLighting: { needsForwardPass: true },
  sunShadow: { needsForwardPass: true },
  surfaceLobes: {},
  transmissionColor: { needsForwardPass: true },
  depthOffset: { needsForwardPass: true },
  surfaceBase: { isSupportedInThree: true },
};

export function hasExtensionTrait(
  { extensions = [] }: Extensions,
  trait: keyof ExtensionTraits,
): boolean {
  return extensions.some((name) => EXTENSION_TRAITS[name][trait]);
}

/** The name of the vertex entry point's parameter for the second UV set, and its location. */
export const UV1_ATTRIBUTE = "pl_uv1_attribute";
export const UV1_LOCATION = 15;

/**
 * Adds `members` before the first member of `struct`, and `values` before the first argument of each
 * of its constructors. `code` is printed WGSL, in which no other name or string can match `struct`.
 */
export function prependMembers(
  code: string,
  struct: string,
  members: string,
  values: string,
): string {
  return code
    .replace(`struct ${struct}{`, `$&${members},`)
    .replace(new RegExp(`\\b${struct}\\((?!\\))`, "g"), `$&${values},`);
}
