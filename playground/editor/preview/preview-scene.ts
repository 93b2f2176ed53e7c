/** The preview scene: a lit platform and one mesh whose shader can be replaced repeatedly. */

import type { Family } from "shaderkiln/compiler";
import { liveMaterial, reloaded } from "shaderkiln/live";
import {
  type GlobalValues,
  type Runtime,
  setGlobals,
  type UntypedParams,
} from "shaderkiln/runtime";
import {
  cylinder,
  environment,
  fxaa,
  type Mesh,
  mesh,
  perspectiveCamera,
  renderTree,
  shadows,
  sky,
  type View,
} from "shaderkiln/scene";
import {
  getCurrentValue,
  type InputDeclaration,
  type ShaderDocument,
} from "../document/document.ts";
import { OrbitControls } from "./orbit-controls.ts";
import platform from "./platform.shader.wgsl";
import { SHAPES } from "./shapes.ts";

export class PreviewScene {
  readonly view: View;
  readonly orbitControls: OrbitControls;
  readonly #runtime: Runtime;
  readonly #key: string;
  #mesh: Mesh | undefined;

  /** `key` identifies the live material, so it must be unique among concurrent scenes. */
  constructor(runtime: Runtime, canvas: HTMLCanvasElement, key: string) {
    this.#runtime = runtime;
    this.#key = key;
    this.view = renderTree(runtime, canvas, {
      camera: perspectiveCamera({ fov: 32, near: 0.1, far: 30 }),
      background: "#1b1826",
      sun: { direction: [-0.4, 0.8, 0.6], intensity: 1.1 },
      wind: [0.8, 0, 0.4],
      use: [
        shadows({ cascades: 1, distance: 10, size: 1024 }),
        environment(sky(), { backdrop: false, intensity: 0.7, size: 32 }),
        fxaa(),
      ],
    });
    this.orbitControls = new OrbitControls(this.view.camera);
    const platformGeometry = cylinder({ radius: 0.9, height: 0.05, segments: 64 });
    this.view.root.add(mesh(platformGeometry, platform.material(), { position: [0, -0.025, 0] }));
  }

  /** Resolves when the new material is ready to draw. Until then, the previous one renders. */
  async load(family: Family, shaderDocument: ShaderDocument): Promise<void> {
    const { doubleSided } = shaderDocument;
    const material = liveMaterial(this.#key, family.record, { name: this.#key, doubleSided });
    await reloaded();
    // If the device rejected the new version, the runtime reported it and kept the previous one.
    if (material.family.record.hash !== family.hash) return;
    const { geometry, height } = SHAPES[shaderDocument.shape];
    if (!this.#mesh) {
      this.#mesh = mesh(geometry, material, { random: 0.5 });
      this.view.root.add(this.#mesh);
    }
    this.#mesh.geometry = geometry;
    this.#mesh.setPosition(0, height, 0).set(getCurrentValues(family.instances, shaderDocument));
    setGlobals(getCurrentValues(family.globals, shaderDocument) as GlobalValues);
    const { params, textures } = family;
    const changedTextures = textures.filter(
      (slot) => material.get(slot.name) !== getCurrentValue(shaderDocument, slot),
    );
    material.set(getCurrentValues([...params, ...changedTextures], shaderDocument));
    await this.#runtime.prewarm({ materials: [material] });
  }
}

function getCurrentValues(
  declarations: readonly InputDeclaration[],
  shaderDocument: ShaderDocument,
): UntypedParams {
  return Object.fromEntries(
    declarations.map((declaration) => [
      declaration.name,
      getCurrentValue(shaderDocument, declaration),
    ]),
  );
}
