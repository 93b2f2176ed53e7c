/** Shared helpers for the tests of the authoring tools. */

import sharp from "sharp";
import { openProject } from "../../project/project.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createColorShader } from "../support/shaders.ts";

export const INVALID_SHADER = createColorShader("params.tnt", "//! param tint: color = (1, 0, 0)");
export const createProjectDirectory = (files = {}) =>
  createTestDirectory({ "package.json": {}, ...files });
export const openUncachedProject = (directory) => openProject(directory.root, { cache: false });

/** Returns the RGB of the center pixel of a contact sheet's cell. */
export async function getCellColor(png, column, row) {
  const region = { left: column * 256 + 128, top: row * 256 + 128, width: 1, height: 1 };
  return [...(await sharp(png).extract(region).removeAlpha().raw().toBuffer())];
}
