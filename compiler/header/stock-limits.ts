/** The `paramBytes` and `costCap` header keys, with which a stock module overrides its limits. */

import type { Cost } from "../cost/operation-costs.ts";
import { type HeaderCursor, HeaderSyntaxError } from "./cursor.ts";
import * as messages from "./messages.ts";

export const MAX_PARAMS_BYTES = 256;
const MAX_STOCK_PARAMS_BYTES = 2048;

export interface StockLimits {
  /** The maximum size of the params, in bytes. Applies to the `param` lines after this line. */
  readonly paramBytes?: number;
  /** Replaces the hard cost caps of every target. */
  readonly costCap?: Cost;
}

export const STOCK_KEYS: readonly (keyof StockLimits)[] = ["paramBytes", "costCap"];

export function parseStockLimit(key: keyof StockLimits, cursor: HeaderCursor): StockLimits {
  cursor.expectToken(":");
  if (key === "costCap")
    return { costCap: { units: cursor.readNumber(), fetches: cursor.readNumber() } };
  const token = cursor.peek();
  const bytes = cursor.readNumber();
  if (bytes % 16 === 0 && bytes > MAX_PARAMS_BYTES && bytes <= MAX_STOCK_PARAMS_BYTES) {
    return { paramBytes: bytes };
  }
  throw new HeaderSyntaxError(
    token,
    messages.invalidParamBytes(bytes, MAX_PARAMS_BYTES, MAX_STOCK_PARAMS_BYTES),
  );
}
