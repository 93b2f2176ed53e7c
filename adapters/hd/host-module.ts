import { DIRECTIVES } from "../../format/assemble.ts";
import { type Feature, linkChunks } from "../../format/chunk.ts";
import {
  hdHost,
  pl_corner,
  pl_Hit,
  pl_models,
  transmission,
} from "../../prelude/generated/chunks.ts";

/**
 * Prepends to `code` the WGSL declarations that read the frame, light the G-buffer and resolve OIT.
 * Pass the forward pass's `features`, so that deferred and forward lighting match.
 */
export function hostModule(code: string, features: readonly Feature[] = []): string {
  const roots = [pl_corner, pl_Hit, pl_models, ...hdHost];
  return DIRECTIVES + linkChunks(roots, [transmission, ...features, hdHost]) + code;
}
