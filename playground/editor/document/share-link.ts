/** Encodes a document as deflated JSON in Base64url, for a URL fragment, which no server sees. */

import { isShape } from "../preview/shapes.ts";
import { type ShaderDocument, toFileName } from "./document.ts";

/** Guards against a short link that inflates to a huge size. A shader is at most 16 KB. */
const MAX_DECOMPRESSED_BYTES = 2 ** 20;

export async function encodeFragment(shaderDocument: ShaderDocument): Promise<string> {
  const json = JSON.stringify({
    ...shaderDocument,
    values: Object.fromEntries(shaderDocument.values),
  });
  const deflated = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Rejects if `fragment` is malformed, is too large or contains no shader code. */
export async function decodeFragment(fragment: string): Promise<ShaderDocument> {
  const binary = atob(fragment.slice(1).replaceAll("-", "+").replaceAll("_", "/"));
  const inflated = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(createSizeLimiter(MAX_DECOMPRESSED_BYTES));
  const { name, code, shape, target, doubleSided, values } = await new Response(inflated).json();
  if (typeof code !== "string")
    throw new TypeError(`The link's "code" must be a string, got ${typeof code}.`);
  return {
    name: toFileName(typeof name === "string" ? name : ""),
    code,
    shape: isShape(shape) ? shape : "sphere",
    target: target === "desktop" ? target : "web",
    doubleSided: doubleSided === true,
    values: new Map(Object.entries(values ?? {})),
  };
}

function createSizeLimiter(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let byteCount = 0;
  return new TransformStream({
    transform(chunk, controller) {
      byteCount += chunk.length;
      if (byteCount > maxBytes)
        throw new RangeError(`The link decompresses to more than ${maxBytes} bytes.`);
      controller.enqueue(chunk);
    },
  });
}
