/** Argument parsing and exit codes shared by all commands. */

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { PROFILES, TARGETS } from "../../compiler/options.ts";
import type { ProjectConfig } from "../../project/config.ts";
import { isInside } from "../../project/file-system/path-strings.ts";
import { getSystemErrorMessage } from "../../project/file-system/user-error.ts";
import { findProjectRoot } from "../../project/file-system/workspace.ts";

export const EXIT_CODES = { ok: 0, error: 1, usageError: 2 } as const;
export type ExitCode = (typeof EXIT_CODES)[keyof typeof EXIT_CODES];

/** An invalid command line, as opposed to an error in the files that it names. */
export class UsageError extends Error {
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}

export interface CliFlags {
  /** The arguments after a bare `--`. */
  readonly "--": readonly string[];
  readonly json?: boolean;
  readonly target?: unknown;
  readonly raw?: boolean;
  readonly profile?: unknown;
  readonly out?: unknown;
  readonly cache?: boolean;
  readonly rate?: boolean;
}

/** Returns the argument verbatim. The parser converts a directory named `1.10` to a number. */
export function getStringArgument(parsed: unknown): string {
  if (typeof parsed !== "number") return String(parsed);
  const rawArguments = process.argv.map((argument) => argument.replace(/^--\w+=/, ""));
  return rawArguments.find((argument) => Number(argument) === parsed) ?? String(parsed);
}

/** Returns the member of `choices` that matches `parsed`, or `undefined` for an absent option. */
export function parseEnumOption<Choice extends string>(
  parsed: unknown,
  choices: readonly Choice[],
  label: string,
): Choice | undefined {
  if (parsed === undefined) return undefined;
  const argument = getStringArgument(parsed);
  const match = choices.find((candidate) => candidate === argument.trim().toLowerCase());
  if (match) return match;
  throw new UsageError(
    `\`${argument}\` is not a ${label}`,
    `the ${label}s are ${choices.join(", ")}`,
  );
}

/** Returns the options set by flags, which override the config file. */
export function parseConfigFlags({ target, raw, profile, cache }: CliFlags): ProjectConfig {
  const targetNames = [target ?? []].flat().flatMap((list) => getStringArgument(list).split(","));
  const targets = targetNames.flatMap((name) => parseEnumOption(name, TARGETS, "target") ?? []);
  return {
    ...(targets.length > 0 && { targets }),
    ...(raw !== undefined && { raw: Boolean(raw) }),
    ...(profile !== undefined && { profile: parseEnumOption(profile, PROFILES, "profile") }),
    ...(cache === false && { cache }),
  };
}

export function isDirectory(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    throw new UsageError(
      `cannot open \`${path}\`: ${getSystemErrorMessage(error)}`,
      "check the path",
    );
  }
}

/** Returns the absolute path. Throws a `UsageError` unless `path` is an existing directory. */
export function resolveExistingDirectory(path: string): string {
  if (!isDirectory(path)) throw new UsageError(`\`${path}\` is not a directory`);
  return resolve(path);
}

/** Returns the absolute path. Throws a `UsageError` if `path` is missing or is a directory. */
export function resolveExistingFile(path: string): string {
  if (isDirectory(path))
    throw new UsageError(`\`${path}\` is a directory`, "pass the path of a file");
  return resolve(path);
}

/**
 * Returns the root of the project that contains `directory`. Without a config file or package.json,
 * it is the working directory if that contains `directory`, and otherwise `directory` itself.
 */
export function resolveProjectRoot(directory: string): string {
  return (
    findProjectRoot(directory) ?? (isInside(process.cwd(), directory) ? process.cwd() : directory)
  );
}
