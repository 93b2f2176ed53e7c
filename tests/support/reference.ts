import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

/** Reads a file of third-party test data from the directory `SHADERKILN_REFERENCE`. */
export function readReference(path: string): Buffer {
  const directory = process.env.SHADERKILN_REFERENCE;
  if (!directory)
    throw new Error("Set SHADERKILN_REFERENCE to the directory of reference test data.");
  return readFileSync(join(directory, path));
}

/** In each case, `valid` is whether `createShaderModule` must accept `code`. */
export function readConformanceCases(): {
  id: string;
  group: string;
  valid: boolean;
  code: string;
}[] {
  const lines = gunzipSync(readReference("wgsl-conformance/cases.jsonl.gz")).toString();
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
