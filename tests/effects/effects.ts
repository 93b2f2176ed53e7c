/** Helpers that create screen effects and read shader fixtures. */

import { readFileSync } from "node:fs";
import { compileFamily } from "../support/records.ts";
import { createPostShader } from "../support/shaders.ts";

/** Creates an effect that returns the `vec3f` `color`. `header` lists its other `//!` lines. */
export const createEffect = (color, ...header: string[]) =>
  compileFamily(createPostShader(color, header)).material();

export const AFTER_TONEMAP = "slot: afterTonemap";

export const readFixture = (path) =>
  readFileSync(new URL(`../../fixtures/${path}.shader.wgsl`, import.meta.url), "utf8");
