/** Writes the review inputs that the built-in renderer produces: captures and the measurement. */

import { join } from "node:path";
import { writeFileAtomically } from "../../project/file-system/write.ts";
import type { Project } from "../../project/project.ts";
import { measureLoadedMaterial } from "../authoring/measure.ts";
import { loadMaterial, type ToolErrorResult } from "../authoring/open.ts";
import { STANDARD_SHEETS } from "../preview/captures.ts";
import { type PreviewShape, renderCaptures } from "../preview/render-captures.ts";
import { MEASURE_FILE } from "./review-inputs.ts";

export async function captureReviewInputs(
  project: Project,
  path: string,
  shape: PreviewShape,
  directory: string,
): Promise<{ readonly ok: true; readonly captures: number } | ToolErrorResult> {
  const loadedMaterial = loadMaterial(project, path);
  if (!loadedMaterial.ok) return loadedMaterial;
  const captures = STANDARD_SHEETS.flatMap((sheet) => sheet.captures);
  const images = await renderCaptures(loadedMaterial, shape, captures);
  for (const [index, { file }] of captures.entries()) {
    writeFileAtomically(join(directory, file), images[index] as Buffer);
  }
  const measurementJson = JSON.stringify(await measureLoadedMaterial(loadedMaterial), undefined, 2);
  writeFileAtomically(join(directory, MEASURE_FILE), measurementJson);
  return { ok: true, captures: captures.length };
}
