/** Renders captures of a material, above a floor that shows shadows, blending and depth reads. */

import sharp from "sharp";
import { compileShader } from "../../compiler/compile-shader.ts";
import type { Family } from "../../compiler/family.ts";
import { FLOOR } from "../../prelude/generated/examples.ts";
import { UserError } from "../../project/file-system/user-error.ts";
import {
  box,
  fxaa,
  type Geometry,
  ground,
  group,
  mesh,
  perspectiveCamera,
  plane,
  shadows,
  sphere,
  type ViewSettings,
} from "../../renderer/index.ts";
import { defineFamily } from "../../runtime/internal.ts";
import { type Capture, CELL_SIZE, type LightRig } from "./captures.ts";
import { readBackBuffer, withDevice } from "./device.ts";
import type { LoadedMaterial } from "./material.ts";
import { createPreviewScene } from "./preview-scene.ts";

/** Each is about 1 m across, with enough segments for displacement by `vertex()`. */
const GEOMETRIES = {
  sphere: (): Geometry => sphere({ radius: 0.6, segments: 48 }),
  cube: (): Geometry => box({ width: 0.85, height: 0.85, depth: 0.85, segments: 12 }),
  plane: (): Geometry => plane({ width: 1.2, height: 1.2, segments: 32 }),
};

export type PreviewShape = keyof typeof GEOMETRIES;
export const SHAPES = Object.keys(GEOMETRIES) as readonly PreviewShape[];

const LIGHTING: Readonly<Record<LightRig, Pick<ViewSettings, "sun" | "ambient" | "background">>> = {
  day: {
    sun: { direction: [0.5, 0.8, 0.6], color: "#fff4e0", intensity: 1.6 },
    ambient: { sky: "#8fa6c4", ground: "#5c564c" },
    background: "#9db4d0",
  },
  backlit: {
    sun: { direction: [-0.25, 0.35, -1], color: "#ffd9a8", intensity: 2.5 },
    ambient: { sky: "#59627a", ground: "#38322c" },
    background: "#8a7468",
  },
  night: {
    sun: { direction: [-0.5, 0.7, 0.4], color: "#a8c0ff", intensity: 0.12 },
    ambient: { sky: "#1c2438", ground: "#0e0f14" },
    background: "#0d1220",
  },
};

/** The camera's downward pitch, in radians. */
const PITCH = 0.3;
/** In radians. Keeps two faces of a cube visible at every multiple of 90 degrees. */
const YAW = 0.5;

/** Returns one PNG per element of `captures`. */
export function renderCaptures(
  loadedMaterial: LoadedMaterial,
  shape: PreviewShape,
  captures: readonly Capture[],
): Promise<Buffer[]> {
  const { kind, record } = loadedMaterial.family;
  if (kind !== "surface") {
    throw new UserError(
      `only a surface can be previewed, and \`${record.name}\` is \`kind: ${kind}\``,
    );
  }
  return withDevice(async (device) => {
    const floor = defineFamily((compileShader(FLOOR).family as Family).record).material();
    const { view, subject, target } = await createPreviewScene(device, loadedMaterial, {
      size: [CELL_SIZE, CELL_SIZE],
      geometry: GEOMETRIES[shape](),
      root: group().add(
        mesh(ground({ width: 200, depth: 200 }), floor, { position: [0, -0.65, 0] }),
      ),
      camera: perspectiveCamera({ fov: 36 }),
      wind: [1, 0, 0.3],
      use: [shadows({ distance: 36, size: 1024 }), fxaa()],
    });
    const images: Buffer[] = [];
    for (const { rig, angle, time, distance } of captures) {
      Object.assign(view, LIGHTING[rig]);
      view.camera
        .setPosition(0, distance * Math.sin(PITCH), distance * Math.cos(PITCH))
        .lookAt(0, 0, 0);
      const radians = (angle * Math.PI) / 180;
      // A 90-degree yaw would show a plane edge-on, so it rotates about its normal instead.
      if (shape === "plane") subject.setRotation(0, 0, radians);
      else subject.setRotation(0, radians + YAW, 0);
      view.render(time);
      images.push(await encodePng(device, target));
    }
    return images;
  });
}

/** Rows need no padding: `CELL_SIZE * 4` is a multiple of the 256-byte `bytesPerRow` alignment. */
async function encodePng(device: GPUDevice, texture: GPUTexture): Promise<Buffer> {
  const { width, height } = texture;
  const bytes = await readBackBuffer(device, width * height * 4, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: width * 4 }, [width, height]),
  );
  return sharp(bytes, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .png()
    .toBuffer();
}
