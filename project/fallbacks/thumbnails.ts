/** Downsampled project images, for fallbacks. Each is decoded once and cached by content hash. */

import type { Thumbnail } from "../../compiler/fallback/fallback.ts";
import { isSrgbEncoded, TEXEL_KINDS, type TexelKind } from "../../format/texture-formats.ts";
import type { BuildCache } from "../cache/builds.ts";
import type { CachedFileSystem, ImageInfo } from "../file-system/cached-file-system.ts";
import { enqueueDecode } from "../file-system/decode-queue.ts";
import { decodeThumbnail } from "./decoder-process.ts";

export interface ImageUse {
  /** The image's project-relative name. */
  readonly name: string;
  /** The texel kind of the slot that samples it. */
  readonly texels: TexelKind;
}

type SerializedThumbnail = Omit<Thumbnail, "bytes"> & { readonly base64: string };

export class ThumbnailCache {
  readonly #fileSystem: CachedFileSystem;
  readonly #cache: BuildCache | undefined;
  readonly #thumbnails = new Map<string, Thumbnail>();
  readonly #pendingDecodes = new Map<string, Promise<boolean>>();

  constructor(fileSystem: CachedFileSystem, cache: BuildCache | undefined) {
    this.#fileSystem = fileSystem;
    this.#cache = cache;
  }

  /** Returns `undefined` unless `decode` has processed the image, or it is in the build cache. */
  readonly get = (name: string, texels: TexelKind): Thumbnail | undefined => {
    const key = this.#computeKey(this.#getImageDigest(name), texels);
    const serialized = !this.#thumbnails.has(key) && this.#cache?.get<SerializedThumbnail>(key);
    if (serialized) {
      this.#thumbnails.set(key, { ...serialized, bytes: Uint8Array.fromBase64(serialized.base64) });
    }
    return this.#thumbnails.get(key);
  };

  /** Returns the paths of the images that are corrupt, or have changed since they were hashed. */
  async decode(uses: readonly ImageUse[]): Promise<string[]> {
    const failedPaths = new Set<string>();
    const decodeUse = async (use: ImageUse): Promise<void> => {
      const digest = this.#getImageDigest(use.name);
      const jobKey = `${this.#computeKey(digest, use.texels)}${use.name}`;
      const isDecoded = await this.#pendingDecodes.getOrInsertComputed(jobKey, () =>
        enqueueDecode(() => this.#loadThumbnail(digest, use)).finally(() =>
          this.#pendingDecodes.delete(jobKey),
        ),
      );
      if (!isDecoded) failedPaths.add(this.#fileSystem.toAbsolutePath(use.name));
    };
    await Promise.all(uses.map(decodeUse));
    return [...failedPaths];
  }

  async #loadThumbnail(digest: string, { name, texels }: ImageUse): Promise<boolean> {
    const key = this.#computeKey(digest, texels);
    if (this.#thumbnails.has(key)) return true;
    const path = this.#fileSystem.toAbsolutePath(name);
    const result = await decodeThumbnail({ path, digest, texels });
    if (result.status === "changed") {
      this.#fileSystem.invalidate(path);
      return false;
    }
    if (result.status === "corrupt") {
      const message = `cannot be decoded: ${result.message.split("\n")[0]}`;
      this.#fileSystem.markImageInvalid(path, {
        message,
        hint: "save the image again, with a width and height of at most 16,384 pixels",
      });
      return false;
    }
    this.#thumbnails.set(key, result.thumbnail);
    const { bytes, ...sizes } = result.thumbnail;
    this.#cache?.set(key, { ...sizes, base64: bytes.toBase64() });
    return true;
  }

  #getImageDigest(name: string): string {
    const path = this.#fileSystem.toAbsolutePath(name);
    return (this.#fileSystem.getImageInfo(path) as ImageInfo).digest;
  }

  #computeKey(digest: string, texels: TexelKind): string {
    const text = `${digest} ${isSrgbEncoded(texels)} ${TEXEL_KINDS[texels].appliesColorProfile}`;
    return this.#cache?.computeKey({ file: "", text }) ?? text;
  }
}
