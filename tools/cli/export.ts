/** `shaderkiln export`: writes a pack, and prints progress and a summary. */

import { toPrintable } from "../../compiler/diagnostics/format.ts";
import { exportPack } from "../../exporter/export.ts";
import type { PackSummary } from "../../exporter/summary.ts";
import { formatDisplayPath } from "../../project/file-system/path-strings.ts";
import { openProject } from "../../project/project.ts";
import {
  type CliFlags,
  EXIT_CODES,
  type ExitCode,
  getStringArgument,
  parseConfigFlags,
  resolveExistingDirectory,
  UsageError,
} from "./arguments.ts";
import {
  formatCount,
  formatDiagnosticCounts,
  formatSection,
  printDiagnostics,
  resolveDiagnostics,
} from "./report.ts";

export async function runExportCommand(path: string, flags: CliFlags): Promise<ExitCode> {
  const out =
    flags.out === undefined || Array.isArray(flags.out) ? "" : getStringArgument(flags.out);
  if (out === "") throw new UsageError("`export` needs one `--out <dir>`", "try `--out public`");
  const project = await openProject(resolveExistingDirectory(path), parseConfigFlags(flags));
  const { directory, diagnostics, summary } = await exportPack(project, out, {
    onProgress: printProgress,
    onWarning: (message) => console.error(toPrintable(`warning: ${message}`)),
  });
  const resolvedDiagnostics = resolveDiagnostics(project, diagnostics);
  printDiagnostics(resolvedDiagnostics);
  if (!summary) {
    console.error(`Nothing was exported: ${formatDiagnosticCounts(resolvedDiagnostics)}.`);
    return EXIT_CODES.error;
  }
  console.log(formatSummary(directory, summary).map(toPrintable).join("\n"));
  return EXIT_CODES.ok;
}

/** On a TTY, updates one line in place. Otherwise prints at most one line per 25% of `total`. */
function printProgress(builtCount: number, totalCount: number): void {
  const { stdout } = process;
  const stepCount = stdout.isTTY ? 100 : Math.min(4, Math.ceil(totalCount / 100));
  const getProgressStep = (fileCount: number): number =>
    Math.floor((fileCount * stepCount) / totalCount);
  if (getProgressStep(builtCount) === getProgressStep(builtCount - 1)) return;
  stdout.write(
    `Built ${builtCount} of ${formatCount(totalCount, "file")}${stdout.isTTY && builtCount < totalCount ? "\r" : "\n"}`,
  );
}

function formatSummary(directory: string, summary: PackSummary): string[] {
  const totals = [
    formatCount(summary.families, "family", "families"),
    formatCount(summary.materials, "material"),
    formatCount(summary.textures, "texture"),
    formatCount(summary.pipelines, "pipeline"),
    formatCount(summary.bytes, "byte"),
  ];
  const scenes = summary.scenes.map(
    ({ file, pipelines, milliseconds }) =>
      `${file}: ${formatCount(pipelines, "pipeline")}, about ${milliseconds} ms to prewarm`,
  );
  const costs = summary.costliest.map(
    ({ name, units, fetches }) =>
      `${name}: ${formatCount(units, "unit")}, ${formatCount(fetches, "fetch", "fetches")}`,
  );
  return [
    `Exported to ${formatDisplayPath(directory)}: ${totals.join(", ")}.`,
    ...formatSection("Scenes", scenes),
    ...formatSection("Most expensive shaders, per pixel", costs),
  ];
}
