/**
 * Loads a project's options: `shaderkiln.config.json`, overridden by the caller's inline options.
 * Inline options are serialized to JSON, so one reader validates both, with code frames for errors.
 */

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CAPS_BY_TARGET } from "../compiler/cost/caps.ts";
import { type DiagnosticCallback, DiagnosticCollector } from "../compiler/diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "../compiler/diagnostics/diagnostic.ts";
import { getSpanText, type Source } from "../compiler/diagnostics/source.ts";
import {
  checkKeys,
  expectJsonType,
  expectKeyword,
  type JsonNode,
  readJsonFile,
  requireKey,
  type TypedJsonNode,
  withDefaultCode,
} from "../compiler/json/read.ts";
import { findConstantError, type ModuleConstants } from "../compiler/modules/constants.ts";
import {
  PROFILES,
  type ProjectOptions,
  type RaisedLimits,
  TARGETS,
  type TargetPlatform,
} from "../compiler/options.ts";
import {
  DEFAULT_MAX_ITERATIONS,
  MAX_SIMULATED_ITERATIONS,
} from "../compiler/sandbox/iteration-count.ts";
import { readGlobs, readIncludeGlobs } from "./config-globs.ts";
import type { CachedFileSystem } from "./file-system/cached-file-system.ts";
import { isInside, listAncestors } from "./file-system/path-strings.ts";
import { CONFIG_FILE, findProjectRoot } from "./file-system/workspace.ts";
import { readSource } from "./source.ts";

/** Raises limits for the shader and lighting files that `include` matches. */
export interface LimitOverride extends RaisedLimits {
  readonly include: readonly string[];
}

export interface ProjectConfig extends ProjectOptions {
  /** Globs of the source files. Default: every file with a source's suffix. */
  readonly include?: readonly string[];
  /** Globs of files that are not sources, whatever their suffix. */
  readonly exclude?: readonly string[];
  /** Globs of the `.wgsl` files that are plain WGSL modules, besides `*.module.wgsl`. */
  readonly modules?: readonly string[];
  readonly overrides?: readonly LimitOverride[];
  /** The cache directory, or `false` to disable it. Default: `node_modules/.cache/shaderkiln`. */
  readonly cache?: string | false;
  /** Whether the plugin writes type files beside the sources. Default: true. */
  readonly types?: boolean;
}

const GLOB_KEYS = ["include", "exclude", "modules", "overrides"] as const;
type GlobKey = (typeof GLOB_KEYS)[number];

export interface LoadedConfig {
  /** `cache` is an absolute path here. */
  readonly config: ProjectConfig;
  readonly diagnostics: readonly Diagnostic[];
  /** The config file's path, and each nearer path at which a new config file would shadow it. */
  readonly paths: readonly string[];
  /** The caller's options as JSON text, which their diagnostics refer to. */
  readonly inlineSource: Source;
  /** The directory that each key's globs are relative to, or would be if the key were added. */
  readonly globDirectories: Readonly<Record<GlobKey, string>>;
}

/** `label` is the key in backticks, for messages. Paths are relative to `directory`. */
type OptionReader<Value> = (
  json: JsonNode,
  label: string,
  report: DiagnosticCallback,
  directory: string,
) => Value;

const readBoolean: OptionReader<boolean | undefined> = (json, label, report) =>
  expectJsonType(json, "boolean", label, report)?.value;

type OptionReaders<Options> = {
  readonly [Key in keyof Options]-?: OptionReader<Options[Key] | undefined>;
};

const LIMIT_READERS: OptionReaders<RaisedLimits> = {
  costCapUnits: createCapReader(CAPS_BY_TARGET.web.hard.units),
  costCapFetches: createCapReader(CAPS_BY_TARGET.web.hard.fetches),
  maxLoopIterations: createCapReader(DEFAULT_MAX_ITERATIONS, MAX_SIMULATED_ITERATIONS),
};

const OVERRIDE_READERS: OptionReaders<LimitOverride> = {
  include: readIncludeGlobs,
  ...LIMIT_READERS,
};

const MISSING_INCLUDE = {
  message: "the override has no `include`",
  hint: 'add the files that it applies to, such as `"include": ["src/hero/**"]`',
};

const OPTION_READERS: OptionReaders<ProjectConfig> = {
  targets: readTargets,
  raw: readBoolean,
  profile: (json, label, report) => expectKeyword(json, PROFILES, label, report),
  ...LIMIT_READERS,
  include: readIncludeGlobs,
  exclude: readGlobs,
  modules: readGlobs,
  constants: readConstants,
  overrides: readOverrides,
  cache: readCacheOption,
  types: readBoolean,
};

export const CONFIG_KEYS: readonly string[] = [...Object.keys(OPTION_READERS), "$schema"];

export function loadConfig(fileSystem: CachedFileSystem, options: ProjectConfig): LoadedConfig {
  const collector = new DiagnosticCollector();
  const report = withDefaultCode("build.config-invalid", collector.report);
  const candidatePaths = listAncestors(fileSystem.root)
    .filter((directory) => isInside(fileSystem.workspace, directory))
    .map((directory) => join(directory, CONFIG_FILE));
  const path = candidatePaths.find((candidate) => existsSync(candidate));
  const fileSource = path === undefined ? undefined : readSource(fileSystem, path, report);
  const inlineSource = { file: "shaderkiln options", text: JSON.stringify(options, undefined, 2) };
  const readConfigSource = (source: Source, directory: string): ProjectConfig | undefined =>
    readJsonFile(source, report, (root, limitedReport) => {
      checkKeys(root, CONFIG_KEYS, limitedReport);
      return readOptions(root, OPTION_READERS, directory, limitedReport);
    });
  const { root } = fileSystem;
  const fileDirectory = path ? dirname(path) : (findProjectRoot(root) ?? root);
  const fileConfig = fileSource && readConfigSource(fileSource, fileDirectory);
  const inlineConfig = readConfigSource(inlineSource, root);
  const config = { ...fileConfig, ...inlineConfig };
  const globDirectories = Object.fromEntries(
    GLOB_KEYS.map((key) => [key, inlineConfig?.[key] ? root : fileDirectory]),
  ) as LoadedConfig["globDirectories"];
  const paths =
    path === undefined ? candidatePaths : candidatePaths.slice(0, candidatePaths.indexOf(path) + 1);
  return {
    config,
    diagnostics: toDiagnostics(collector.all),
    paths,
    inlineSource,
    globDirectories,
  };
}

export function hasGlobs(config: ProjectConfig): boolean {
  return GLOB_KEYS.some((key) => config[key]);
}

function readOptions<Options>(
  root: TypedJsonNode<"object">,
  readers: OptionReaders<Options>,
  directory: string,
  report: DiagnosticCallback,
): Partial<Options> {
  const options = Object.entries<OptionReader<unknown>>(readers).flatMap(([key, read]) => {
    const json = root.properties.get(key)?.value;
    const value = json && read(json, `\`${key}\``, report, directory);
    return value === undefined ? [] : [[key, value]];
  });
  return Object.fromEntries(options);
}

function readOverrides(
  json: JsonNode,
  label: string,
  report: DiagnosticCallback,
  directory: string,
): LimitOverride[] | undefined {
  return expectJsonType(json, "array", label, report)?.items.flatMap((item) => {
    const object = expectJsonType(item, "object", "an override", report);
    if (!object) return [];
    requireKey(object, "include", Object.keys(OVERRIDE_READERS), MISSING_INCLUDE, report);
    const { include, ...limits } = readOptions(object, OVERRIDE_READERS, directory, report);
    return include ? { include, ...limits } : [];
  });
}

function readConstants(
  json: JsonNode,
  label: string,
  report: DiagnosticCallback,
): ModuleConstants | undefined {
  const object = expectJsonType(json, "object", label, report);
  const entries = [...(object?.properties ?? [])].flatMap(([name, { value }]) => {
    const text = value.type === "string" ? value.value : getSpanText(value);
    const error = findConstantError(name, text);
    if (error) report(value, error);
    return error ? [] : [[name, text]];
  });
  return object && Object.fromEntries(entries);
}

function readTargets(
  json: JsonNode,
  label: string,
  report: DiagnosticCallback,
): TargetPlatform[] | undefined {
  const items = expectJsonType(json, "array", label, report)?.items;
  if (items?.length === 0) {
    report(json, { message: `${label} is empty`, hint: 'remove the key, which means `["web"]`' });
  }
  const listedTargets = items?.map((item) => expectKeyword(item, TARGETS, "a target", report));
  const targets = TARGETS.filter((target) => listedTargets?.includes(target));
  return targets.length > 0 ? targets : undefined;
}

/** A cap below `minCap` is below the cap of every target, so it has no effect. */
function createCapReader(
  minCap: number,
  maxCap = Number.MAX_SAFE_INTEGER,
): OptionReader<number | undefined> {
  return (json, label, report) => {
    const cap = expectJsonType(json, "number", label, report)?.value;
    if (cap === undefined) return undefined;
    if (!Number.isSafeInteger(cap) || cap < 0) {
      report(json, {
        message: `${label} must be a non-negative integer, got ${cap}`,
        hint: `write ${minCap} or more`,
      });
      return undefined;
    }
    if (cap > maxCap) {
      report(json, {
        message: `${label} is ${cap}, above the maximum of ${maxCap}`,
        hint: `write ${maxCap} or less`,
      });
      return undefined;
    }
    if (cap >= minCap) return cap;
    report(json, {
      code: "build.config-ignored",
      message: `${label} is ${cap}, below the minimum of ${minCap}, so it has no effect`,
      hint: "the caps can be raised, never lowered",
    });
    return undefined;
  };
}

function readCacheOption(
  json: JsonNode,
  label: string,
  report: DiagnosticCallback,
  directory: string,
): ProjectConfig["cache"] {
  if (json.type === "boolean") return json.value ? undefined : false;
  const path = expectJsonType(json, "string", label, report)?.value;
  return path && resolve(directory, path.replaceAll("\\", "/"));
}
