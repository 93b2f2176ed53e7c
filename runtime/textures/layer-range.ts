/** A layer range holds the layers of one texture slot, contiguously in one texture array. */

import type { ImageRequest } from "./images.ts";
import type { PackableRange } from "./packing.ts";
import type { TextureStorage } from "./types.ts";

export interface TextureArray {
  readonly texture: GPUTexture;
  readonly view: GPUTextureView;
  /** Whether the application owns the texture, in which case it is never written or destroyed. */
  readonly isExternal: boolean;
  /** Set if the device raised an error while creating, uploading to or binding the array. */
  hasFailed?: boolean;
  /** The live ranges in the array. */
  readonly ranges: Set<LayerRange>;
}

export interface LayerRange extends PackableRange {
  readonly key: string;
  /** From the texel kind of its slots. */
  readonly appliesColorProfile: boolean;
  readonly storage: TextureStorage | undefined;
  /** Whether resizing a layer must not blend its opposite edges. */
  readonly clampsEdges: boolean;
  readonly slots: Set<string>;
  referenceCount: number;
  /**
   * - `unconfirmed`: it can be drawn, but its array's error scopes are still pending.
   * - `failed`: a layer or the array failed. Acquiring the slot again returns a usable range.
   */
  state: "loading" | "unconfirmed" | "ready" | "failed";
  /** One per layer. Held from the first load that includes the range until its upload ends. */
  imageRequests?: readonly ImageRequest[];
  /** Set by the load that allocates the range. Resolves once `state` is `ready` or `failed`. */
  upload?: Promise<void>;
  array?: TextureArray;
  /** The index of its first layer in the array. */
  firstLayer: number;
}
