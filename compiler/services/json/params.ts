/** Completion in the `params` of a material or screen effect, from the shader's header. */

import { callsSurfaceBase, qualifyBaseKey } from "../../../format/surface-base.ts";
import { compileShader } from "../../compile-shader.ts";
import type { Source } from "../../diagnostics/source.ts";
import type { ShaderHeader } from "../../header/header.ts";
import type { FileResolver } from "../../options.ts";
import { getStockKeys } from "../../stock/keys.ts";
import {
  type CompletionSource,
  createCompletionSource,
  type SymbolInfo,
} from "../cursor-context.ts";
import { BUILTIN_TEXTURE_COMPLETIONS } from "../header/context.ts";
import { describeHeaderSymbol, type TokenizedHeader, tokenizeHeader } from "../header/symbols.ts";
import { loadSourceAtPath } from "../paths.ts";
import {
  BOOLEAN_COMPLETIONS,
  formatJsonValue,
  getJsonKeyCompletions,
  type JsonKeyEntry,
} from "./completions.ts";
import type { JsonToken } from "./tokens.ts";

/** `token` is a key or a value in `params`, or an element of an array value. */
export function getParamsCompletions(
  token: JsonToken,
  files: FileResolver | undefined,
): CompletionSource | undefined {
  const { container } = token;
  const params = container.isArray ? container.parent : container;
  const path = params?.parent?.values.find(({ name }) => name === "shader");
  const shader = path && loadSourceAtPath(path.text, token.source, "shader", files);
  if (!shader) return undefined;
  const parsedHeader = tokenizeHeader(shader, files);
  const name = container.isArray ? container.name : token.name;
  return name === undefined
    ? getJsonKeyCompletions(getParamKeyEntries(parsedHeader), token)
    : getParamValueCompletions(name, parsedHeader.header, container.isArray);
}

/** `token` is a key in `samplers`. The slots are the shader's, then the stock textures that are set. */
export function getSamplerSlotCompletions(
  token: JsonToken,
  files: FileResolver | undefined,
): CompletionSource {
  const root = token.container.parent;
  const path = root?.values.find(({ name }) => name === "shader");
  const shader = path && loadSourceAtPath(path.text, token.source, "shader", files);
  const { params = [], textures = [] } = shader ? tokenizeHeader(shader, files).header : {};
  const stockKeys = !shader || mayCallSurfaceBase(shader, files) ? (root?.keys ?? []) : [];
  const stockSlots = stockKeys
    .flatMap(({ text }) => getStockKeys().material.get(text) ?? [])
    .filter((key) => "texels" in key)
    .map(({ name, doc }) => ({ name: qualifyBaseKey([...params, ...textures], name), doc }));
  const entries = [...textures, ...stockSlots].map(
    ({ name, doc }): JsonKeyEntry => [name, { kind: "field", doc }, {}],
  );
  return getJsonKeyCompletions(entries, token);
}

/** A shader that does not compile may still call `surface_base()`, so its text decides. */
export function mayCallSurfaceBase(
  { text, file }: Source,
  files: FileResolver | undefined,
): boolean {
  const { family } = compileShader(text, { file, files });
  return family ? callsSurfaceBase(family.record) : text.includes("surface_base");
}

function getParamKeyEntries(parsedHeader: TokenizedHeader): JsonKeyEntry[] {
  const { params, textures } = parsedHeader.header;
  const describeParam = (name: string): SymbolInfo | undefined =>
    describeHeaderSymbol(parsedHeader, name);
  return [
    ...params.map(({ name, default: value }): JsonKeyEntry => [name, describeParam(name), value]),
    // A default path is relative to the shader's directory, so it is not inserted.
    ...textures.map(({ name, default: image }): JsonKeyEntry => {
      return [
        name,
        describeParam(name),
        BUILTIN_TEXTURE_COMPLETIONS.resolveSymbol(`"${image}"`) ? image : "",
      ];
    }),
  ];
}

function getParamValueCompletions(
  name: string,
  { params, textures }: ShaderHeader,
  isInArray: boolean,
): CompletionSource | undefined {
  if (textures.some((slot) => slot.name === name)) return BUILTIN_TEXTURE_COMPLETIONS;
  const param = params.find((candidate) => candidate.name === name);
  if (!param || isInArray) return undefined;
  if (param.type === "bool") return BOOLEAN_COMPLETIONS;
  const { default: value, min, max } = param;
  const bounds = typeof value === "number" ? { minimum: min, maximum: max } : {};
  return createCompletionSource(
    Object.entries({ ...bounds, default: value })
      .filter(([, suggestion]) => suggestion !== undefined)
      .map(([detail, suggestion]) => [formatJsonValue(suggestion), { kind: "value", detail }]),
  );
}
