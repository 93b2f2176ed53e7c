/** Renders a contact sheet of a material, or of a shader with its default params. */

import { UserError } from "../../project/file-system/user-error.ts";
import { writeFileAtomically } from "../../project/file-system/write.ts";
import type { Project } from "../../project/project.ts";
import { type CaptureRenderer, FAST_STRIP, TURNTABLE } from "../preview/captures.ts";
import { composeSheet } from "../preview/contact-sheet.ts";
import { type PreviewShape, renderCaptures } from "../preview/render-captures.ts";
import { loadMaterial, resolveProjectPath, type ToolErrorResult } from "./open.ts";

interface PreviewInput {
  readonly material: string;
  readonly shape?: PreviewShape | undefined;
  /** Renders a sequence of frames instead of the turntable. */
  readonly strip?: boolean | undefined;
  /** Default: the project's `profile`. */
  readonly renderers?: readonly CaptureRenderer[] | undefined;
  /** A PNG file to write, inside the project. */
  readonly out?: string | undefined;
}

export interface PreviewResult {
  readonly ok: true;
  readonly png: Buffer;
  readonly layout: string;
  readonly out?: string;
  /** Requested renderers that are unavailable. They are listed, never silently substituted. */
  readonly skipped: readonly (typeof HD_SKIPPED)[];
}

const HD_SKIPPED = {
  renderer: "hd",
  code: "render.hd.unavailable",
  reason:
    "not available, as only a game's HD host renders it: this image is from the standard renderer",
} as const;

export async function renderPreview(
  project: Project,
  input: PreviewInput,
): Promise<PreviewResult | ToolErrorResult> {
  const { shape = "sphere", renderers = [project.config.profile] } = input;
  const out = input.out === undefined ? undefined : resolveProjectPath(project, input.out);
  if (out && !/\.png$/i.test(out)) throw new UserError(`\`${input.out}\` must end in \`.png\``);
  const loadedMaterial = loadMaterial(project, input.material);
  if (!loadedMaterial.ok) return loadedMaterial;

  const { captures, columns, layout } = input.strip ? FAST_STRIP : TURNTABLE;
  const png = await composeSheet(await renderCaptures(loadedMaterial, shape, captures), columns);
  if (out) writeFileAtomically(out, png);
  const skipped = renderers.includes("hd") ? [HD_SKIPPED] : [];
  return { ok: true, png, layout, ...(out && { out: project.toRelativeName(out) }), skipped };
}
