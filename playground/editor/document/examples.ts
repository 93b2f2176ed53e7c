/** The example documents: a blank shader, and each fixture shader with its material. */

import type { Shape } from "../preview/shapes.ts";
import blank from "./blank.shader.wgsl?raw";
import type { ShaderDocument } from "./document.ts";

const FIXTURE_SOURCES = import.meta.glob<string>(["./{shaders,materials}/*.{wgsl,json}"], {
  base: "../../../fixtures",
  query: "?raw",
  import: "default",
  eager: true,
});

/** Preview shape by example name. The default is `sphere`. */
const EXAMPLE_SHAPES = new Map<string, Shape>([
  ["every-type", "cube"],
  ["fire", "plane"],
  ["flag", "plane"],
  ["hologram", "capsule"],
  ["ocean", "ground"],
  ["refractive-water", "ground"],
  ["toon", "capsule"],
  ["water", "ground"],
  ["wet-stone", "ground"],
  ["wind", "plane"],
]);

/** Overrides of the material files' params, which scale an example to the preview's size. */
const EXAMPLE_PARAMS = new Map([["ocean", { wavelength: 1.2 }]]);

/** These require a first pass, surrounding geometry or an image, which the preview lacks. */
const GALLERY_ONLY_NAMES = ["decal", "matcap", "outline", "retro", "x-ray"];

export const EXAMPLE_NAMES = [
  "blank",
  ...Object.keys(FIXTURE_SOURCES).flatMap((path) => /([^/]+)\.shader\.wgsl$/.exec(path)?.[1] ?? []),
].filter((name) => !GALLERY_ONLY_NAMES.includes(name));

export function createExample(name: string): ShaderDocument {
  const material = JSON.parse(FIXTURE_SOURCES[`./materials/${name}.material.json`] ?? "{}");
  return {
    name,
    code: FIXTURE_SOURCES[`./shaders/${name}.shader.wgsl`] ?? blank,
    shape: EXAMPLE_SHAPES.get(name) ?? "sphere",
    target: "web",
    doubleSided: material.doubleSided ?? false,
    values: new Map(Object.entries({ ...material.params, ...EXAMPLE_PARAMS.get(name) })),
  };
}
