/** Reads the globs of `include`, `exclude` and `overrides`. */

import { posix, win32 } from "node:path";
import type { DiagnosticCallback, DiagnosticMessage } from "../compiler/diagnostics/collector.ts";
import { expectJsonType, type JsonNode } from "../compiler/json/read.ts";

const MAX_GLOB_LENGTH = 1024;

/** A backslash escapes a bracket or a leading `!`, and is a path separator anywhere else. */
const BACKSLASH_SEPARATOR = /\\(?![()[\]{}!|?])/g;

/** Returns normalized patterns: with forward slashes, and no leading `./` or trailing `/`. */
export function readGlobs(
  json: JsonNode,
  label: string,
  report: DiagnosticCallback,
): string[] | undefined {
  return expectJsonType(json, "array", label, report)?.items.flatMap((item) => {
    const glob = expectJsonType(item, "string", `a glob of ${label}`, report)?.value;
    if (glob === undefined) return [];
    const error = findGlobError(glob);
    if (!error) return posix.normalize(glob.replace(BACKSLASH_SEPARATOR, "/")).replace(/\/$/, "");
    report(item, error);
    return [];
  });
}

/** Like `readGlobs`, for a list that would match nothing if it were empty. */
export function readIncludeGlobs(
  json: JsonNode,
  label: string,
  report: DiagnosticCallback,
): string[] | undefined {
  if (json.type === "array" && json.items.length === 0)
    report(json, { message: `${label} is empty`, hint: 'add a glob, such as `"src/**"`' });
  const globs = readGlobs(json, label, report);
  return globs?.length ? globs : undefined;
}

function findGlobError(glob: string): DiagnosticMessage | undefined {
  if (glob === "") return { message: "the glob is empty", hint: 'write one such as `"src/**"`' };
  if (glob.length > MAX_GLOB_LENGTH) {
    return {
      message: `the glob has ${glob.length} characters, and the limit is ${MAX_GLOB_LENGTH}`,
      hint: "split it into several globs",
    };
  }
  if (/^!(?!\()/.test(glob)) {
    return {
      message: `\`${glob}\` is negated`,
      hint: "list the files to compile in `include`, and the files to skip in `exclude`, without `!`",
    };
  }
  if (!win32.isAbsolute(glob.replace(BACKSLASH_SEPARATOR, "/").replace(/^\\/, "")))
    return undefined;
  return {
    message: `\`${glob}\` is absolute`,
    hint: "write it relative to the config file or, in the plugin's options, to the bundler's root",
  };
}
