import type { Feature } from "../../format/chunk.ts";
import { pl_attenuation, pl_respond } from "../../prelude/generated/chunks.ts";

/**
 * Creates a feature for a host's lights. `code` must declare
 * `pl_direct(point: ShadePoint, sun: Light)`, which sums `pl_respond(point, light)` over the
 * lights. In a stylized shader, `pl_respond` calls the shader's `light()`. It may set
 * `pl_attenuation`, which `light_attenuation()` returns.
 */
export function lightLoop(code: string): Feature {
  return [{ name: "pl_direct", code, uses: [pl_attenuation, pl_respond] }];
}
