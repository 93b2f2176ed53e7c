/** `npm run bench -- [suite...] [--seed n]` runs the files in `suites/`. Use an idle machine. */

import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { formatComparison, type Suite } from "./support/comparison.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: "string", default: "1" } },
});
const suiteNames = readdirSync(new URL("suites", import.meta.url)).map((file) =>
  file.replace(/\.ts$/, ""),
);
const unknownNames = positionals.filter((name) => !suiteNames.includes(name));
if (unknownNames.length > 0) {
  console.error(
    `Unknown suite: ${unknownNames.join(", ")}. Expected one of: ${suiteNames.join(", ")}.`,
  );
  process.exit(2);
}

console.log(`${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, seed ${values.seed}`);
for (const name of positionals.length > 0 ? positionals : suiteNames) {
  console.log(`\n${name}`);
  const { runSuite }: { runSuite: Suite } = await import(`./suites/${name}.ts`);
  for await (const comparison of runSuite(Number(values.seed)))
    console.log(formatComparison(comparison));
}
