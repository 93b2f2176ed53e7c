/** Builds materials from material file text, and textures from texels. */

import { expect } from "vitest";
import { compileMaterial } from "../../compiler/index.ts";
import { defineMaterial } from "../../runtime/internal.ts";
import { registry } from "../../runtime/registry.ts";

/** Compiles a material file with `keys` for `family`. It is not registered for later prewarms. */
export function createFileMaterial(family, keys: object, values = {}) {
  const text = JSON.stringify({ shader: "a.shader.wgsl", ...keys });
  const { diagnostics, material } = compileMaterial(text, { family: () => family.record });
  expect(diagnostics).toEqual([]);
  const defined = defineMaterial(family, material.record);
  registry.imported.materials.delete(defined);
  defined.set(values);
  return defined;
}

/** Returns texel data for the list of RGB `colors`, which are bytes unless `Type` is a float array. */
export function createTexels([width, height = 1, depth = 1], colors, Type = Uint8Array) {
  const alpha = Type === Uint8Array ? 255 : 1;
  return { width, height, depth, data: new Type(colors.flatMap((color) => [...color, alpha])) };
}

/** Uploads byte texels to a texture without mipmaps. */
export function uploadTexels(device, { width, height, depth, data }, dimension = "2d") {
  const size = [width, height, depth];
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size, dimension, format: "rgba8unorm", usage });
  const layout = { bytesPerRow: width * 4, rowsPerImage: height };
  device.queue.writeTexture({ texture }, data, layout, size);
  return texture;
}

/** Asserts that each byte of `actual` is within 1 of `expected`. */
export function expectColors(actual, expected) {
  const toMatcher = (level) =>
    expect.toSatisfy((value) => Math.abs(value - level) <= 1, `${level}`);
  expect(actual).toEqual(expected.map((color) => color.map(toMatcher)));
}
