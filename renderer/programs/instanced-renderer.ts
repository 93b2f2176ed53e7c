/**
 * Draws a view's instanced meshes. Each is one entity, and is culled and sorted as a whole. Its
 * instances are one draw call, unless they differ in winding order.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { RenderQueue } from "../../format/render-state.ts";
import { DepthSorter } from "../draw/depth-sorter.ts";
import type { Entity } from "../draw/entities.ts";
import { Frustum } from "../draw/frustum.ts";
import { INSTANCE_SLOT } from "../draw/geometry-buffers.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { InstancedMesh } from "../tree/instanced-mesh.ts";
import {
  computeDeterminant,
  createIdentity,
  MATRIX_FLOATS,
  multiplyMatrices,
  transformSphere,
} from "../tree/matrix.ts";
import type { Stage } from "../view/extension.ts";
import { INSTANCE_MATRIX_SLOT } from "./attributes.ts";
import type { ProgramStyle } from "./instance.ts";

export class InstancedMeshRenderer {
  readonly #stage: Stage;
  readonly #frustum = new Frustum();
  readonly #draws = new Map<Entity, InstancedDraw>();
  /** Rebuilt when `#draws` changes, so that a frame iterates without allocating. */
  #list: InstancedDraw[] | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  setStyle(entity: Entity, style: ProgramStyle): void {
    const draw = getOrInsertComputed(this.#draws, entity, () => {
      this.#list = undefined;
      return new InstancedDraw(this.#stage, entity, style);
    });
    draw.setStyle(style);
    const { blended } = this.#stage;
    if (style.queue === "blend") blended.set(entity.slot, (pass) => draw.encode(pass));
    else blended.delete(entity.slot);
  }

  remove(entity: Entity): void {
    this.#draws.get(entity)?.dispose();
    if (!this.#draws.delete(entity)) return;
    this.#list = undefined;
    this.#stage.blended.delete(entity.slot);
  }

  /** Call once per frame, after the entities have been synchronized. */
  prepare(): void {
    const { frame, entities } = this.#stage;
    this.#frustum.set(frame.viewProjection);
    this.#list ??= [...this.#draws.values()];
    for (const draw of this.#list)
      draw.prepare(this.#frustum.intersectsSphere(entities.table.spheres, draw.entity.slot));
  }

  /** The view draws the `blend` queue through `stage.blended`. */
  draw(pass: GPURenderPassEncoder, queue: RenderQueue): void {
    if (queue === "blend") return;
    for (const draw of this.#list!) {
      if (draw.style.queue === queue) this.#stage.stats.draws += draw.encode(pass);
    }
  }
}

class InstancedDraw {
  readonly entity: Entity;
  style: ProgramStyle;

  readonly #stage: Stage;
  readonly #mesh: InstancedMesh;
  /** Holds the entity index, which all instances read with a stride of 0. */
  readonly #entityBuffer: GPUBuffer;
  readonly #matrixBuffer: GPUBuffer;
  /** The contents of `#matrixBuffer`: the matrices in draw order. */
  readonly #orderedMatrices: Float32Array<ArrayBuffer>;
  /** Where each run of one winding order ends. Runs alternate, and the first is not mirrored. */
  readonly #runEnds: number[] = [];
  readonly #sorter = new DepthSorter();
  readonly #matrix = createIdentity();
  readonly #sphere = new Float32Array(4);
  #geometry: Geometry;
  #isVisible = false;
  #uploadedRevision: number | undefined;

  constructor(stage: Stage, entity: Entity, style: ProgramStyle) {
    const { resources, geometries } = stage;
    this.entity = entity;
    this.style = style;
    this.#stage = stage;
    this.#mesh = entity.mesh as InstancedMesh;
    this.#geometry = entity.geometry;
    this.#orderedMatrices = new Float32Array(Math.max(this.#mesh.capacity, 1) * MATRIX_FLOATS);
    this.#entityBuffer = resources.buffer(GPUBufferUsage.VERTEX, Uint32Array.of(entity.slot));
    this.#matrixBuffer = resources.buffer(GPUBufferUsage.VERTEX, this.#orderedMatrices.byteLength);
    geometries.retain(this.#geometry);
  }

  setStyle(style: ProgramStyle): void {
    const { geometries } = this.#stage;
    if (style !== this.style) this.#uploadedRevision = undefined;
    this.style = style;
    geometries.retain(this.entity.geometry);
    geometries.release(this.#geometry);
    this.#geometry = this.entity.geometry;
  }

  prepare(isInFrustum: boolean): void {
    const { count, instanceRevision } = this.#mesh;
    const { queue, readsInstanceIndex } = this.style;
    this.#isVisible = isInFrustum && count > 0 && this.#geometry.indices.length > 0;
    const isDepthSorted = queue === "blend" && !readsInstanceIndex;
    if (!this.#isVisible || (instanceRevision === this.#uploadedRevision && !isDepthSorted)) return;
    this.#uploadedRevision = instanceRevision;
    this.#runEnds.length = 1;
    this.#runEnds[0] = 0;
    if (isDepthSorted) this.#appendBackToFront();
    // `instance_index` is a position in the buffer, so for a shader that reads it the order is fixed.
    else if (readsInstanceIndex) for (let index = 0; index < count; index++) this.#append(index);
    else this.#appendByWinding();
    const { queue: deviceQueue } = this.#stage.device;
    deviceQueue.writeBuffer(this.#matrixBuffer, 0, this.#orderedMatrices, 0, count * MATRIX_FLOATS);
  }

  /** Returns the number of draw calls. */
  encode(pass: GPURenderPassEncoder): number {
    if (!this.#isVisible) return 0;
    const { runtime, geometries } = this.#stage;
    runtime.bind(pass, this.style.draw);
    this.style.bind(pass);
    pass.setVertexBuffer(INSTANCE_SLOT, this.#entityBuffer);
    pass.setVertexBuffer(INSTANCE_MATRIX_SLOT, this.#matrixBuffer);
    let drawCount = 0;
    let start = 0;
    let isMirrored = this.entity.mirrored;
    for (const end of this.#runEnds) {
      if (end > start) {
        geometries.bind(pass, this.#geometry, isMirrored);
        pass.drawIndexed(this.#geometry.indices.length, end - start, 0, 0, start);
        drawCount++;
      }
      start = end;
      isMirrored = !isMirrored;
    }
    return drawCount;
  }

  dispose(): void {
    const { resources, geometries } = this.#stage;
    resources.free(this.#entityBuffer);
    resources.free(this.#matrixBuffer);
    geometries.release(this.#geometry);
  }

  #appendBackToFront(): void {
    const mesh = this.#mesh;
    const matrix = this.#matrix;
    const sphere = this.#sphere;
    const { forward } = this.#stage.frame;
    for (let index = 0; index < mesh.count; index++) {
      multiplyMatrices(matrix, mesh.worldMatrix, mesh.getMatrix(index, matrix));
      transformSphere(sphere, 0, matrix, this.#geometry.sphere);
      const depth = sphere[0]! * forward[0] + sphere[1]! * forward[1] + sphere[2]! * forward[2];
      this.#sorter.add(index, depth);
    }
    this.#sorter.drain(this.#append);
  }

  #appendByWinding(): void {
    const { count } = this.#mesh;
    for (let index = 0; index < count; index++) if (!this.#isMirrored(index)) this.#append(index);
    if (this.#runEnds[0] === count) return;
    for (let index = 0; index < count; index++) if (this.#isMirrored(index)) this.#append(index);
  }

  /** Leaves the instance's matrix in `#matrix`. */
  #isMirrored(index: number): boolean {
    return computeDeterminant(this.#mesh.getMatrix(index, this.#matrix)) < 0;
  }

  readonly #append = (index: number): void => {
    const runEnds = this.#runEnds;
    const position = runEnds[runEnds.length - 1]!;
    const isLastRunMirrored = runEnds.length % 2 === 0;
    if (this.#isMirrored(index) === isLastRunMirrored) runEnds[runEnds.length - 1] = position + 1;
    else runEnds.push(position + 1);
    this.#orderedMatrices.set(this.#matrix, position * MATRIX_FLOATS);
  };
}
