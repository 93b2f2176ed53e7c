/** Test helpers that compile a material without a shader. */

import { expect } from "vitest";
import { compileMaterial } from "../../compiler/index.ts";
import { createMemoryFiles } from "../support/compile.ts";

const IMAGES = { "a.png": "", "b.png": "", "c.png": "" };

/** `otherFiles` maps the names of additional files to their JSON values. */
export function compileStockText(text: string, otherFiles = {}, options = {}) {
  const texts = Object.entries(otherFiles).map(([name, json]) => [name, JSON.stringify(json)]);
  const files = createMemoryFiles({ ...IMAGES, ...Object.fromEntries(texts) });
  const file = "it.material.json";
  return compileMaterial(text, {
    file,
    files,
    targets: ["desktop"],
    family: () => undefined,
    ...options,
  });
}

/** Compiles `json`, asserts that there are no diagnostics, and returns the material. */
export function compileValidStock(json: object, otherFiles = {}, options = {}) {
  const { diagnostics, material } = compileStockText(JSON.stringify(json), otherFiles, options);
  expect(diagnostics).toEqual([]);
  return material;
}

/** Compiles a terrain. Each layer is a plain material; its `at` has the `layers` entry's keys. */
export function compileValidTerrain(layers, rest = {}) {
  const getLayerFileName = (index: number) => `${index}.material.json`;
  const files = layers.map(({ at: _, ...material }, index) => [getLayerFileName(index), material]);
  const entries = layers.map(({ at }, index) => ({ material: getLayerFileName(index), ...at }));
  return compileValidStock({ layers: entries, ...rest }, Object.fromEntries(files));
}
