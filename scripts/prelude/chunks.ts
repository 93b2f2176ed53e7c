/**
 * Generates the chunk module that applications import. It contains only object literals that
 * reference each other, so any bundler can tree-shake unused chunks.
 */

import { basename } from "node:path";
import type { Source } from "../../compiler/diagnostics/source.ts";
import type { Declaration, ModuleDeclaration } from "../../compiler/wgsl/ast.ts";
import { printDeclarations, printModule } from "../../compiler/wgsl/print/print.ts";
import { checkBase, checkPass, checkReplacement, FEATURES, PASSES } from "./sources.ts";

const TYPE_IMPORT = 'import type { Chunk, Feature } from "../../format/chunk.ts";';

export function generateChunksModule(): string {
  const base = checkBase();
  const baseByName = new Map(base.map((declaration) => [declaration.name.text, declaration]));
  const lines = [
    TYPE_IMPORT,
    ...defineChunks(base, ({ name }) => name.text).map((line) => `export ${line}`),
    "export const entryPoints: Feature = [pl_vertex, pl_fragment];",
    ...FEATURES.flatMap((source) => defineFeature(source, baseByName)),
    ...PASSES.map((source) => {
      const code = JSON.stringify(printModule(checkPass(source)));
      return `export const ${getExportName(source)}Pass: string = ${code};`;
    }),
  ];
  return `${lines.join("\n")}\n`;
}

/** Emits the chunks and features by name: enumerating exports in a bundle takes milliseconds. */
export function generateSharedModule(): string {
  const base = checkBase().filter(isChunk);
  const names = [
    ...base.map(({ name }) => name.text),
    "entryPoints",
    ...FEATURES.map(getExportName),
  ];
  const entries = names.map((name) => `["${name}", chunks.${name}]`);
  return `${TYPE_IMPORT}
import * as chunks from "./chunks.ts";
export const SHARED: readonly (readonly [string, Chunk | Feature])[] = [${entries.join(", ")}];
`;
}

function defineFeature(source: Source, base: ReadonlyMap<string, ModuleDeclaration>): string[] {
  const feature = getExportName(source);
  const getIdentifier = (declaration: Declaration): string =>
    (declaration.source === source ? `${feature}_` : "") + declaration.name.text;
  const declarations = checkBase(source);
  const replacements = declarations.filter((declaration) => {
    const replaced = declaration.source === source && base.get(declaration.name.text);
    if (replaced) checkReplacement(declaration, replaced);
    return replaced;
  });
  const featureDeclarations = declarations.filter((declaration) => declaration.source === source);
  // A function that no WGSL calls is exported for the host's code to call.
  const called = new Set(
    featureDeclarations.filter(isChunk).flatMap((declaration) => printChunk(declaration).uses),
  );
  const hostFunctions = featureDeclarations.filter(
    (declaration) => declaration.kind === "function" && !called.has(declaration),
  );
  const list = Array.from(new Set([...replacements, ...hostFunctions]), getIdentifier).join(", ");
  return [
    ...defineChunks(featureDeclarations, getIdentifier),
    `export const ${feature}: Feature = [${list}];`,
  ];
}

/** Emits one `const` per chunk, in dependency order. Most constants are folded and get none. */
function defineChunks(
  declarations: readonly ModuleDeclaration[],
  getIdentifier: (declaration: Declaration) => string,
): string[] {
  const pending = new Set<Declaration>(declarations);
  const lines: string[] = [];
  const defineChunk = (declaration: Declaration): void => {
    if (!pending.delete(declaration)) return;
    const { code, uses } = printChunk(declaration as ModuleDeclaration);
    uses.forEach(defineChunk);
    const fields = `name: "${declaration.name.text}", code: ${JSON.stringify(code)}`;
    lines.push(
      `const ${getIdentifier(declaration)}: Chunk = { ${fields}, uses: [${uses.map(getIdentifier).join(", ")}] };`,
    );
  };
  declarations.filter(isChunk).forEach(defineChunk);
  return lines;
}

function isChunk({ kind }: ModuleDeclaration): boolean {
  return kind !== "const" && kind !== "alias";
}

/** Prints `root` in isolation, so that its text does not depend on what it is linked with. */
function printChunk(root: ModuleDeclaration): { code: string; uses: Declaration[] } {
  const printed = printDeclarations([root], {
    isForeign: (declaration) => declaration !== root,
    shouldPreserveName: () => true,
    prefix: `${root.name.text}_`,
  });
  const printedDeclarations = new Set<Declaration>(printed.map(({ declaration }) => declaration));
  const uses = new Set(printed.flatMap((declaration) => [...declaration.uses]));
  return {
    code: printed.map(({ code }) => code).join(""),
    uses: [...uses].filter((declaration) => !printedDeclarations.has(declaration)),
  };
}

/** Returns `sunShadow` for `sun-shadow.wgsl`. */
function getExportName({ file }: Source): string {
  return basename(file, ".wgsl").replace(/-(.)/g, (_, initial: string) => initial.toUpperCase());
}
