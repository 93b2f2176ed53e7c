/**
 * The optional code that the records defined so far require. A record can be defined at any time, so
 * test a flag where it is needed, and never store a copy.
 *
 * Each flag is a variable with one setter. If a bundle does not call the setter, its minifier folds
 * the flag to a constant and removes the code that it guards. A property would not be folded.
 */

export let hasAlphaPrepass = false;
/** Whether a param or a global can be an array. */
export let hasArrayParams = false;
/** Whether anything can be in the `blend` queue, which is sorted by depth. */
export let hasBlending = false;
/** Cull, depth and stencil state, `colorWrite`, `renderOrder` and `nextPass`. */
export let hasCustomState = false;
/** Whether a record has `requires`. */
export let hasHostCapabilities = false;
export let hasInstanceParams = false;
/** Whether a pipeline request can have `fragmentCode` or `immediateSize`. */
export let hasModulePipelines = false;
/** Whether a shader reads a copy of the opaque scene's color or depth. */
export let hasSceneReads = false;
export let hasTextures = false;
/** Whether a record has `extensions`. */
export let hasWrapperExtensions = false;

export function enableAlphaPrepass(): void {
  hasAlphaPrepass = true;
}

export function enableArrayParams(): void {
  hasArrayParams = true;
}

export function enableBlending(): void {
  hasBlending = true;
}

export function enableCustomState(): void {
  hasCustomState = true;
}

export function enableHostCapabilities(): void {
  hasHostCapabilities = true;
}

export function enableInstanceParams(): void {
  hasInstanceParams = true;
}

export function enableModulePipelines(): void {
  hasModulePipelines = true;
}

export function enableSceneReads(): void {
  hasSceneReads = true;
}

export function enableTextures(): void {
  hasTextures = true;
}

export function enableWrapperExtensions(): void {
  hasWrapperExtensions = true;
}
