/** Parses a GLSL- or HLSL-style declaration, such as `float x[3]`, and formats it as WGSL. */

import type { TokenCursor } from "./cursor.ts";

export interface TypeFirstDeclaration {
  readonly name: string;
  /** The equivalent WGSL type, or `undefined` for `void`. */
  readonly type: string | undefined;
  /** The first qualifier before the type, such as `uniform` or `inout`. */
  readonly qualifier: string | undefined;
  /** Token distances from the cursor to the name, and to the first token after the declarator. */
  readonly nameDistance: number;
  readonly nextDistance: number;
}

const QUALIFIERS = new Set(
  "const global instance uniform varying attribute in out inout flat static inline highp mediump lowp".split(
    " ",
  ),
);

const TYPE_TRANSLATIONS: readonly (readonly [RegExp, string])[] = [
  [/^(?:float|double|half|fixed)$/, "f32"],
  [/^int$/, "i32"],
  [/^uint$/, "u32"],
  [/^(?:d?vec|float|half|fixed)([234])$/, "vec$1f"],
  [/^(?:ivec|int)([234])$/, "vec$1i"],
  [/^(?:uvec|uint)([234])$/, "vec$1u"],
  [/^(?:bvec|bool)([234])$/, "vec$1<bool>"],
  [/^mat([234])$/, "mat$1x$1f"],
  [/^(?:mat|float)([234]x[234])$/, "mat$1f"],
  [/^(?:sampler|Texture)2D$/, "texture_2d<f32>"],
  [/^(?:sampler|Texture)3D$/, "texture_3d<f32>"],
  [/^(?:samplerCube|samplerCUBE|TextureCube)$/, "texture_cube<f32>"],
  [/^SamplerState$/, "sampler"],
];

/** Bounds the lookahead on a long malformed line. */
const MAX_LOOKAHEAD = 16;

function isWord(cursor: TokenCursor, distance: number): boolean {
  const { kind } = cursor.peek(distance);
  return kind === "name" || kind === "reserved" || kind === "const";
}

/** Looks ahead from `distance` tokens past `cursor`, without advancing it. */
export function peekTypeFirstDeclaration(
  cursor: TokenCursor,
  distance = 0,
): TypeFirstDeclaration | undefined {
  let position = distance;
  while (
    QUALIFIERS.has(cursor.peek(position).text) &&
    isWord(cursor, position + 1) &&
    position < distance + 3
  ) {
    if (!isWord(cursor, position + 2) && cursor.peek(position + 2).kind !== "[") break;
    position++;
  }
  if (!isWord(cursor, position)) return undefined;
  const qualifier = position > distance ? cursor.peek(distance).text : undefined;
  const typeDistance = position++;
  if (cursor.peek(position).kind === "template-start") position = skipTemplate(cursor, position);
  const typeText = cursor.source.text.slice(
    cursor.peek(typeDistance).start,
    cursor.peek(position - 1).end,
  );
  const sizeBeforeName = peekArraySize(cursor, position);
  const nameDistance = sizeBeforeName?.nextDistance ?? position;
  const isSameLine = !cursor.source.text
    .slice(cursor.peek(position - 1).end, cursor.peek(nameDistance).start)
    .includes("\n");
  if (!isWord(cursor, nameDistance) || !isSameLine) return undefined;
  const sizeAfterName = peekArraySize(cursor, nameDistance + 1);
  const size = (sizeBeforeName ?? sizeAfterName)?.size;
  const element = typeText === "void" ? undefined : translateForeignType(typeText);
  const type = size === undefined ? element : `array<${element}, ${size}>`;
  const { text: name } = cursor.peek(nameDistance);
  return {
    name,
    type,
    qualifier,
    nameDistance,
    nextDistance: sizeAfterName?.nextDistance ?? nameDistance + 1,
  };
}

function skipTemplate(cursor: TokenCursor, from: number): number {
  let depth = 0;
  for (let position = from; position < from + MAX_LOOKAHEAD; position++) {
    const { kind } = cursor.peek(position);
    if (kind === "template-start") depth++;
    if (kind === "template-end" && --depth === 0) return position + 1;
  }
  return from;
}

function peekArraySize(
  cursor: TokenCursor,
  position: number,
): { size: string; nextDistance: number } | undefined {
  if (cursor.peek(position).kind !== "[") return undefined;
  if (cursor.peek(position + 1).kind === "]") return { size: "N", nextDistance: position + 2 };
  if (cursor.peek(position + 2).kind !== "]") return undefined;
  return { size: cursor.peek(position + 1).text, nextDistance: position + 3 };
}

/** Translates a GLSL or HLSL type name to WGSL. Any other `name` is returned unchanged. */
export function translateForeignType(name: string): string {
  const translation = TYPE_TRANSLATIONS.find(([pattern]) => pattern.test(name));
  return translation ? name.replace(...translation) : name;
}

/** Formats `name: type`. An `out` or `inout` parameter gets a pointer type. */
export function formatTypedName({ name, type, qualifier }: TypeFirstDeclaration): string {
  const isOutput = qualifier === "out" || qualifier === "inout";
  return `${name}: ${isOutput ? `ptr<function, ${type}>` : type}`;
}

/** Formats the WGSL signature of the function whose parameter list follows `head`. */
export function formatSignature(cursor: TokenCursor, head: TypeFirstDeclaration): string {
  const parameters: string[] = [];
  for (let position = head.nextDistance; parameters.length < MAX_LOOKAHEAD;) {
    const parameter = peekTypeFirstDeclaration(cursor, position + 1);
    if (!parameter) break;
    parameters.push(formatTypedName(parameter));
    position = parameter.nextDistance;
    if (cursor.peek(position).kind !== ",") break;
  }
  return `fn ${head.name}(${parameters.join(", ")})${head.type ? ` -> ${head.type}` : ""}`;
}
