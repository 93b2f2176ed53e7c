import { coverage, multisampledDepth } from "../../prelude/generated/chunks.ts";
import type { Extension } from "../view/extension.ts";

/** Enables 4x MSAA, which antialiases triangle edges and `mask` cutouts. */
export function msaa(): Extension {
  return { name: "msaa", sampleCount: 4, features: [multisampledDepth], maskFeatures: [coverage] };
}
