/** CLI commands for the authoring tools. With `--json`, each prints its MCP result object. */

import { resolve } from "node:path";
import { formatDiagnostic } from "../../compiler/diagnostics/format.ts";
import { getAssetName } from "../../compiler/paths.ts";
import { readTextStream } from "../../project/file-system/text.ts";
import { UserError } from "../../project/file-system/user-error.ts";
import { openProject, type Project } from "../../project/project.ts";
import type { ShaderMeasurement } from "../authoring/measure.ts";
import type { ToolErrorResult } from "../authoring/open.ts";
import {
  type CliFlags,
  EXIT_CODES,
  type ExitCode,
  getStringArgument,
  parseConfigFlags,
  parseEnumOption,
  resolveExistingFile,
  resolveProjectRoot,
  UsageError,
} from "./arguments.ts";
import { formatCount, printDiagnostics, resolveDiagnostics } from "./report.ts";

export interface ToolFlags extends CliFlags {
  readonly material?: unknown;
  readonly params?: unknown;
  readonly dryRun?: boolean;
  readonly shape?: unknown;
  readonly strip?: boolean;
}

export function openEnclosingProject(
  flags: CliFlags,
  directory: string = process.cwd(),
): Promise<Project> {
  return openProject(resolveProjectRoot(directory), { ...parseConfigFlags(flags), cache: false });
}

/** Prints a tool's `result` as JSON with `--json`, and otherwise as formatted by `describe`. */
export function printToolResult<Result extends { readonly ok: true }>(
  result: Result | ToolErrorResult,
  project: Project,
  { json }: CliFlags,
  describe: (success: Result) => string,
): ExitCode {
  if (json) console.log(JSON.stringify(result, undefined, 2));
  else if (result.ok) console.log(describe(result));
  else printDiagnostics(resolveDiagnostics(project, result.diagnostics));
  return result.ok ? EXIT_CODES.ok : EXIT_CODES.error;
}

export async function runWriteCommand(path: string, flags: ToolFlags): Promise<ExitCode> {
  const { writeShader } = await import("../authoring/write.ts");
  const material =
    flags.material === undefined
      ? undefined
      : { path: resolve(getStringArgument(flags.material)), params: parseParamsFlag(flags) };
  if (!material && flags.params !== undefined)
    throw new UsageError("`--params` needs `--material`");
  const project = await openEnclosingProject(flags);
  const { text: source, error } = await readTextStream(process.stdin);
  if (error) throw new UserError(`standard input ${error.message}`);
  const result = writeShader(project, {
    path: resolve(path),
    source,
    material,
    dryRun: flags.dryRun,
  });
  if (!flags.json) {
    // The shader's diagnostics refer to `source`, which is not on disk.
    for (const diagnostic of result.ok ? result.warnings : result.diagnostics) {
      const isShader = diagnostic.file === project.toRelativeName(path);
      console.error(
        `${formatDiagnostic(project.toDisplayDiagnostic(diagnostic), isShader ? source : undefined)}\n`,
      );
    }
    if (!result.ok) return EXIT_CODES.error;
    const { dependentErrors } = result;
    if (dependentErrors.length > 0) {
      console.error(
        `warning: this change causes ${formatCount(dependentErrors.length, "error")} in other files:\n`,
      );
      printDiagnostics(resolveDiagnostics(project, dependentErrors));
    }
  }
  return printToolResult(result, project, flags, ({ written }) =>
    written.length > 0
      ? `Wrote ${written.join(" and ")}.`
      : "The check passed, and nothing was written.",
  );
}

function parseParamsFlag({ params = "{}" }: ToolFlags): object {
  const usageError = new UsageError(
    "`--params` takes a JSON object",
    `as in --params '{"speed": 2}'`,
  );
  try {
    const parsed: unknown = JSON.parse(getStringArgument(params));
    if (parsed && typeof parsed === "object" && !Array.isArray(parsed)) return parsed;
  } catch {
    throw usageError;
  }
  throw usageError;
}

export async function runLibraryCommand(section: unknown, { json }: CliFlags): Promise<ExitCode> {
  const { getLibrarySection, SECTION_NAMES } = await import("../authoring/library.ts");
  const result = getLibrarySection({ section: parseEnumOption(section, SECTION_NAMES, "section") });
  const text = "text" in result ? result.text : result.sections.join("\n");
  console.log(json ? JSON.stringify(result, undefined, 2) : text);
  return EXIT_CODES.ok;
}

export async function runMeasureCommand(path: string, flags: CliFlags): Promise<ExitCode> {
  const { measureShader } = await import("../authoring/measure.ts");
  const project = await openEnclosingProject(flags);
  const result = await measureShader(project, { path: resolveExistingFile(path) });
  return printToolResult(result, project, flags, describeMeasurement);
}

function describeMeasurement(measurement: ShaderMeasurement): string {
  const { static: cost, caps, prewarm, hd, measuredMsFullScreen: time } = measurement;
  const hdPathDescription = hd.path
    ? `the ${hd.path} path, with ${hd.variants.join(", ")}`
    : "it in one pass";
  return [
    cost
      ? `A pixel takes ${formatCount(cost.units, "unit")} and ${formatCount(cost.fetches, "fetch", "fetches")}, and a vertex ${formatCount(cost.vertexUnits, "unit")}.`
      : "It runs outside the sandbox, so it has no estimate of its cost.",
    ...Object.entries(caps ?? {}).map(
      ([target, { meets }]) =>
        `On ${target} it meets ${meets === "neither" ? meets : `the ${meets}`} cap.`,
    ),
    `Prewarm builds ${formatCount(prewarm.pipelines, "pipeline")}, in about ${prewarm.milliseconds} ms.`,
    hd.drawn ? `An HD host takes ${hdPathDescription}.` : `It is not drawn in HD: ${hd.fallback}.`,
    time === null
      ? "It was not timed on a GPU."
      : `Filling 1920 by 1080 takes ${time} ms on this GPU.`,
  ].join("\n");
}

export async function runPreviewCommand(path: string, flags: ToolFlags): Promise<ExitCode> {
  const [{ renderPreview }, { SHAPES }] = await Promise.all([
    import("../authoring/preview.ts"),
    import("../preview/render-captures.ts"),
  ]);
  const project = await openEnclosingProject(flags);
  const result = await renderPreview(project, {
    material: resolveExistingFile(path),
    shape: parseEnumOption(flags.shape, SHAPES, "shape"),
    strip: flags.strip,
    out: resolve(getStringArgument(flags.out ?? `${getAssetName(path)}.preview.png`)),
  });
  const printableResult = result.ok ? { ...result, png: undefined } : result;
  return printToolResult(printableResult, project, flags, ({ out, layout, skipped }) =>
    [
      `Wrote ${out}: ${layout}.`,
      ...skipped.map(({ code, reason }) => `warning[${code}]: HD is ${reason}.`),
    ].join("\n"),
  );
}

export async function runMcpCommand(directory: string, flags: CliFlags): Promise<ExitCode> {
  const { serveMcp } = await import("../mcp/server.ts");
  serveMcp(() => openEnclosingProject(flags, directory));
  return EXIT_CODES.ok;
}
