/** CLI for long runs: `node tests/fuzz/run.ts <modules | extensions | shaders | flow> [seed] [count]`. */

import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runFuzzer } from "./fuzz.ts";
import { TARGETS } from "./targets.ts";

const [name, seed = "1", count = "100000"] = process.argv.slice(2);
if (!Object.hasOwn(TARGETS, name)) {
  throw new Error(`Unknown fuzz target "${name}". Expected one of: ${Object.keys(TARGETS)}.`);
}

const statistics = await runFuzzer(TARGETS[name], Number(seed), Number(count));
/** Created for the first reproducer, and not deleted, since the report lists its files. */
let outputDirectory: string | undefined;
// Dawn also prints warnings, without a trailing newline.
console.log(`\naccepted: ${statistics.accepted}\nrejected: ${statistics.rejected}`);
for (const [outcome, groups] of [
  ["stricter", statistics.stricter],
  ["failure", statistics.failures],
] as const) {
  const entries = [...groups];
  console.log(`${outcome}: ${entries.reduce((sum, [, group]) => sum + group.count, 0)}`);
  entries.forEach(([detail, group], index) => {
    outputDirectory ??= mkdtempSync(join(tmpdir(), "shaderkiln-fuzz-"));
    const file = join(outputDirectory, `${outcome}-${index}.wgsl`);
    writeFileSync(file, group.text);
    console.log(`  ${group.count} × ${detail}\n    ${file}`);
  });
}
// Dawn keeps the process alive.
process.exit(statistics.failures.size === 0 ? 0 : 1);
