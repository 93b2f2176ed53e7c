/** Levels of textured materials, as an imported `*.scene.json` defines them. */

import { onTestFinished, vi } from "vitest";
import { defineMaterial, defineScene } from "../../../runtime/internal.ts";
import { registry } from "../../../runtime/registry.ts";
import { compileFamily } from "../../support/records.ts";
import { createUnlitShader } from "../../support/shaders.ts";
import { serveImages } from "./image-server.ts";

let familyCount = 0;

/** Each call returns a family with different code, and so with a pipeline of its own. */
export function createImageFamily(header = 'texture image: data = "white"') {
  const color = `min(tex_image(in.uv).rgb, vec3f(${++familyCount}))`;
  return compileFamily(createUnlitShader(header, color), `family${familyCount}`);
}

export const defineLevel = (...materials) =>
  defineScene({ name: "level", uses: materials.map((material) => [material]) });

/** Serves images, and unregisters the test's definitions when it ends. */
export async function openLevels() {
  const server = await serveImages();
  onTestFinished(() => {
    for (const definitions of Object.values(registry.imported)) definitions.clear();
    registry.releasedMaterials.clear();
  });
  /** Defines one material per image name, such as `ff0000`. */
  const defineMaterials = (family, ...names: string[]) =>
    names.map((name) => defineMaterial(family, { name, values: { image: server.getUrl(name) } }));
  return { server, defineMaterials };
}

/** Returns a function that lists the sizes of the live texture arrays created since this call. */
export function trackTextureArrays(device: GPUDevice) {
  const liveTextures = new Set<GPUTexture>();
  const spy = vi.spyOn(device, "createTexture").mockImplementation((descriptor) => {
    const texture = GPUDevice.prototype.createTexture.call(device, descriptor);
    if (texture.mipLevelCount === 4) liveTextures.add(texture);
    texture.destroy = () => {
      liveTextures.delete(texture);
      GPUTexture.prototype.destroy.call(texture);
    };
    return texture;
  });
  onTestFinished(() => spy.mockRestore());
  return () => Array.from(liveTextures, ({ depthOrArrayLayers }) => `8x8x${depthOrArrayLayers}`);
}
