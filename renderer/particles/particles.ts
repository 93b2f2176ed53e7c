/**
 * Draws a view's emitters. Sorted emitters are depth-sorted with the blended meshes. The others
 * draw after the meshes of their render queue, in the order in which they were added to the view.
 */

import { formatMessage } from "../../format/messages.ts";
import { getParticlesUnsupportedReason } from "../../format/sprites.ts";
import type { Draw, MaterialUse } from "../../runtime/index.ts";
import { particlesMesh } from "../../runtime/meshes/particles.ts";
import type { Entity } from "../draw/entities.ts";
import { Frustum } from "../draw/frustum.ts";
import type { SceneNode } from "../tree/node.ts";
import type { DrawStyle, Extension, ExtensionHooks, Stage } from "../view/extension.ts";
import { type DiscBlend, getDiscMaterial } from "./discs.ts";
import { Emitter } from "./emitter.ts";
import { EmitterInstance } from "./emitter-instance.ts";

/** Enables `emitter()` nodes in a view. */
export function particles(): Extension {
  return { name: "particles", install: installParticles };
}

function installParticles(stage: Stage): ExtensionHooks {
  const { runtime, resources, entities, frame, blended } = stage;
  const instances = new Map<SceneNode, EmitterInstance>();
  const quadIndices = resources.buffer(GPUBufferUsage.INDEX, Uint16Array.of(0, 2, 1, 1, 2, 3));
  const frustum = new Frustum();
  // Prewarm the default materials, so an emitter created after load compiles no pipeline.
  const discs = [getDiscMaterial("blend"), getDiscMaterial("add")].map(
    (material): MaterialUse => [material, [particlesMesh]],
  );
  const stopPrewarming = runtime.onPrewarm(() => discs);

  function isInView({ count, entity }: EmitterInstance): boolean {
    for (let pass: Entity | undefined = entity; pass && count > 0; pass = pass.next) {
      if (frustum.intersectsSphere(entities.table.spheres, pass.slot)) return true;
    }
    return false;
  }

  function hasVisibleReader(flag: "readsColor" | "readsDepth"): boolean {
    for (const instance of instances.values()) {
      for (let entity: Entity | undefined = instance.entity; entity; entity = entity.next) {
        if (entity.style?.[flag] && isInView(instance)) return true;
      }
    }
    return false;
  }

  function drawEmitter(pass: GPURenderPassEncoder, instance: EmitterInstance): number {
    pass.setBindGroup(0, stage.group.bindGroup());
    pass.setIndexBuffer(quadIndices, "uint16");
    let drawCount = 0;
    for (let entity: Entity | undefined = instance.entity; entity; entity = entity.next) {
      const draw = entity.style?.draw;
      if (!draw) continue;
      runtime.bind(pass, draw);
      if (draw.prepass) {
        pass.setPipeline(draw.prepass);
        drawCount += instance.draw(pass, entity.slot);
        pass.setPipeline(draw.pipeline);
      }
      drawCount += instance.draw(pass, entity.slot);
    }
    return drawCount;
  }

  return {
    entered(node) {
      if (node instanceof Emitter)
        instances.set(node, new EmitterInstance(stage, node, entities.getEntity(node)!));
    },
    left(node) {
      const instance = instances.get(node);
      if (!instance) return;
      blended.delete(instance.entity.slot);
      instance.dispose();
      instances.delete(node);
    },
    style(entity) {
      const instance = instances.get(entity.mesh);
      return instance && getEmitterStyle(stage, instance, entity);
    },
    update() {
      frustum.set(frame.viewProjection);
      for (const instance of instances.values()) {
        instance.advance(frame.time);
        if (instance.entity.bounds === instance.boundingRadius) continue;
        instance.entity.bounds = instance.boundingRadius;
        entities.changed(instance.emitter);
      }
    },
    prepare() {
      for (const instance of instances.values()) {
        const { slot } = instance.entity;
        if (isInSortedList(instance) && isInView(instance))
          blended.set(slot, (pass) => drawEmitter(pass, instance));
        else blended.delete(slot);
      }
    },
    readsColor: () => hasVisibleReader("readsColor"),
    readsDepth: () => hasVisibleReader("readsDepth"),
    draw(pass, queue) {
      for (const instance of instances.values()) {
        if (
          instance.entity.style?.queue !== queue ||
          isInSortedList(instance) ||
          !isInView(instance)
        )
          continue;
        stage.stats.draws += drawEmitter(pass, instance);
      }
    },
    dispose: stopPrewarming,
  };
}

function isInSortedList({ isSorted, entity }: EmitterInstance): boolean {
  return isSorted || !!entity.style?.order;
}

/** While the material's pipeline compiles, the pass's fallback is the soft disc. */
function getEmitterStyle(
  stage: Stage,
  { boundingRadius }: EmitterInstance,
  { step }: Entity,
): DrawStyle | undefined {
  const { material = getDiscMaterial("add"), queue: materialQueue = "add", order } = step ?? {};
  const { record } = material.family;
  // An unblended material is replaced by the alpha-blended disc.
  const queue = materialQueue === "opaque" ? "blend" : materialQueue;
  const reason = getParticlesUnsupportedReason(record);
  const draw = reason
    ? getFallbackDraw(stage, queue, record.name, reason)
    : stage.pass.draw(material, particlesMesh);
  const { extensions, readsColor, readsDepth } = record;
  return draw && { draw, queue, order, bounds: boundingRadius, extensions, readsColor, readsDepth };
}

function getFallbackDraw(
  { runtime, pass }: Stage,
  blend: DiscBlend,
  shader: string,
  reason: string,
): Draw | undefined {
  runtime.report(
    "render.shader.fallback",
    shader,
    formatMessage`it cannot draw particles: ${reason}`,
  );
  const draw = pass.draw(getDiscMaterial(blend), particlesMesh);
  return draw && { ...draw, isStandIn: true };
}
