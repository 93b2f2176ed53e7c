/**
 * The nodes shared by all materials of one family record, so that three.js builds them once. Their
 * values are set from the material and the mesh before each draw. Every uniform is named, because
 * three.js would otherwise allocate a copy per stage.
 */

import { buffer, texture, uniform } from "three/tsl";
import type { Node } from "three/webgpu";
import { getTierCode, omitVertexStage } from "../../format/assemble.ts";
import type { Feature } from "../../format/chunk.ts";
import { decodeDeclarations } from "../../format/decode.ts";
import { writeInstanceParams } from "../../format/instance-values.ts";
import { MAX_INSTANCE_FLOATS } from "../../format/limits.ts";
import {
  DEFAULT_ALPHA_CUTOFF,
  getParamsByteSize,
  getParamsEndOffset,
  getSlotBindings,
  PARAM_BLOCK_HEADER_BYTES,
} from "../../format/param-block.ts";
import type { FamilyRecord } from "../../format/record.ts";
import type { SamplerState } from "../../format/samplers.ts";
import { threeHost } from "../../prelude/generated/chunks.ts";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import { registry } from "../../runtime/registry.ts";
import { getMaterialSamplers } from "../../runtime/textures/samplers.ts";
import { type ChunkProvider, createCallFactory, type WgslCallFactory } from "./calls.ts";
import { instanceParamsByMesh } from "./instances.ts";
import type { ThreeNodeFrame } from "./internals.ts";
import { trackScene } from "./ownership.ts";
import { placeholderTexture, requestTextures, wrapTexture } from "./textures.ts";

interface SharedNodes {
  readonly createCallNode: WgslCallFactory;
  /** (object id, flip V, alpha cutoff, 0). Its update callback also sets the other uniforms. */
  readonly objectUniform: Node<"vec4">;
  /** The floats of the `instance` params, four per node. There is at least one node. */
  readonly instanceParams: readonly Node<"vec4">[];
}

const VEC4_BYTES = 16;
const HEADER_WORDS = PARAM_BLOCK_HEADER_BYTES / 4;

export function createSharedNodes(
  record: FamilyRecord,
  feature: Feature,
  providers: readonly ChunkProvider[],
  getSourceMaterial: (frame: ThreeNodeFrame) => AnyMaterial,
): SharedNodes {
  const { params, instances, textures: slots } = decodeDeclarations(record);
  const paramWordCount = getParamsByteSize(params) / 4;
  const globals = registry.globals?.getStorages(record) ?? [];
  const vectorCount = Math.ceil((paramWordCount + slots.length + globals.length) / 4);
  const words = Array.from({ length: vectorCount }, (_, index) =>
    uniform("uvec4").setName(`pl_words${index}`),
  );
  const setWord = (index: number, word = 0): unknown =>
    words[Math.floor(index / 4)]?.value.setComponent(index % 4, word);
  const textures = slots.map(() => texture(placeholderTexture));
  const instanceParams = Array.from(
    { length: Math.max(1, Math.ceil(getParamsEndOffset(instances) / VEC4_BYTES)) },
    (_, index) => uniform("vec4").setName(`pl_floats${index}`),
  );
  const instanceFloats = new Float32Array(MAX_INSTANCE_FLOATS);

  // The family's globals are copied, one after another, to a uniform buffer of its own.
  let globalWordCount = 0;
  const globalCopies = globals.map(({ words: source }, index) => {
    setWord(paramWordCount + slots.length + index, globalWordCount / 4);
    globalWordCount += source.length;
    return { source, offset: globalWordCount - source.length };
  });
  const globalWords = new Uint32Array(globalWordCount);
  const globalBuffer = record.globals && buffer(globalWords, "uvec4", globalWordCount / 4);

  const objectUniform = uniform("vec4")
    .setName("pl_entity")
    .onObjectUpdate((frame, { value }) => {
      const { object, renderer } = frame as ThreeNodeFrame;
      trackScene(frame.scene, renderer);
      const source = getSourceMaterial(frame as ThreeNodeFrame);
      const boundSlots = requestTextures(renderer, source)?.getBoundSlots(source);
      for (let index = 0; index < paramWordCount; index++) {
        setWord(index, source.words[HEADER_WORDS + index]);
      }
      textures.forEach((node, index) => {
        const slot = boundSlots?.[index];
        node.value = slot
          ? wrapTexture(slot.texture, getMaterialSamplers(source).states[index] as SamplerState)
          : placeholderTexture;
        setWord(paramWordCount + index, slot?.word);
      });
      if (instances.length > 0) {
        writeInstanceParams(instanceFloats, 0, instances, instanceParamsByMesh.get(object));
        for (let index = 0; index < instanceParams.length; index++)
          instanceParams[index]?.value.fromArray(instanceFloats, index * 4);
      }
      for (const { source, offset } of globalCopies) globalWords.set(source, offset);
      // Built-in geometries have `parameters`, and V = 0 at the bottom. In glTF it is at the top.
      const { flipV = "parameters" in object.geometry } = object.geometry.userData;
      const { alphaCutoff = DEFAULT_ALPHA_CUTOFF } = source.record;
      return value.set(object.id, Number(flipV), alphaCutoff, 0);
    });

  // Bound by name, because three.js would merge two slots that have the same texture.
  const bindings = getSlotBindings(slots).map((binding, index): ChunkProvider => {
    const name = `pl_texture${binding}`;
    return {
      name,
      provide: (builder) =>
        builder.getUniformFromNode(textures[index] as Node, "texture", builder.shaderStage, name),
    };
  });
  const createCallNode = createCallFactory(
    [...record.wrapper, feature, ...omitVertexStage(getTierCode(record)), threeHost],
    words,
    [...bindings, ...providers],
    globalBuffer as Node | undefined,
  );
  return { createCallNode, objectUniform, instanceParams };
}
