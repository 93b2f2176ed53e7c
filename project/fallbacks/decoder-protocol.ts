/** What `decoder-process.ts` and its child process, `decoder-main.ts`, exchange. */

import type { Thumbnail } from "../../compiler/fallback/fallback.ts";
import type { TexelKind } from "../../format/texture-formats.ts";

/** The child's exit code after its idle timeout. Node itself does not use it. */
export const IDLE_EXIT_CODE = 75;

export interface DecodeRequest {
  readonly path: string;
  /** The digest that the file had when the project read it. */
  readonly digest: string;
  readonly texels: TexelKind;
}

export type DecodeResult =
  | { readonly status: "decoded"; readonly thumbnail: Thumbnail }
  | { readonly status: "changed" }
  | { readonly status: "corrupt"; readonly message: string };

export interface DecodeResponse {
  readonly id: number;
  /** A string is the message of an error that the image did not cause. */
  readonly result: DecodeResult | string;
}
