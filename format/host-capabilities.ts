/**
 * What a shader or a material can require of the renderer that draws it, beyond ABI 1. A record
 * lists its capabilities in `requires`, and a pass lists the host's in `supplies`. If one is missing,
 * it is reported by name and the fallback surface is drawn.
 */

import { formatMessage } from "./messages.ts";

/**
 * `three` is the three.js adapter. `hdRaster` and `hdMeshless` are the HD variants that draw a mesh
 * and those that do not; their host must also list the capability in `supplies`.
 */
export type Adapter = "three" | "hdRaster" | "hdMeshless";

/** `docs/own-renderer.md` says what a renderer does to supply each. */
export type HostCapability =
  /** The model record ends with the `instance` params after the first four floats. */
  | "moreInstanceFloats"
  /** `blend: premultiplied` is drawn in the sorted queue. */
  | "premultipliedBlend"
  /** `blend: multiply` is drawn in the sorted queue. */
  | "multiplyBlend"
  /** A draw's `prepass` is drawn before it. */
  | "depthPrepass"
  /** Draws are sorted by the `order` of their steps. */
  | "renderOrder"
  /** Every step of a material is drawn. */
  | "nextPass"
  /** The depth target has a stencil aspect. */
  | "stencil"
  /** The second UV set is bound at a draw's `uv1Slot`. No record requires it: the default is `uv`. */
  | "uv1"
  /** The frame uniform continues with the main camera's matrices. */
  | "cameraMatrices"
  /** Blended surfaces can sample a copy of the opaque scene's color. */
  | "sceneColor"
  /** A screen effect can sample its own output of the previous frame. */
  | "previousColor";

/** The adapters that support each capability. `shaderkiln/scene` supplies all of them. */
const HOST_CAPABILITIES: Readonly<Record<HostCapability, readonly Adapter[]>> = {
  moreInstanceFloats: ["three", "hdRaster", "hdMeshless"],
  premultipliedBlend: ["hdRaster", "hdMeshless"],
  multiplyBlend: ["hdRaster", "hdMeshless"],
  depthPrepass: ["hdRaster", "hdMeshless"],
  renderOrder: ["hdRaster"],
  nextPass: ["hdRaster"],
  stencil: ["hdRaster"],
  uv1: ["hdRaster"],
  cameraMatrices: ["hdRaster", "hdMeshless"],
  sceneColor: ["hdRaster", "hdMeshless"],
  previousColor: [],
};

export interface Requirements {
  /** The capabilities that the host must supply. Omitted if there are none. */
  readonly requires?: readonly HostCapability[];
}

export const ALL_CAPABILITIES: readonly HostCapability[] = /*#__PURE__*/ Object.keys(
  HOST_CAPABILITIES,
) as HostCapability[];

/** Returns those of `capabilities` that `adapter` supports. */
export function filterCapabilities(
  adapter: Adapter,
  capabilities: readonly HostCapability[] = [],
): HostCapability[] {
  return capabilities.filter((name) => HOST_CAPABILITIES[name]?.includes(adapter));
}

/** Returns a message that names what `records` require and `supplied` lacks, if there is any. */
export function describeMissingCapabilities(
  records: readonly Requirements[],
  supplied: readonly HostCapability[] = [],
): string | undefined {
  const missing = records.flatMap(({ requires = [] }) =>
    requires.filter((name) => !supplied.includes(name)),
  );
  if (missing.length === 0) return undefined;
  return formatMessage`it requires host capabilities that this renderer does not supply: ${missing.join(", ")}`;
}
