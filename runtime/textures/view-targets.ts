/**
 * Tracks the textures that views render to. A view writes sRGB-encoded color to any format, but
 * sampling decodes only an `-srgb` format. So a `color` slot binds an sRGB copy of any other target,
 * which is updated after each of the view's frames.
 */

type TargetWatcher = (target: GPUTexture) => void;

const viewTargets = new WeakSet<GPUTexture>();
const targetWatchers = new Set<TargetWatcher>();

/** Call it after submitting a frame to `target`, which keeps that frame when its view is disposed. */
export function notifyTargetRendered(target: GPUTexture): void {
  viewTargets.add(target);
  for (const watcher of targetWatchers) watcher(target);
}

/** Returns an unsubscriber. */
export function watchViewTargets(watcher: TargetWatcher): () => void {
  targetWatchers.add(watcher);
  return () => targetWatchers.delete(watcher);
}

/** Whether the first layer of `texture` holds sRGB-encoded color that sampling does not decode. */
export function isEncodedViewTarget(texture: GPUTexture): boolean {
  return viewTargets.has(texture) && !texture.format.endsWith("-srgb");
}

/**
 * Whether `source` holds sRGB-encoded color that a slot stored as `format` must decode. A view
 * renders only to the first layer, so the encoding of an array texture is unknown.
 */
export function needsSrgbDecoding(source: GPUTexture, format: GPUTextureFormat): boolean {
  return isEncodedViewTarget(source) && source.depthOrArrayLayers === 1 && format.endsWith("-srgb");
}
