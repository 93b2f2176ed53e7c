/** Sets the flags that a record requires. */

import {
  listRequiredSupport,
  type SupportFields,
  type SupportName,
} from "../../format/runtime-support.ts";
import {
  enableAlphaPrepass,
  enableArrayParams,
  enableBlending,
  enableCustomState,
  enableHostCapabilities,
  enableInstanceParams,
  enableSceneReads,
  enableTextures,
  enableWrapperExtensions,
} from "./flags.ts";

const ENABLE_FUNCTIONS: Readonly<Record<SupportName, () => void>> = {
  enableAlphaPrepass,
  enableArrayParams,
  enableBlending,
  enableCustomState,
  enableHostCapabilities,
  enableInstanceParams,
  enableSceneReads,
  enableTextures,
  enableWrapperExtensions,
};

/** Returns `record`. An emitted module passes the functions that its record requires. */
export function withSupport<Fields>(
  record: Fields,
  enableFunctions: readonly (() => void)[],
): Fields {
  for (const enable of enableFunctions) enable();
  return record;
}

/** For a record that is known only at run time. The caller's bundle has all optional code. */
export function enableRequiredSupport(record: SupportFields): void {
  for (const name of listRequiredSupport(record)) ENABLE_FUNCTIONS[name]();
}
