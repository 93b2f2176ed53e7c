/** Imported by the generated module or the pack of a shader that has globals. */

import type { FamilyRecord } from "../../format/record.ts";
import { registry } from "../registry.ts";
import { enableArrayParams } from "../support/flags.ts";
import { GlobalStore } from "./store.ts";

/** Must be called with each record that has `globals`, before it is drawn. Returns `record`. */
export function declareGlobals(record: FamilyRecord, isHot?: boolean): FamilyRecord {
  // The store validates values at once, which may be before the family is defined.
  enableArrayParams();
  registry.globals ??= new GlobalStore();
  registry.globals.declare(record, isHot);
  return record;
}
