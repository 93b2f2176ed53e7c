/**
 * Tells the collector which materials three.js uses, so that disposing a scene or a pack spares
 * them. A mesh is live while it is in a three.js scene that has drawn one of our materials.
 */

import type { Mesh, Object3D } from "three/webgpu";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import {
  type ExternalRenderer,
  externalRenderers,
  scheduleCollection,
  usesReleasedMaterial,
} from "../../runtime/ownership/collector.ts";
import type { ThreeRenderer } from "./internals.ts";
import { requestTextures } from "./textures.ts";

/** The renderer that first drew each tracked scene. */
const renderersByScene = new WeakMap<Object3D, ThreeRenderer>();
const sceneReferences = new Set<WeakRef<Object3D>>();
const finalizationRegistry = new FinalizationRegistry((reference: WeakRef<Object3D>) => {
  sceneReferences.delete(reference);
  scheduleCollection();
});

const sceneRenderer: ExternalRenderer = {
  listMaterials() {
    const sources: AnyMaterial[] = [];
    forEachSource((source, object) => {
      sources.push(source);
      if (usesReleasedMaterial(source)) collectOnRemoval(object);
    });
    return sources;
  },
  requestMaterials(families) {
    forEachSource((source, _, renderer) => {
      if (families.has(source.family)) requestTextures(renderer, source);
    });
  },
};

/** Called for every draw. Holds `scene` weakly. */
export function trackScene(scene: Object3D | null, renderer: ThreeRenderer): void {
  if (!scene || renderersByScene.has(scene)) return;
  const reference = new WeakRef(scene);
  renderersByScene.set(scene, renderer);
  sceneReferences.add(reference);
  finalizationRegistry.register(scene, reference);
  externalRenderers.add(sceneRenderer);
}

/** Keeps `material`, which no mesh refers to, in use until the returned function is called. */
export function trackMaterial(material: AnyMaterial): () => void {
  const renderer = { listMaterials: () => [material] };
  externalRenderers.add(renderer);
  return () => {
    externalRenderers.delete(renderer);
    scheduleCollection();
  };
}

/** Visits the source of each of our materials on a mesh in a tracked scene. */
function forEachSource(
  callback: (source: AnyMaterial, object: Object3D, renderer: ThreeRenderer) => void,
): void {
  for (const reference of sceneReferences) {
    const scene = reference.deref();
    scene?.traverse((object) => {
      for (const material of [(object as Partial<Mesh>).material ?? []].flat()) {
        const { source } = material as { source?: AnyMaterial };
        if (source?.family) callback(source, object, renderersByScene.get(scene) as ThreeRenderer);
      }
    });
  }
}

/** three.js dispatches `removed` only on the root of the subtree, and ignores a duplicate listener. */
function collectOnRemoval(object: Object3D): void {
  for (let node: Object3D | null = object; node; node = node.parent)
    node.addEventListener("removed", scheduleCollection);
}
