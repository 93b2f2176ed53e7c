/** `shaderkiln critic plan`, `capture` and `round`. */

import { basename } from "node:path";
import { captureReviewInputs } from "../critic/capture.ts";
import { runReviewRound } from "../critic/round.ts";
import { HD_SHEETS, STANDARD_SHEETS } from "../preview/captures.ts";
import { SHAPES } from "../preview/render-captures.ts";
import {
  EXIT_CODES,
  type ExitCode,
  getStringArgument,
  parseEnumOption,
  resolveExistingDirectory,
  resolveExistingFile,
  UsageError,
} from "./arguments.ts";
import { openEnclosingProject, printToolResult, type ToolFlags } from "./tools.ts";

interface CriticFlags extends ToolFlags {
  readonly hd?: boolean;
  readonly evidence?: unknown;
  readonly look?: unknown;
  readonly round?: unknown;
  readonly reply?: unknown;
}

export async function runCriticCommand(
  step: unknown,
  path: unknown,
  flags: CriticFlags,
): Promise<ExitCode> {
  const stepName = parseEnumOption(step, ["plan", "capture", "round"], "step");
  if (stepName === "plan") {
    console.log(JSON.stringify([...STANDARD_SHEETS, ...(flags.hd ? HD_SHEETS : [])], undefined, 2));
    return EXIT_CODES.ok;
  }
  if (flags.evidence === undefined)
    throw new UsageError(`\`critic ${stepName}\` needs \`--evidence <dir>\``);
  return stepName === "capture"
    ? runCaptureStep(path, getStringArgument(flags.evidence), flags)
    : runRoundStep(getStringArgument(flags.evidence), flags);
}

async function runCaptureStep(
  path: unknown,
  directory: string,
  flags: CriticFlags,
): Promise<ExitCode> {
  if (path === undefined) throw new UsageError("`critic capture` needs a material or a shader");
  const project = await openEnclosingProject(flags);
  const shape = parseEnumOption(flags.shape, SHAPES, "shape") ?? "sphere";
  const result = await captureReviewInputs(
    project,
    resolveExistingFile(getStringArgument(path)),
    shape,
    directory,
  );
  return printToolResult(
    result,
    project,
    flags,
    ({ captures }) => `Wrote ${captures} captures to ${directory}.`,
  );
}

async function runRoundStep(directory: string, flags: CriticFlags): Promise<ExitCode> {
  const roundNumber = Number(flags.round ?? 1);
  if (!Number.isInteger(roundNumber) || roundNumber < 1)
    throw new UsageError(`\`--round\` must be an integer of at least 1, got \`${flags.round}\``);
  const name = basename(resolveExistingDirectory(directory));
  const reply =
    flags.reply === undefined ? undefined : resolveExistingFile(getStringArgument(flags.reply));
  const { targets } = (await openEnclosingProject(flags)).config;
  const result = await runReviewRound({
    materialName: getStringArgument(flags.look ?? name),
    round: roundNumber,
    evidence: directory,
    reply,
    target: targets?.every((target) => target === "desktop") ? "desktop" : "web",
  });
  const { written, decision, mean } = result;
  const summary = decision
    ? `Decision: ${decision}, at a mean of ${mean?.toFixed(2)}.`
    : "Give the packet and the sheets to a critic.";
  console.log(flags.json ? JSON.stringify(result, undefined, 2) : [...written, summary].join("\n"));
  return EXIT_CODES.ok;
}
