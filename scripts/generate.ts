/** Checks and minifies `prelude/` into `prelude/generated/`, hashes the compiler, and lists messages. */

import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { hashText } from "../format/hash.ts";
import { readSources } from "./files.ts";
import { createMessageCatalog } from "./messages/find-messages.ts";
import { generateChunksModule, generateSharedModule } from "./prelude/chunks.ts";
import { generateDeclarationsModule } from "./prelude/declarations.ts";
import { PreludeError } from "./prelude/sources.ts";
import { generateStockModule } from "./prelude/stock.ts";

const NOTICE = "// Written by `npm run generate`.\n\n";
const EXAMPLE_SHADERS = /\/(?:toon|glow|dissolve|water|hologram|wind)\.shader\.wgsl$/;
const FINGERPRINT_DIRECTORIES = ["compiler", "exporter", "format", "prelude", "project"];

function writeModule(path: string, code: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, NOTICE + code);
}

/** Emits shaders that tools need as text: the examples of `library`, and the preview floor. */
function generateExamplesModule(): string {
  const examples = readSources(["fixtures/shaders"], EXAMPLE_SHADERS).map(({ file, text }) => ({
    file: basename(file),
    text,
  }));
  const list = JSON.stringify(examples, undefined, 2);
  const [floor] = readSources(["prelude/preview"], /floor/);
  return `export const EXAMPLES: readonly { file: string; text: string }[] = ${list};
export const FLOOR: string = ${JSON.stringify(floor?.text)};
`;
}

/** Emits a source hash for the build cache key, so that it changes even if the version does not. */
function generateFingerprintModule(): string {
  const sources = readSources(FINGERPRINT_DIRECTORIES, /^(?!\w+\/generated\/).*\.(?:ts|wgsl)$/);
  return `export const COMPILER_FINGERPRINT: string = "${hashText(JSON.stringify(sources))}";\n`;
}

/** Emits the text that production bundles omit, for `shaderkiln explain`. */
function generateMessagesModule(): string {
  const catalog = JSON.stringify(createMessageCatalog("."), undefined, 2);
  return `export const MESSAGES: Readonly<Record<string, readonly string[]>> = ${catalog};\n`;
}

try {
  const modules = {
    "prelude/generated/chunks.ts": generateChunksModule(),
    "prelude/generated/declarations.ts": generateDeclarationsModule(),
    "prelude/generated/examples.ts": generateExamplesModule(),
    "project/generated/fingerprint.ts": generateFingerprintModule(),
    "prelude/generated/shared.ts": generateSharedModule(),
    "prelude/generated/stock.ts": generateStockModule(),
    "tools/generated/messages.ts": generateMessagesModule(),
  };
  for (const [path, code] of Object.entries(modules)) writeModule(path, code);
  // Imported late: `programs.ts` loads the compiler, which imports the modules written above.
  const { generateProgramsModule } = await import("./prelude/programs.ts");
  writeModule("prelude/generated/programs.ts", generateProgramsModule());
} catch (error) {
  if (!(error instanceof PreludeError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
