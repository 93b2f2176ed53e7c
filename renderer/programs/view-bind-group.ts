/**
 * Group 0 of a program that draws one entity per call. A binding of only `SceneModel` uses the start
 * of the entity's record directly. Any other layout has a dedicated buffer, written every frame.
 */

import type { ViewBinding } from "../../format/module.ts";
import { MODEL_BYTES } from "../../runtime/structs.ts";
import type { Entity } from "../draw/entities.ts";
import { createIdentity, invertAffine } from "../tree/matrix.ts";
import { FRAGMENT, VERTEX } from "../view/bindings.ts";
import type { Stage } from "../view/extension.ts";
import { setWords, WordBuffer } from "../view/word-buffer.ts";

const CAMERA_WORDS = 20;
const MODEL_WORDS = 32;

interface UniformBinding extends ViewBinding {
  /** The distance between entities' copies, in bytes. 0 if all entities share one copy. */
  readonly stride: number;
  /** `undefined` if the entity records are bound directly. */
  readonly uniformBuffer: WordBuffer | undefined;
}

export class ViewBindGroup {
  readonly layout: GPUBindGroupLayout;
  /** The entities that draw with it. */
  readonly members: Set<Entity> = new Set();

  readonly #stage: Stage;
  readonly #uniforms: readonly UniformBinding[];
  readonly #camera: Uint32Array;
  readonly #model = new Float32Array(MODEL_WORDS);
  readonly #modelWords = new Uint32Array(this.#model.buffer);
  readonly #inverse = createIdentity();
  #cachedBindGroup: { readonly records: GPUBuffer; readonly group: GPUBindGroup } | undefined;

  constructor(stage: Stage, bindings: readonly ViewBinding[]) {
    this.#stage = stage;
    this.#camera = new Uint32Array(stage.frame.floats.buffer, 0, CAMERA_WORDS);
    // WebGPU expects dynamic offsets in the order of their binding numbers.
    this.#uniforms = bindings
      .toSorted((a, b) => a.binding - b.binding)
      .map((binding) => toUniformBinding(stage, binding));
    this.layout = stage.runtime.layout(
      this.#uniforms.map(({ binding, size, stride }) => ({
        binding,
        visibility: VERTEX | FRAGMENT,
        buffer: { minBindingSize: size, hasDynamicOffset: stride > 0 },
      })),
    );
  }

  /** Recreated when the entity buffer grows, which also makes the view re-record its draws. */
  bindGroup(): GPUBindGroup {
    const { device, entities } = this.#stage;
    const records = entities.table.buffer;
    if (this.#cachedBindGroup?.records === records) return this.#cachedBindGroup.group;
    const entries = this.#uniforms.map(({ binding, size, stride, uniformBuffer }) => {
      uniformBuffer?.reserve(Math.max((records.size / MODEL_BYTES) * stride, size) / 4);
      return { binding, resource: { buffer: uniformBuffer?.buffer ?? records, size } };
    });
    this.#cachedBindGroup = {
      records,
      group: device.createBindGroup({ layout: this.layout, entries }),
    };
    return this.#cachedBindGroup.group;
  }

  getDynamicOffsets(slot: number): number[] {
    return this.#uniforms.flatMap(({ stride }) => (stride ? slot * stride : []));
  }

  /** Call once per frame, after the entities have been synchronized. */
  upload(): void {
    if (!this.members.size) return;
    this.bindGroup();
    for (const { uniformBuffer, stride, cameras, models } of this.#uniforms) {
      if (!uniformBuffer) continue;
      for (const entity of this.members) {
        const start = entity.slot * stride;
        for (const offset of cameras) setWords(uniformBuffer, (start + offset) / 4, this.#camera);
        if (!stride) break;
        this.#readModel(entity);
        for (const offset of models)
          setWords(uniformBuffer, (start + offset) / 4, this.#modelWords);
      }
      uniformBuffer.upload(this.#stage.device.queue);
    }
  }

  #readModel({ mesh }: Entity): void {
    const inverse = invertAffine(this.#inverse, mesh.worldMatrix);
    this.#model.set(mesh.worldMatrix);
    for (let index = 0; index < 16; index++) {
      this.#model[16 + index] = inverse[(index % 4) * 4 + (index >> 2)]!;
    }
  }
}

function toUniformBinding({ resources }: Stage, binding: ViewBinding): UniformBinding {
  const { size, cameras, models } = binding;
  const bindsEntityRecord = !cameras.length && models.length === 1 && size <= MODEL_BYTES;
  return {
    ...binding,
    stride: models.length && Math.ceil(size / MODEL_BYTES) * MODEL_BYTES,
    uniformBuffer: bindsEntityRecord
      ? undefined
      : new WordBuffer(resources, GPUBufferUsage.UNIFORM),
  };
}
