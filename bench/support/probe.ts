import { readFileSync } from "node:fs";

/** Times `callback` on the JSON from stdin, excluding imports. `runProbe` reads the output. */
export async function reportDuration<Input>(callback: (input: Input) => unknown): Promise<void> {
  const input = JSON.parse(readFileSync(0, "utf8"));
  const start = performance.now();
  await callback(input);
  console.log(performance.now() - start);
}
