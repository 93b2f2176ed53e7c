/**
 * The entities' records on the GPU and their bounding spheres on the CPU. Each frame uploads a list
 * of changed entities, which `prelude/passes/update-models.wgsl` scatters to their slots.
 */

import { hasMoreInstanceFloats } from "../../format/instance-values.ts";
import { BASE_INSTANCE_FLOATS, MAX_INSTANCE_FLOATS } from "../../format/limits.ts";
import { formatMessage } from "../../format/messages.ts";
import { SCALAR_BYTES } from "../../format/value-layout.ts";
import { type BufferViews, createBufferViews } from "../../format/write-value.ts";
import { updateModelsPass } from "../../prelude/generated/chunks.ts";
import type { Runtime } from "../../runtime/index.ts";
import { MODEL_BYTES } from "../../runtime/structs.ts";
import { hasInstanceParams, hasWrapperExtensions } from "../../runtime/support/flags.ts";
import { type BoundingSphere, transformSphere } from "../tree/matrix.ts";
import { type FrameBindings, MODELS_BINDING } from "../view/bindings.ts";
import { computeCapacity, type ResourceTracker } from "../view/resources.ts";
import type { Entity } from "./entities.ts";
import { createModelKernel, type ModelKernel } from "./model-kernel.ts";

/** The change list's layout, in words: header size, entry size, then each field's offset. */
const HEADER_WORDS = 4;
const ENTRY_WORDS = 32;
const VALUES_OFFSET = 16;
const SPHERE_OFFSET = 24;
const PARAM_BLOCK_OFFSET = 28;
const RANDOM_OFFSET = 29;
const FIRST_JOINT_OFFSET = 30;
const SLOT_OFFSET = 31;

/** Set in the slot word of an entity's second entry, which starts with its `moreFloats`. */
const MORE_FLOATS_BIT = 1 << 29;
const MORE_FLOATS_WORDS = MAX_INSTANCE_FLOATS - BASE_INSTANCE_FLOATS;
/** Set in the slot's word for a mirrored entity. */
const MIRRORED_BIT = 1 << 30;

const rotationBounds: BoundingSphere = { x: 0, y: 0, z: 0, radius: 0 };

/** Returns a sphere that bounds every rotation of `sphere` about the origin. The result is reused. */
function boundRotations({ x, y, z, radius }: BoundingSphere): BoundingSphere {
  rotationBounds.radius = Math.sqrt(x * x + y * y + z * z) + radius;
  return rotationBounds;
}

export class ModelTable {
  readonly kernel: ModelKernel;
  /** Replaced when the table grows. */
  buffer!: GPUBuffer;
  /** Each slot's world-space center and radius. A hidden entity has radius `-Infinity`. */
  spheres: Float32Array = new Float32Array();

  readonly #device: GPUDevice;
  readonly #resources: ResourceTracker;
  readonly #bindings: FrameBindings;
  #changeBuffer!: GPUBuffer;
  /** The CPU-side copy of `#changeBuffer`. */
  #changes!: BufferViews;
  #count = 0;

  constructor(runtime: Runtime, resources: ResourceTracker, bindings: FrameBindings) {
    this.kernel = createModelKernel(runtime, "update-models", updateModelsPass);
    this.#device = runtime.device;
    this.#resources = resources;
    this.#bindings = bindings;
    this.reserve(1);
  }

  /** Grows the table to at least `slotCount` slots. Returns true if it did, which clears it. */
  reserve(slotCount: number): boolean {
    if (slotCount * 4 <= this.spheres.length) return false;
    const maxSlots = Math.floor(this.#device.limits.maxStorageBufferBindingSize / MODEL_BYTES);
    if (slotCount > maxSlots) {
      throw new RangeError(
        formatMessage`A view supports at most ${maxSlots} meshes on this device, got ${slotCount}.`,
      );
    }
    const capacity = Math.min(computeCapacity(slotCount), maxSlots);
    this.spheres = new Float32Array(capacity * 4);
    const changeBytes = Math.min(
      (HEADER_WORDS + 2 * capacity * ENTRY_WORDS) * SCALAR_BYTES,
      maxSlots * MODEL_BYTES,
    );
    this.#changes = createBufferViews(new ArrayBuffer(changeBytes));
    this.#resources.free(this.buffer);
    this.#resources.free(this.#changeBuffer);
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM;
    this.buffer = this.#resources.buffer(usage, capacity * MODEL_BYTES);
    this.#changeBuffer = this.#resources.buffer(GPUBufferUsage.STORAGE, changeBytes);
    this.#bindings.set(MODELS_BINDING, { buffer: this.buffer });
    return true;
  }

  /** Appends an entity to the change list. Call at most once per entity between uploads. */
  write({ mesh, slot, style, row, bounds, instances, firstJoint, mirrored }: Entity): void {
    const { floats, words } = this.#changes;
    const { spheres } = this;
    if (!style || !mesh.shown) {
      spheres[slot * 4 + 3] = -Infinity;
      return;
    }
    const offset = HEADER_WORDS + this.#count++ * ENTRY_WORDS;
    const world = mesh.worldMatrix;
    for (let element = 0; element < 16; element++) floats[offset + element] = world[element]!;
    mesh.writeValues(this.#changes, offset + VALUES_OFFSET, instances);
    if (hasInstanceParams && instances && hasMoreInstanceFloats(instances)) {
      // `writeValues` has continued past the first four floats, into the sphere and what follows.
      const start = offset + SPHERE_OFFSET;
      floats.copyWithin(offset + ENTRY_WORDS, start, start + MORE_FLOATS_WORDS);
      words[offset + ENTRY_WORDS + SLOT_OFFSET] = slot | MORE_FLOATS_BIT;
      this.#count++;
    }
    transformSphere(
      floats,
      offset + SPHERE_OFFSET,
      world,
      hasWrapperExtensions && style.extensions?.includes("billboard")
        ? boundRotations(mesh.sphere)
        : mesh.sphere,
    );
    floats[offset + SPHERE_OFFSET + 3]! += bounds;
    for (let component = 0; component < 4; component++)
      spheres[slot * 4 + component] = floats[offset + SPHERE_OFFSET + component]!;
    // These can move a vertex into the frustum from any distance.
    if (
      hasWrapperExtensions &&
      (style.extensions?.includes("clipOffset") || style.extensions?.includes("farPlane"))
    )
      spheres[slot * 4 + 3] = Infinity;
    words[offset + PARAM_BLOCK_OFFSET] = row;
    floats[offset + RANDOM_OFFSET] = mesh.random;
    words[offset + FIRST_JOINT_OFFSET] = firstJoint;
    words[offset + SLOT_OFFSET] = mirrored ? slot | MIRRORED_BIT : slot;
  }

  upload(encoder: GPUCommandEncoder): void {
    const count = this.#count;
    if (!count) return;
    this.#count = 0;
    this.#changes.words[0] = count;
    this.#device.queue.writeBuffer(
      this.#changeBuffer,
      0,
      this.#changes.words,
      0,
      HEADER_WORDS + count * ENTRY_WORDS,
    );
    this.kernel.dispatch(encoder, this.#changeBuffer, this.buffer, count);
  }
}
