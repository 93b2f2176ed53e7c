/** Calls the language services on a text in which `‸` marks the cursor. */

import { complete, findDefinition, hover } from "../../compiler/index.ts";
import { createMemoryFiles } from "../support/compile.ts";

export function createServiceOptions(file: string, otherFiles: Record<string, string> = {}) {
  return { file, files: createMemoryFiles(otherFiles) };
}

export function queryAtCursor(
  marked: string,
  file = "a.shader.wgsl",
  otherFiles: Record<string, string> = {},
) {
  const text = marked.replace("‸", "");
  const serviceArguments = [
    text,
    marked.indexOf("‸"),
    createServiceOptions(file, otherFiles),
  ] as const;
  return {
    getLabels: () => complete(...serviceArguments).items.map(({ label }) => label),
    getItem: (label: string) =>
      complete(...serviceArguments).items.find((candidate) => candidate.label === label),
    /** Returns the text after accepting the completion `label`. */
    acceptCompletion(label: string) {
      const { start, end, items } = complete(...serviceArguments);
      const completion = items.find((candidate) => candidate.label === label);
      return text.slice(0, start) + (completion.insert ?? completion.label) + text.slice(end);
    },
    getHover: () => hover(...serviceArguments),
    /** Returns the definition's file name and line, with the defined name in `⟦⟧`. */
    getDefinition() {
      const result = findDefinition(...serviceArguments);
      if (!result) return undefined;
      const { start, end } = result;
      const target = result.file === file ? text : otherFiles[result.file];
      const before = target.slice(0, start).split("\n").at(-1);
      const after = target.slice(end).split("\n")[0];
      return `${result.file}: ${`${before}⟦${target.slice(start, end)}⟧${after}`.trim()}`;
    },
  };
}
