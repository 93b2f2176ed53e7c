import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { createSource, type Source } from "../compiler/diagnostics/source.ts";

/** Reads the files under `directories` that match `pattern`, with identical results on every OS. */
export function readSources(directories: readonly string[], pattern: RegExp): Source[] {
  return directories.flatMap((directory) =>
    readdirSync(directory, { recursive: true, encoding: "utf8" })
      .map((path) => `${directory}/${path.replaceAll(sep, "/")}`)
      .filter((file) => pattern.test(file))
      .sort()
      .map((file) => createSource(file, readFileSync(file, "utf8").replaceAll("\r\n", "\n"))),
  );
}
