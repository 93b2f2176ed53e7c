/** Project-wide checks of globals: all declarations of a name agree, and the total size is limited. */

import { CODES, type Code } from "../compiler/diagnostics/codes.ts";
import type { DiagnosticMessage } from "../compiler/diagnostics/collector.ts";
import type { Diagnostic, SourceLocation } from "../compiler/diagnostics/diagnostic.ts";
import { declarationsDisagree, globalsTooLarge } from "../compiler/header/param-messages.ts";
import { getSourceKind } from "../compiler/source-kinds.ts";
import { decodeGlobals } from "../format/decode.ts";
import { MAX_GLOBALS_BYTES } from "../format/limits.ts";
import { getParamByteSize } from "../format/param-block.ts";
import { formatParamSignature } from "../format/param-text.ts";
import { collectBuilds, type SourceBuild } from "./build.ts";
import type { Project } from "./project.ts";

interface GlobalDeclaration {
  readonly name: string;
  readonly signature: string;
  readonly bytes: number;
  readonly location: SourceLocation;
}

const declarationsByBuild = new WeakMap<SourceBuild, readonly GlobalDeclaration[]>();

export function hasGlobals(build: SourceBuild): boolean {
  return getDeclarations(build).length > 0;
}

/** Returns the names of the files that declare the globals of `build` and of its `uses`. */
export function listGlobalFiles(build: SourceBuild): string[] {
  return collectBuilds([build])
    .flatMap(getDeclarations)
    .map(({ location }) => location.file);
}

/**
 * Checks the shaders among `builds` and their `uses`. An error is reported at the later declaration,
 * by file name and line. The declarations in `lastFiles` count as later than all others.
 */
export function checkGlobals(
  builds: readonly SourceBuild[],
  lastFiles: readonly string[] = [],
): Diagnostic[] {
  const getRank = ({ file }: SourceLocation): number => Number(lastFiles.includes(file));
  const declarations = collectBuilds(builds)
    .flatMap(getDeclarations)
    .sort(
      ({ location: a }, { location: b }) =>
        getRank(a) - getRank(b) ||
        Number(a.file > b.file) - Number(a.file < b.file) ||
        a.line - b.line,
    );
  // Keyed by location, because every importer of a file repeats its declarations.
  const diagnostics = new Map<string, Diagnostic>();
  const report = (
    location: SourceLocation,
    code: Code,
    { message, hint }: DiagnosticMessage,
  ): void => {
    const { severity, next } = CODES[code];
    diagnostics.set(JSON.stringify(location), { ...location, code, severity, message, hint, next });
  };

  const firstByName = new Map<string, GlobalDeclaration>();
  let totalBytes = 0;
  for (const declaration of declarations) {
    const { name, signature, bytes, location } = declaration;
    const first = firstByName.getOrInsert(name, declaration);
    if (first.signature !== signature)
      report(location, "shader-global-conflict", declarationsDisagree(name, first, declaration));
    if (first !== declaration) continue;
    totalBytes += bytes;
    if (totalBytes > MAX_GLOBALS_BYTES && totalBytes - bytes <= MAX_GLOBALS_BYTES)
      report(location, "shader-param-invalid", describeOverflow(name, totalBytes, firstByName));
  }
  return [...diagnostics.values()];
}

/**
 * Compares the globals that `files` declare with all shaders of the project, for a tool that shows
 * one file. Also returns the shaders that the result depends on.
 */
export function checkGlobalsInFiles(
  project: Project,
  files: readonly string[],
  unsavedBuilds: readonly SourceBuild[] = [],
): { diagnostics: Diagnostic[]; shaders: SourceBuild[] } {
  if (files.length === 0) return { diagnostics: [], shaders: [] };
  const shaders = project
    .findSources()
    .filter((path) => getSourceKind(path) === "shader")
    .map((path) => project.check(path));
  const diagnostics = checkGlobals([...shaders, ...unsavedBuilds], files).filter(({ file }) =>
    files.includes(file),
  );
  return { diagnostics, shaders };
}

function getDeclarations(build: SourceBuild): readonly GlobalDeclaration[] {
  if (build.kind !== "shader" || !build.output?.globalLocations) return [];
  const { record, globalLocations } = build.output;
  return declarationsByBuild.getOrInsertComputed(build, () =>
    decodeGlobals(record).map((param, index) => ({
      name: param.name,
      signature: formatParamSignature(param),
      bytes: getParamByteSize(param.layout),
      location: globalLocations[index] as SourceLocation,
    })),
  );
}

/** Names the largest other global, which is in a file that the author may not have in mind. */
function describeOverflow(
  name: string,
  totalBytes: number,
  declarationsByName: ReadonlyMap<string, GlobalDeclaration>,
): DiagnosticMessage {
  const { message, hint } = globalsTooLarge(name, totalBytes);
  const largest = [...declarationsByName.values()]
    .filter((other) => other.name !== name)
    .reduce((a, b) => (b.bytes > a.bytes ? b : a));
  const { file, line } = largest.location;
  return {
    message,
    hint: `${hint}; \`${largest.name}\` in ${file}:${line} takes ${largest.bytes} bytes`,
  };
}
