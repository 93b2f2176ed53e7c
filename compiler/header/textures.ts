/** Parses `texture` and `drawTexture` lines after the `:`. */

import { TEXEL_KINDS, type TexelKind } from "../../format/texture-formats.ts";
import type { FileResolver } from "../options.ts";
import { resolveSlotTexture } from "../slot-sources.ts";
import { type HeaderCursor, HeaderSyntaxError } from "./cursor.ts";
import type { TextureInfo } from "./header.ts";
import * as messages from "./messages.ts";
import { parseSamplerOptions } from "./sampler-options.ts";

export const TEXEL_KIND_NAMES = Object.keys(TEXEL_KINDS) as readonly TexelKind[];

/** The shapes that a `texture` line writes around its texel kind. */
export const SHAPE_KEYWORDS = ["array", "cube", "volume"] as const;

/** Parses `color = "white"` or `array(data) = "./mask.png" clamp`. */
export function parseTextureDeclaration(
  cursor: HeaderCursor,
  name: string,
  isPerDraw: boolean,
  files: FileResolver | undefined,
): TextureInfo {
  const firstToken = cursor.peek();
  const shapeKeyword = SHAPE_KEYWORDS.find((keyword) => cursor.consumeIf(keyword));
  if (shapeKeyword && isPerDraw)
    throw new HeaderSyntaxError(firstToken, messages.unsupportedDrawTextureShape(shapeKeyword));
  if (shapeKeyword && !cursor.consumeIf("("))
    cursor.throwExpected(`\`(\`, as in \`${shapeKeyword}(color)\``);
  const texels = cursor.readKeyword("the texture's type", TEXEL_KIND_NAMES);
  if (shapeKeyword) cursor.expectToken(")");
  cursor.expectToken("=");

  if (!/^["']./.test(cursor.peek().text) || !/["']$/.test(cursor.peek().text)) {
    cursor.throwExpected("a built-in texture or a path, in quotes");
  }
  const quotedToken = cursor.next();
  const slot = { name, texels, shape: shapeKeyword ?? (isPerDraw ? "draw" : "plain") } as const;
  const specifier = quotedToken.text.slice(1, -1);
  const texture = resolveSlotTexture(slot, specifier, false, quotedToken.source.file, files);
  if (typeof texture !== "string") throw new HeaderSyntaxError(quotedToken, texture);
  const sampler = parseSamplerOptions(cursor);
  return { ...slot, default: texture, ...(sampler && { sampler }) };
}
