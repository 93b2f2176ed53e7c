/** Reads a scene file's `screenEffects`: resolves each shader and validates its `params`. */

import { MAX_SCREEN_EFFECTS } from "../../format/limits.ts";
import type { MaterialRecord } from "../../format/record.ts";
import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { expectJsonType, type JsonNode, requireKey } from "../json/read.ts";
import { readShaderPath } from "../material/shader-path.ts";
import { type FamilyDeclarations, readMaterialValues } from "../material/values.ts";
import type { FileResolver } from "../options.ts";
import * as messages from "./messages.ts";

const EFFECT_KEYS: readonly string[] = ["shader", "params"];

/** A screen effect, represented as a material that is defined inline in a scene file. */
export interface SceneEffect {
  /** The name of a `kind: post` file. */
  readonly shader: string;
  readonly record: MaterialRecord;
}

interface EffectContext {
  readonly files: FileResolver | undefined;
  /** Returns `undefined` if `shader` has errors. */
  readonly getFamily: (shader: string) => FamilyDeclarations | undefined;
  readonly report: DiagnosticCallback;
}

/** The result has `undefined` for each entry that is invalid or whose shader has errors. */
export function readEffects(
  json: JsonNode | undefined,
  context: EffectContext,
): (SceneEffect | undefined)[] {
  const items =
    (json && expectJsonType(json, "array", "`screenEffects`", context.report)?.items) ?? [];
  const firstOverLimit = items[MAX_SCREEN_EFFECTS];
  if (firstOverLimit)
    context.report(firstOverLimit, messages.tooManyEffects(items.length, MAX_SCREEN_EFFECTS));
  return items.map((item) => readEffect(item, context));
}

function readEffect(json: JsonNode, context: EffectContext): SceneEffect | undefined {
  const { files, report } = context;
  if (json.type === "string") return resolveEffectShader(json, context)?.effect;
  if (json.type !== "object") {
    report(json, messages.invalidEffectEntry);
    return undefined;
  }
  const path = requireKey(json, "shader", EFFECT_KEYS, messages.missingEffectShader, report)?.value;
  const resolved = path && resolveEffectShader(path, context);
  const paramsJson = json.properties.get("params")?.value;
  const params = paramsJson && expectJsonType(paramsJson, "object", "`params`", report);
  if (!resolved || !params) return resolved?.effect;
  const { effect, family } = resolved;
  const values = readMaterialValues(params, family, files, report);
  return { ...effect, record: { ...effect.record, values } };
}

/** Resolves the shader path in `json`. The returned effect has the header's default values. */
function resolveEffectShader(
  json: JsonNode,
  { files, getFamily, report }: EffectContext,
): { effect: SceneEffect; family: FamilyDeclarations } | undefined {
  const shader = readShaderPath(json, files, report);
  if (shader === undefined) return undefined;
  const family = getFamily(shader);
  if (family?.kind === "post") return { effect: { shader, record: { name: family.name } }, family };
  if (family) report(json, messages.notScreenEffect(family.name));
  return undefined;
}
