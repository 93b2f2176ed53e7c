/**
 * `compileAsync()` in three.js compiles only the main pass of the visible objects. It skips
 * shadows, the output pass and post-processing, so a warm-up frame is rendered after it. Every
 * object in the scene is made visible for both steps.
 */

import type { Camera, DirectionalLight, Object3D, Renderer, Scene } from "three/webgpu";
import { scheduleCollection } from "../../runtime/ownership/collector.ts";
import type { PrewarmProgress } from "../../runtime/types.ts";
import type { ThreeRenderer } from "./internals.ts";
import { renderAndLoadTextures } from "./textures.ts";

export interface ThreePrewarmOptions {
  readonly onProgress?: (progress: PrewarmProgress) => void;
  /** Renders one frame as the app does. Default: `renderer.render(scene, camera)`. */
  readonly render?: () => void;
}

/** Loads textures and builds pipelines for every object in `scene`, even if hidden or culled. */
export async function prewarm(
  renderer: Renderer,
  scene: Scene,
  camera: Camera,
  { onProgress, render = () => renderer.render(scene, camera) }: ThreePrewarmOptions = {},
): Promise<void> {
  await renderer.init();
  const { device } = (renderer as ThreeRenderer).backend;
  let total = 1;
  const reportProgress = (done: number): void =>
    onProgress?.({ done, total, fraction: done / total });

  // Replacing a mesh's material dispatches no event, so an unused one may be waiting to be freed.
  scheduleCollection();
  await runWithAllVisible(scene, () =>
    renderer.compileAsync(scene, camera, null, (event) => {
      total = event.total + 1;
      reportProgress(event.loaded);
    }),
  );

  function renderFrame(): void {
    scene.traverse((object) => {
      const { shadow } = object as Partial<DirectionalLight>;
      if (shadow) shadow.needsUpdate = true;
    });
    renderer.updateFrame(0);
    render();
  }

  await renderAndLoadTextures(device, () => runWithAllVisible(scene, renderFrame));
  // The second frame overwrites the warm-up frame in the canvas and the shadow maps.
  renderFrame();
  await device?.queue.onSubmittedWorkDone();
  reportProgress(total);
}

/** Runs `callback` with nothing hidden or culled, except lights, since shaders depend on them. */
function runWithAllVisible<Result>(scene: Scene, callback: () => Result): Result {
  const visibleObjects = new Set<Object3D>();
  const restoreCallbacks: (() => unknown)[] = [];
  scene.traverseVisible((object) => visibleObjects.add(object));
  scene.traverse((object) => {
    const visible = visibleObjects.has(object) || !("isLight" in object);
    // With `autoUpdate`, an LOD would hide all but one of its levels.
    const overrides = { visible, frustumCulled: false, autoUpdate: false };
    for (const [key, value] of Object.entries(overrides)) {
      if (!(key in object)) continue;
      const previousValue = Reflect.get(object, key);
      restoreCallbacks.push(() => Reflect.set(object, key, previousValue));
      Reflect.set(object, key, value);
    }
  });
  try {
    return callback();
  } finally {
    for (const restore of restoreCallbacks) restore();
  }
}
