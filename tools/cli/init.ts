/** `shaderkiln init`: creates a working lit scene in a new or existing Vite project. */

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { formatDisplayPath } from "../../project/file-system/path-strings.ts";
import { writeFileAtomically } from "../../project/file-system/write.ts";
import { openProject } from "../../project/project.ts";
import { syncTypes } from "../../project/type-files/sync.ts";
import { planInit } from "../init/plan.ts";
import { EXIT_CODES, type ExitCode, resolveExistingDirectory } from "./arguments.ts";
import { formatSection } from "./report.ts";

export async function runInitCommand(path: string): Promise<ExitCode> {
  const directory = existsSync(path) ? resolveExistingDirectory(path) : resolve(path);
  const { starterDirectory, files, manualSteps, commands } = planInit(directory);
  for (const [name, text] of files) writeFileAtomically(join(directory, name), text);
  syncTypes(await openProject(join(directory, starterDirectory), { cache: false }));

  const lines = [
    ...formatSection(
      "Created",
      Array.from(files.keys(), (name) => formatDisplayPath(join(directory, name))),
    ),
    ...formatSection("To use shaders in your own pages", manualSteps),
    ...formatSection(
      `To see the scene, run in ${directory === process.cwd() ? "this directory" : formatDisplayPath(directory)}`,
      commands,
    ),
  ];
  console.log(lines.join("\n"));
  return EXIT_CODES.ok;
}
