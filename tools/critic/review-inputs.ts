/** Reads an `--evidence` directory: PNG captures, `brief.md`, `measure.json` and `scene.json`. */

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { Cost } from "../../compiler/cost/operation-costs.ts";
import { UserError } from "../../project/file-system/user-error.ts";
import { type ContactSheet, HD_SHEETS, STANDARD_SHEETS } from "../preview/captures.ts";
import { composeSheet } from "../preview/contact-sheet.ts";
import { parseJsonWithSchema, readSourceFile } from "./read.ts";

export const MEASURE_FILE = "measure.json";

export interface ReviewInputs {
  readonly brief: string | undefined;
  /** The sheets whose captures all exist. */
  readonly sheets: readonly (ContactSheet & { readonly png: Buffer })[];
  /** The output of `shaderkiln measure`. */
  readonly measurement?: {
    readonly static: Cost;
    readonly caps: Readonly<Record<"web" | "desktop", { readonly hard: Cost }>>;
    readonly measuredMsFullScreen: number | null;
  };
  /** The frame budget and pipeline count of the scene that uses the material. */
  readonly scene?: { readonly frameBudgetMs?: number; readonly pipelines?: number };
}

const COST_SCHEMA = z.object({ units: z.number(), fetches: z.number() });
const CAPS_SCHEMA = z.object({ hard: COST_SCHEMA });
const MEASUREMENT_SCHEMA = z.object({
  static: COST_SCHEMA,
  caps: z.object({ web: CAPS_SCHEMA, desktop: CAPS_SCHEMA }),
  measuredMsFullScreen: z.number().nullable(),
});
const SCENE_SCHEMA = z.strictObject({
  frameBudgetMs: z.number().optional(),
  pipelines: z.number().optional(),
});

export async function readReviewInputs(directory: string): Promise<ReviewInputs> {
  const [brief, measurement, scene] = ["brief.md", MEASURE_FILE, "scene.json"]
    .map((file) => join(directory, file))
    .map((path) => (existsSync(path) ? readSourceFile(path) : undefined));
  const sheets = await Promise.all(
    [...STANDARD_SHEETS, ...HD_SHEETS].map((sheet) => readSheet(sheet, directory)),
  );
  return {
    brief: brief?.text.trim(),
    sheets: sheets.filter((sheet) => sheet !== undefined),
    measurement: measurement && parseJsonWithSchema(MEASUREMENT_SCHEMA, measurement),
    scene: scene && parseJsonWithSchema(SCENE_SCHEMA, scene),
  };
}

/** Throws if only some captures exist, since a partial sheet would be scored as a complete one. */
async function readSheet(
  sheet: ContactSheet,
  directory: string,
): Promise<ReviewInputs["sheets"][number] | undefined> {
  const paths = sheet.captures.map(({ file }) => join(directory, file));
  const missingPaths = paths.filter((path) => !existsSync(path));
  if (missingPaths.length === paths.length) return undefined;
  if (missingPaths.length > 0) {
    throw new UserError(
      `the ${sheet.name} sheet is missing the captures ${missingPaths.join(", ")}`,
    );
  }
  try {
    const images = paths.map((path) => readFileSync(path));
    return { ...sheet, png: await composeSheet(images, sheet.columns) };
  } catch (error) {
    throw new UserError(
      `a capture of the ${sheet.name} sheet cannot be read: ${(error as Error).message}`,
    );
  }
}
