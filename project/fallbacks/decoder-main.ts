/** The entry of the child process that `decoder-process.ts` starts. */

import { isSrgbEncoded } from "../../format/texture-formats.ts";
import { openImage } from "../file-system/decode.ts";
import { loadDigestFunction } from "../file-system/digest.ts";
import { readImage, releaseBytes } from "../file-system/image.ts";
import {
  type DecodeRequest,
  type DecodeResponse,
  type DecodeResult,
  IDLE_EXIT_CODE,
} from "./decoder-protocol.ts";
import { downsampleImage, THUMBNAIL_SIZE } from "./downsample.ts";

/** The timer is in this process, because a minifier can block the parent's event loop for seconds. */
const IDLE_TIMEOUT_MS = 500;

const digestFunction = loadDigestFunction();
let activeCount = 0;
let idleTimer: NodeJS.Timeout | undefined;

async function decodeThumbnail({ path, digest, texels }: DecodeRequest): Promise<DecodeResult> {
  const computeDigest = await digestFunction;
  const file = readImage(path);
  if (!("bytes" in file) || computeDigest(file.bytes) !== digest) return { status: "changed" };
  const image = await openImage(file.bytes, texels);
  const pixels = await image
    .raw()
    .toBuffer({ resolveWithObject: true })
    .catch((error: Error) => error);
  releaseBytes(file.bytes);
  if (pixels instanceof Error) return { status: "corrupt", message: pixels.message };
  const { width, height } = pixels.info;
  const bytes = downsampleImage({ bytes: pixels.data, width, height }, isSrgbEncoded(texels));
  releaseBytes(pixels.data);
  return { status: "decoded", thumbnail: { size: THUMBNAIL_SIZE, width, height, bytes } };
}

process.on("message", async ({ id, ...request }: DecodeRequest & { id: number }) => {
  clearTimeout(idleTimer);
  activeCount++;
  const result = await decodeThumbnail(request).catch((error: Error) => error.message);
  // The callback discards the error of a parent that has exited.
  process.send?.({ id, result } satisfies DecodeResponse, () => {});
  if (--activeCount === 0)
    idleTimer = setTimeout(() => process.exit(IDLE_EXIT_CODE), IDLE_TIMEOUT_MS).unref();
});

// Ctrl+C reaches the whole process group. The parent handles it, and its exit ends this process.
process.on("SIGINT", () => {});
