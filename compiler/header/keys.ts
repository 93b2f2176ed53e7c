/** The table of header keys: each key's value syntax, and the shader kinds that allow it. */

import { BLEND_MODES } from "../../format/render-state.ts";
import type { Code } from "../diagnostics/codes.ts";
import { TARGETS } from "../options.ts";
import { COMPARE_FUNCTIONS, CULL_MODES, DEPTH_WRITE_MODES } from "../render-state-keywords.ts";
import type { HeaderSettings, ShaderKind } from "./header.ts";

interface KeyBase {
  readonly kinds: readonly ShaderKind[];
  /** A complete, valid line, shown in hints. */
  readonly example: string;
}

export type SettingKey = KeyBase & {
  readonly name: keyof HeaderSettings;
  readonly required?: true;
} & (
    | { readonly valueKind: "keyword" | "keywordList"; readonly keywords: readonly string[] }
    | { readonly valueKind: "distance" }
  );

/** A key that declares a name and may appear up to `maxCount` times. */
export interface DeclarationKey extends KeyBase {
  readonly name: "param" | "instance" | "global" | "texture" | "drawTexture" | "varying";
  readonly valueKind: "declaration";
  readonly code: Code;
  readonly maxCount: number;
}

export type HeaderKey = SettingKey | DeclarationKey;

const SHADER_KINDS: readonly ShaderKind[] = ["surface", "post", "raw", "pass"];
const TONEMAP_SLOTS = ["beforeTonemap", "afterTonemap"];

export const HEADER_KEYS: readonly HeaderKey[] = [
  {
    name: "kind",
    valueKind: "keyword",
    keywords: SHADER_KINDS,
    kinds: SHADER_KINDS,
    example: "kind: post",
  },
  {
    name: "model",
    valueKind: "keyword",
    keywords: ["lit", "unlit", "stylized"],
    kinds: ["surface"],
    example: "model: unlit",
  },
  {
    name: "blend",
    valueKind: "keyword",
    keywords: Object.keys(BLEND_MODES),
    kinds: ["surface"],
    example: "blend: add",
  },
  {
    name: "cull",
    valueKind: "keyword",
    keywords: CULL_MODES,
    kinds: ["surface"],
    example: "cull: none",
  },
  {
    name: "depthWrite",
    valueKind: "keyword",
    keywords: DEPTH_WRITE_MODES,
    kinds: ["surface"],
    example: "depthWrite: off",
  },
  {
    name: "depthCompare",
    valueKind: "keyword",
    keywords: COMPARE_FUNCTIONS,
    kinds: ["surface"],
    example: "depthCompare: always",
  },
  {
    name: "reads",
    valueKind: "keywordList",
    keywords: ["color", "depth"],
    kinds: ["surface"],
    example: "reads: depth",
  },
  { name: "bounds", valueKind: "distance", kinds: ["surface"], example: "bounds: 0.5" },
  {
    name: "billboard",
    valueKind: "keyword",
    keywords: ["on", "y", "off"],
    kinds: ["surface"],
    example: "billboard: y",
  },
  {
    name: "farPlane",
    valueKind: "keyword",
    keywords: ["on", "off"],
    kinds: ["surface"],
    example: "farPlane: on",
  },
  {
    name: "postLighting",
    valueKind: "keyword",
    keywords: ["on", "off"],
    kinds: ["surface"],
    example: "postLighting: on",
  },
  {
    name: "tonemap",
    valueKind: "keyword",
    keywords: ["on", "off"],
    kinds: ["surface"],
    example: "tonemap: off",
  },
  {
    name: "slot",
    valueKind: "keyword",
    keywords: TONEMAP_SLOTS,
    kinds: ["post"],
    example: "slot: afterTonemap",
  },
  {
    name: "renderers",
    valueKind: "keywordList",
    keywords: ["standard", "hd"],
    kinds: ["raw", "pass"],
    required: true,
    example: "renderers: standard",
  },
  {
    name: "targets",
    valueKind: "keywordList",
    keywords: TARGETS,
    kinds: ["raw", "pass"],
    required: true,
    example: "targets: web, desktop",
  },
  {
    name: "at",
    valueKind: "keyword",
    keywords: ["afterOpaque", ...TONEMAP_SLOTS, "overlay"],
    kinds: ["pass"],
    required: true,
    example: "at: overlay",
  },
  {
    name: "input",
    valueKind: "keywordList",
    keywords: ["color", "depth"],
    kinds: ["pass"],
    example: "input: color",
  },
  {
    name: "param",
    valueKind: "declaration",
    code: "shader-param-invalid",
    maxCount: Number.POSITIVE_INFINITY,
    kinds: ["surface", "post"],
    example: "param gain: f32 = 1 [0, 4]",
  },
  {
    name: "instance",
    valueKind: "declaration",
    code: "shader-param-invalid",
    maxCount: Number.POSITIVE_INFINITY,
    kinds: ["surface"],
    example: "instance heat: f32 = 0 [0, 1]",
  },
  {
    name: "global",
    valueKind: "declaration",
    code: "shader-param-invalid",
    maxCount: Number.POSITIVE_INFINITY,
    kinds: ["surface", "post"],
    example: "global wetness: f32 = 0 [0, 1]",
  },
  {
    name: "texture",
    valueKind: "declaration",
    code: "shader-texture-invalid",
    maxCount: 6,
    kinds: ["surface", "post"],
    example: 'texture albedo: color = "white"',
  },
  {
    name: "drawTexture",
    valueKind: "declaration",
    code: "shader-texture-invalid",
    maxCount: 2,
    kinds: ["surface"],
    example: 'drawTexture weights: data = "black"',
  },
  {
    name: "varying",
    valueKind: "declaration",
    code: "shader-header-invalid",
    // The limit depends on the code too, so `checkVaryings` applies it.
    maxCount: Number.POSITIVE_INFINITY,
    kinds: ["surface"],
    example: "varying height: f32",
  },
];

const KEYS_BY_NAME = new Map(HEADER_KEYS.map((key) => [key.name.toLowerCase(), key]));

export function findHeaderKey(name: string): HeaderKey | undefined {
  return KEYS_BY_NAME.get(name.toLowerCase());
}

/** Returns the entry of `keywords` that equals `text`, ignoring case. */
export function findKeyword<Keyword extends string>(
  text: string,
  keywords: readonly Keyword[],
): Keyword | undefined {
  const lowerCaseText = text.toLowerCase();
  return keywords.find((candidate) => candidate.toLowerCase() === lowerCaseText);
}
