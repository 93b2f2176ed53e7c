/** Creates a prewarmed view that renders one mesh with a material into a texture. */

import { UserError } from "../../project/file-system/user-error.ts";
import {
  type Geometry,
  type Mesh,
  mesh,
  renderTree,
  type View,
  type ViewOptions,
} from "../../renderer/index.ts";
import { createRuntime } from "../../runtime/index.ts";
import { createPreviewMaterial, type LoadedMaterial } from "./material.ts";

interface PreviewScene {
  readonly view: View;
  readonly subject: Mesh;
  readonly target: GPUTexture;
}

export interface PreviewSceneOptions extends ViewOptions {
  readonly size: [width: number, height: number];
  readonly geometry: Geometry;
}

export async function createPreviewScene(
  device: GPUDevice,
  loadedMaterial: LoadedMaterial,
  { size, geometry, ...options }: PreviewSceneOptions,
): Promise<PreviewScene> {
  const errors: string[] = [];
  const runtime = createRuntime(device, { onReport: ({ message }) => errors.push(message) });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = device.createTexture({ size, format: "rgba8unorm", usage });
  const view = renderTree(runtime, target, options);
  const subject = mesh(geometry, await createPreviewMaterial(device, loadedMaterial));
  view.root.add(subject);
  await runtime.prewarm({ materials: [] });
  if (errors.length > 0)
    throw new UserError(`${loadedMaterial.material.name} cannot be drawn: ${errors[0]}`);
  return { view, subject, target };
}
