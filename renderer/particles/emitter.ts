import type { AnyMaterial, MeshKind } from "../../runtime/index.ts";
import { particlesMesh } from "../../runtime/meshes/particles.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { type MaterialWith, Mesh, type MeshOptions } from "../tree/mesh.ts";
import { type DiscBlend, getDiscMaterial } from "./discs.ts";
import {
  MAX_SPRITES,
  type SpriteOptions,
  type SpriteSettings,
  toBurstCount,
  toSettings,
  validateChoice,
  validateNumber,
} from "./settings.ts";

export interface EmitterOptions<Params> extends MeshOptions<Params>, SpriteOptions {
  /** Its shader needs `blend: blend` or `blend: add`. Default: a soft disc in the sprite color. */
  readonly material?: Extract<MaterialWith<Params>, AnyMaterial>;
  /** The blend mode of the soft disc, used when `material` is omitted. Default: `add`. */
  readonly blend?: DiscBlend;
}

/**
 * A node that emits sprites. It is a mesh without triangles, so a view tracks its record, instance
 * params and lights, and `particles()` draws it. Each view simulates the sprites separately.
 */
export class Emitter<Params = unknown> extends Mesh<Params> {
  override readonly needs = "particles";
  override readonly kind: MeshKind = particlesMesh;
  readonly settings: SpriteSettings;
  /** The total number of sprites requested by `burst()`. */
  requested = 0;
  /** How many of `requested` a view has spawned. A view that is added later starts from here. */
  delivered = 0;

  #rate = 0;

  constructor(options: EmitterOptions<Params>) {
    const { material, blend = "add", rate = options.bursts ? 0 : 10 } = options;
    super(
      createEmptyGeometry(),
      material ?? getDiscMaterial(validateChoice("blend", blend, "add", "blend")),
      options,
    );
    this.settings = toSettings(options, this.random);
    this.rate = rate;
  }

  /** Sprites per second. Setting 0 stops spawning and leaves live sprites unchanged. */
  get rate(): number {
    return this.#rate;
  }

  set rate(rate: number) {
    this.#rate = validateNumber("rate", rate, 0, MAX_SPRITES);
  }

  /** Spawns `count` sprites in the next frame. */
  burst(count: number): this {
    this.requested += toBurstCount(count);
    return this;
  }
}

export function emitter<Params>(options: EmitterOptions<Params> = {}): Emitter<Params> {
  return new Emitter(options);
}

function createEmptyGeometry(): Geometry {
  const sphere = { x: 0, y: 0, z: 0, radius: 0 };
  return { vertices: new Float32Array(), indices: new Uint32Array(), sphere };
}
