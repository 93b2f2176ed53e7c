import type { ModuleRecord } from "../../format/module.ts";
import { lambertRecord, unlitRecord } from "../../prelude/generated/programs.ts";
import type { Color } from "../../runtime/index.ts";
import { type DrawState, type Program, type ProgramSource, program } from "../index.ts";
import { sceneLights } from "./lights.ts";

export interface ColorParams {
  color: Color;
  /** It has an effect only with a `blend` mode. */
  opacity: number;
}

/** The default is opaque white. An `opacity` below 1 enables alpha blending. */
export interface ColorMaterialOptions extends Partial<ColorParams>, DrawState {}

/** Creates a program that draws a constant color. */
export function unlit(options?: ColorMaterialOptions): Program<ColorParams> {
  return createColorProgram(unlitRecord, options);
}

/** Creates a program with Lambertian diffuse shading under the view's lights. */
export function lambert(options?: ColorMaterialOptions): Program<ColorParams> {
  return createColorProgram(lambertRecord, options, { lights: sceneLights });
}

function createColorProgram(
  record: ModuleRecord,
  options: ColorMaterialOptions = {},
  extraValues = {},
): Program<ColorParams> {
  const { color = [1, 1, 1], opacity = 1, ...draw } = options;
  const blend = opacity < 1 ? "alpha" : undefined;
  const source = { record } as ProgramSource<ColorParams>;
  return program(source, { blend, ...draw }).set({ color, opacity, ...extraValues });
}
