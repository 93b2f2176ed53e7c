/** Filters that select the modules to parse for `wgsl` templates. */

import type { Source } from "../../compiler/diagnostics/source.ts";

/** Matches files whose scripts are in `<script>` elements. */
export const COMPONENT_PATH: RegExp = /\.(?:vue|svelte|html)(?:$|\?)/;

/** Matches script and component files. */
export const SCRIPT_PATH: RegExp = new RegExp(
  `\\.(?:[cm]?[jt]s|[jt]sx)(?:$|\\?)|${COMPONENT_PATH.source}`,
);

/** Matches the import specifier that every script with a `wgsl` template contains. */
const MAY_HAVE_TEMPLATES = /["']shaderkiln\/scene["']/;

/** Matches import attributes that follow a WGSL file's name, or do not start with `type`. */
export const MAY_SET_CONSTANTS: RegExp =
  /\.wgsl["'`]\s*(?:with\b|,\s*[{\w$]|\/[*/])|["'`]\s*(?:with|,\s*\{\s*with\s*:)\s*\{(?!\s*["']?type\b)/;

/** Matches every script that the plugin rewrites. */
export const MAY_NEED_REWRITE: RegExp = new RegExp(
  `${MAY_HAVE_TEMPLATES.source}|${MAY_SET_CONSTANTS.source}`,
);

export function mayHaveTemplates(code: string): boolean {
  return MAY_HAVE_TEMPLATES.test(code) && /\bwgsl\b(?!["'])/.test(code);
}

export function isTemplateHost({ file, text }: Source): boolean {
  return SCRIPT_PATH.test(file) && mayHaveTemplates(text);
}
