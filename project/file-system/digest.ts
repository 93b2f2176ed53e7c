import xxhash from "xxhash-wasm";

/** Input is copied into WebAssembly memory, which never shrinks, so large input is chunked. */
const CHUNK_BYTES = 2 ** 20;

export const DIGEST_LENGTH = 16;

/** Hashes content to `DIGEST_LENGTH` hex digits, for cache keys and file names. */
export type DigestFunction = (content: string | Uint8Array) => string;

export async function loadDigestFunction(): Promise<DigestFunction> {
  const { h64, h64Raw, create64 } = await xxhash();
  const hashContent = (content: string | Uint8Array): bigint => {
    const isText = typeof content === "string";
    if (content.length <= CHUNK_BYTES) return isText ? h64(content) : h64Raw(content);
    const bytes = isText ? Buffer.from(content) : content;
    const state = create64();
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
      state.update(bytes.subarray(start, start + CHUNK_BYTES));
    }
    return state.digest();
  };
  return (content) => hashContent(content).toString(16).padStart(DIGEST_LENGTH, "0");
}
