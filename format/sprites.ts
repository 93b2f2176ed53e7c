import type { FamilyRecord } from "./record.ts";
import { isBlended } from "./render-state.ts";

/** Returns why `family` cannot draw particles, or `undefined` if it can. */
export function getParticlesUnsupportedReason(
  family: Pick<FamilyRecord, "blend" | "extensions">,
): string | undefined {
  if (!isBlended(family)) return "it is not blended";
  return family.extensions?.includes("billboard") ? "it has `billboard`" : undefined;
}
