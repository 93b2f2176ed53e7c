/** Identifies the type of an image file, and detects truncation, without decoding it. */

import { readFileSync, statSync } from "node:fs";
import type { DiagnosticMessage } from "../../compiler/diagnostics/collector.ts";
import {
  formatImageFileTypes,
  IMAGE_FILE_TYPES,
  IMAGE_SIGNATURE_BYTES,
  type ImageFileType,
} from "../../format/texture-formats.ts";
import { getSystemErrorMessage } from "./user-error.ts";

const MAX_MEBIBYTES = 256;

const JPEG_SCAN = Buffer.of(0xff, 0xda);
const JPEG_END = Buffer.of(0xff, 0xd9);

/** Each returns false if a file of its type is truncated. */
const COMPLETENESS_CHECKS: Readonly<Record<ImageFileType, (bytes: Buffer) => boolean>> = {
  PNG: (bytes) => bytes.lastIndexOf("IEND") >= 0,
  // Cameras append vendor data, so the end marker need not be the last bytes.
  JPEG: (bytes) => bytes.lastIndexOf(JPEG_END) > bytes.indexOf(JPEG_SCAN),
  WebP: (bytes) => bytes.readUInt32LE(4) + 8 <= bytes.length,
};

interface ImageFile {
  readonly bytes: Buffer;
  /** The file extension of the detected format, regardless of the file's name. */
  readonly extension: string;
}

/** On error, returns a message that the caller prefixes with the file's name. */
export function readImage(path: string): ImageFile | DiagnosticMessage {
  try {
    if (statSync(path).size <= MAX_MEBIBYTES * 2 ** 20) return identifyImage(readFileSync(path));
    return { message: `is larger than ${MAX_MEBIBYTES} MiB`, hint: "scale the image down" };
  } catch (error) {
    return {
      message: `cannot be read: ${getSystemErrorMessage(error)}`,
      hint: "check the file's permissions",
    };
  }
}

/**
 * Frees `bytes` now, and leaves it empty. The garbage collector can retain tens of unreachable images,
 * and the allocator keeps much of that peak. A view of a shared pool is left alone.
 */
export function releaseBytes({ buffer, byteLength }: Uint8Array): void {
  if (buffer.byteLength === byteLength) (buffer as ArrayBuffer).transfer(0);
}

function identifyImage(bytes: Buffer): ImageFile | DiagnosticMessage {
  const headerHex = bytes.toString("hex", 0, IMAGE_SIGNATURE_BYTES);
  for (const [type, { signature, extensions }] of Object.entries(IMAGE_FILE_TYPES)) {
    if (!signature.test(headerHex)) continue;
    return COMPLETENESS_CHECKS[type as ImageFileType](bytes)
      ? { bytes, extension: `.${extensions[0]}` }
      : { message: "is truncated", hint: "save or copy the image again" };
  }
  const isLfsPointer = bytes.toString("latin1", 0, 40).includes("git-lfs");
  return {
    message: `is not a ${formatImageFileTypes()} image`,
    hint: isLfsPointer
      ? "it is a Git LFS pointer: run `git lfs pull`"
      : "save the image in one of these formats",
  };
}
