/** Creates a runtime material from a compiled one, with its textures loaded from disk. */

import type { Family } from "../../compiler/family.ts";
import { BUILTIN_TEXTURES } from "../../compiler/paths.ts";
import { decodeDeclarations } from "../../format/decode.ts";
import type { MaterialRecord } from "../../format/record.ts";
import { applySurfaceBase } from "../../format/surface-base.ts";
import { TEXEL_KINDS, TEXTURE_FORMATS, type TexelKind } from "../../format/texture-formats.ts";
import { openImage } from "../../project/file-system/decode.ts";
import { formatDisplayPath } from "../../project/file-system/path-strings.ts";
import { UserError } from "../../project/file-system/user-error.ts";
import type { Project } from "../../project/project.ts";
import { mapFamilyTextures, mapMaterialTextures } from "../../project/textures.ts";
import {
  createRuntime,
  type Material,
  type Runtime,
  type TextureSource,
} from "../../runtime/index.ts";
import {
  declareGlobals,
  defineFamily,
  defineMaterial,
  extendedTextureSupport,
  withAlphaMode,
  withSurfaceBase,
} from "../../runtime/internal.ts";
import type { AnyFamily } from "../../runtime/materials/types.ts";
import { createMipmappedTexture, createTextureUploader } from "../../runtime/textures/uploader.ts";

/** A shader file with its defaults, or a material file with its shader. */
export interface LoadedMaterial {
  readonly shaderPath: string;
  /** Resolves texture names to paths. */
  readonly project: Project;
  readonly family: Family;
  readonly material: MaterialRecord;
  /** The stock module that `surface_base()` runs. */
  readonly surfaceBase?: Family | undefined;
  readonly nextPass?: LoadedMaterial | undefined;
}

/** Node lacks the browser's image loading, so each file is uploaded and set as a `GPUTexture`. */
export async function createPreviewMaterial(
  device: GPUDevice,
  loadedMaterial: LoadedMaterial,
): Promise<Material> {
  const { surfaceBase } = loadedMaterial;
  const family = withSurfaceBase(
    definePreviewFamily(loadedMaterial.family),
    surfaceBase && definePreviewFamily(surfaceBase),
  );
  const registered = defineMaterial(withAlphaMode(family, loadedMaterial.material.alphaMode), {
    ...mapMaterialTextures(loadedMaterial.material, () => "white"),
    nextPass:
      loadedMaterial.nextPass && (await createPreviewMaterial(device, loadedMaterial.nextPass)),
  });
  // Use a clone and dispose the registered material, so that later prewarms do not include it.
  const material = registered.clone();
  registered.dispose();
  material.set(await loadTextures(device, loadedMaterial));
  return material;
}

function definePreviewFamily(family: Family): AnyFamily {
  const record = mapFamilyTextures(family.record, () => "white");
  return defineFamily(declareGlobals(record, true), record.textures && extendedTextureSupport);
}

async function loadTextures(
  device: GPUDevice,
  { project, family, material, surfaceBase }: LoadedMaterial,
): Promise<Record<string, TextureSource | TextureSource[]>> {
  // This runtime only uploads textures. It would report only pipelines built outside a prewarm.
  const runtime = createRuntime(device, { onReport() {} });
  const values = new Map(Object.entries(material.values ?? {}));
  const { textures } = decodeDeclarations(applySurfaceBase(family.record, surfaceBase?.record));
  const slots = textures.map(async ({ name, texels, default: defaultValue }) => {
    const files = [values.get(name) ?? defaultValue].flat() as string[];
    const layers = await Promise.all(
      files.map((file) =>
        BUILTIN_TEXTURES.includes(file)
          ? file
          : uploadTexture(runtime, project.toAbsolutePath(file), texels),
      ),
    );
    return [name, layers.length > 1 ? layers : layers[0]];
  });
  return Object.fromEntries(await Promise.all(slots).finally(() => runtime.dispose()));
}

/** Generates mipmaps with the runtime's uploader, so that they match those in a game. */
async function uploadTexture(
  runtime: Runtime,
  path: string,
  texels: TexelKind,
): Promise<GPUTexture> {
  const { device } = runtime;
  const { format } = TEXEL_KINDS[texels];
  const image = await openImage(path, texels);
  const { data, info } = await image
    .raw()
    .toBuffer({ resolveWithObject: true })
    .catch((error: Error) => {
      throw new UserError(`${formatDisplayPath(path)} cannot be decoded: ${error.message}`);
    });
  const size: [number, number] = [info.width, info.height];
  const maxDimension = device.limits.maxTextureDimension2D;
  if (Math.max(...size) > maxDimension) {
    throw new UserError(
      `${formatDisplayPath(path)} is ${size.join(" by ")} pixels, but \`maxTextureDimension2D\` is ${maxDimension}: scale the image down`,
    );
  }
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const sourceTexture = device.createTexture({ size, format, usage });
  device.queue.writeTexture(
    { texture: sourceTexture },
    new Uint8Array(data),
    { bytesPerRow: info.width * TEXTURE_FORMATS[format].bytesPerTexel },
    size,
  );

  const uploader = createTextureUploader(runtime, [format]);
  await uploader.ready;
  const texture = createMipmappedTexture(device, format, size, 1);
  Array.from(uploader.uploadLayer(texture, 0, sourceTexture));
  sourceTexture.destroy();
  return texture;
}
