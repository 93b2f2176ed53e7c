/** Types for the parsed header: the `//!` lines at the top of a shader file. */

import type { PassPoint } from "../../format/module.ts";
import type { ParamDeclaration } from "../../format/param-types.ts";
import type { ScreenEffectSlot, ShadingModel, TextureSlot } from "../../format/record.ts";
import type { BlendMode, OverridableRenderFields } from "../../format/render-state.ts";
import type { Span } from "../diagnostics/source.ts";
import type { TargetPlatform } from "../options.ts";
import type { StockLimits } from "./stock-limits.ts";

export type ShaderKind = "surface" | "post" | "raw" | "pass";

/** The keys that appear at most once, as `key: value`. */
export interface HeaderSettings extends OverridableRenderFields {
  readonly kind: ShaderKind;
  readonly model: ShadingModel;
  readonly blend: BlendMode;
  readonly reads?: readonly ("color" | "depth")[];
  readonly bounds?: number;
  readonly billboard?: "on" | "y" | "off";
  readonly farPlane?: "on" | "off";
  readonly postLighting?: "on" | "off";
  readonly tonemap: "on" | "off";
  readonly slot: ScreenEffectSlot;
  readonly renderers?: readonly ("standard" | "hd")[];
  readonly targets?: readonly TargetPlatform[];
  readonly at?: PassPoint;
  readonly input?: readonly ("color" | "depth")[];
}

export interface ParamInfo extends ParamDeclaration {
  /** In bytes. */
  readonly size: number;
  /** The line's trailing comment, or else the comment directly above the line. */
  readonly doc?: string;
}

export interface TextureInfo extends TextureSlot {
  readonly doc?: string;
}

/** A value that `vertex()` writes and `surface()` reads. */
export interface VaryingInfo {
  readonly name: string;
  readonly type: "f32" | "vec2f" | "vec3f" | "vec4f";
  /** WGSL's interpolation type. Default: perspective-correct. */
  readonly interpolation: "flat" | "linear" | undefined;
  /** The span of the name. */
  readonly span: Span;
  readonly doc?: string;
}

export interface DeclarationSite {
  readonly name: Span;
  /** From the key to the last token before any comment. */
  readonly line: Span;
}

export interface ShaderHeader extends HeaderSettings, StockLimits {
  readonly params: readonly ParamInfo[];
  readonly instances: readonly ParamInfo[];
  readonly globals: readonly ParamInfo[];
  readonly textures: readonly TextureInfo[];
  readonly varyings: readonly VaryingInfo[];
  /** Whether the file is a stock module, which may reference the wrapper's declarations. */
  readonly isStock: boolean;
  /** The comment above the header, unless it is a license notice. */
  readonly doc?: string;
  /** The source span of each setting that the file specifies. */
  readonly settingSpans: ReadonlyMap<keyof HeaderSettings, Span>;
  /** Where each name is declared, which may be in an imported file. */
  readonly declarationSites: ReadonlyMap<string, DeclarationSite>;
}
