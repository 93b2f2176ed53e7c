/**
 * The per-view state of each mesh in the tree. Changes are queued between frames, and `sync` turns
 * them into the `moved` and `restyled` lists, so the rest of the frame visits only changed slots.
 *
 * A mesh has one entity for each pass of its material, so that a `nextPass` has its own record, and
 * is batched, culled and sorted like any other entity.
 */

import { decodeDeclarations } from "../../format/decode.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { Param } from "../../format/param-types.ts";
import { resolveRenderState } from "../../format/render-state.ts";
import type { AnyMaterial, Runtime } from "../../runtime/index.ts";
import { type DrawStep, getDrawSteps } from "../../runtime/materials/draw-steps.ts";
import { registry } from "../../runtime/registry.ts";
import { hasCustomState, hasInstanceParams } from "../../runtime/support/flags.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { Mesh } from "../tree/mesh.ts";
import type { SceneNode, TreeObserver } from "../tree/node.ts";
import type { DrawStyle } from "../view/extension.ts";
import type { ModelTable } from "./model-table.ts";
import { SlotList } from "./slot-list.ts";

export interface Entity {
  readonly mesh: Mesh;
  /** The index of its record in the model table. Slots are reused after removal. */
  readonly slot: number;
  /** The pass that the entity draws, and its index among the mesh's. A program has no step. */
  step: DrawStep | undefined;
  readonly stepIndex: number;
  /** The entity of the mesh's next pass. */
  next: Entity | undefined;
  /** The program and geometry that `style` was computed for. */
  program: Mesh["program"] | undefined;
  geometry: Geometry;
  /** The value of `mesh.isMirrored` that the entity's batch and record are for. */
  mirrored: boolean;
  /** Undefined while no pipeline can draw the entity. */
  style: DrawStyle | undefined;
  /** Cached from the style and the material, so a transform update need not dereference them. */
  row: number;
  bounds: number;
  instances: readonly Param[] | undefined;
  /** The index of the entity's first matrix in the joint buffer. */
  firstJoint: number;
}

function notifyUnassigned(material: AnyMaterial | undefined): void {
  if (material) registry.collector?.onUnassigned(material);
}

function listSteps(material: AnyMaterial): DrawStep[] {
  if (hasCustomState) return getDrawSteps(material);
  const state = resolveRenderState(material.family.record, material.record);
  return [{ material, state, queue: state.queue, order: 0 }];
}

export class EntityRegistry implements TreeObserver {
  readonly table: ModelTable;
  /** Indexed by slot. A free slot holds `undefined`. */
  readonly all: (Entity | undefined)[] = [];
  /** The slots whose record changed in this frame's `sync`. */
  moved: SlotList = new SlotList();
  /** The slots that this frame's `sync` filled, freed, or marked for a possible batch change. */
  readonly restyled: SlotList = new SlotList();
  /** Whether this frame's `sync` saw a new `runtime.revision`. */
  areAllRestyled = false;
  /** Each entity's `stepIndex` by slot, so that sorting need not dereference the entities. */
  readonly stepIndices: number[] = [];
  /** Whether a material with `stencil` has been in the tree. */
  hasStencilMaterial = false;

  readonly #runtime: Runtime;
  readonly #getStyle: (entity: Entity) => DrawStyle | undefined;
  readonly #byNode = new Map<SceneNode, Entity>();
  readonly #freeSlots: number[] = [];
  #stepsByMaterial = new WeakMap<AnyMaterial, DrawStep[]>();
  #queued = new SlotList();
  #revision: number | undefined;

  constructor(
    runtime: Runtime,
    table: ModelTable,
    getStyle: (entity: Entity) => DrawStyle | undefined,
  ) {
    this.#runtime = runtime;
    this.table = table;
    this.#getStyle = getStyle;
  }

  /** Returns the entity of the node's first pass. */
  getEntity(node: SceneNode): Entity | undefined {
    return this.#byNode.get(node);
  }

  entered(mesh: SceneNode): void {
    if (!(mesh instanceof Mesh)) return;
    this.#byNode.set(mesh, this.#createEntity(mesh, 0, 0));
    this.changed(mesh);
  }

  changed(node: SceneNode): void {
    let entity = this.#byNode.get(node);
    if (entity && entity.mesh.program !== entity.program) this.#assignSteps(entity);
    for (; entity; entity = entity.next) this.#queued.add(entity.slot);
  }

  left(node: SceneNode): void {
    const entity = this.#byNode.get(node);
    notifyUnassigned(entity?.step?.material);
    this.#removeEntities(entity);
    this.#byNode.delete(node);
  }

  sync(encoder: GPUCommandEncoder): void {
    const { all, table } = this;
    this.areAllRestyled = this.#revision !== this.#runtime.revision;
    if (this.areAllRestyled) {
      // A hot reload can add or remove passes.
      this.#stepsByMaterial = new WeakMap();
      for (const entity of this.#byNode.values()) this.#assignSteps(entity);
    }
    const moved = this.#queued;
    this.#queued = this.moved.clear();
    this.moved = moved;
    this.restyled.clear();
    if (table.reserve(all.length)) for (const slot of all.keys()) moved.add(slot);
    if (this.areAllRestyled) this.#updateAllStyles();
    moved.forEachSlot((slot) => {
      const entity = all[slot];
      if (entity) this.#updateEntity(entity);
      else this.restyled.add(slot);
    });
    table.upload(encoder);
  }

  /** Runs on a new runtime revision: a pipeline, texture or shader was added or removed. */
  #updateAllStyles(): void {
    this.#revision = this.#runtime.revision;
    for (const entity of this.all) if (entity) this.#updateStyle(entity);
  }

  /** Adds or removes entities after `first`, to match the passes of its mesh's material. */
  #assignSteps(first: Entity): void {
    const { mesh } = first;
    const { material } = mesh;
    if (first.step?.material !== material) notifyUnassigned(first.step?.material);
    const steps =
      material && getOrInsertComputed(this.#stepsByMaterial, material, () => listSteps(material));
    for (let entity: Entity | undefined = first; entity; entity = entity.next) {
      const nextIndex: number = entity.stepIndex + 1;
      entity.step = steps?.[entity.stepIndex];
      entity.program = undefined;
      if (!hasCustomState) return;
      if (entity.step?.state.stencil) this.hasStencilMaterial = true;
      if (steps?.[nextIndex]) entity.next ??= this.#createEntity(mesh, nextIndex, first.firstJoint);
      else {
        this.#removeEntities(entity.next);
        entity.next = undefined;
      }
    }
  }

  #createEntity(mesh: Mesh, stepIndex: number, firstJoint: number): Entity {
    const slot = this.#freeSlots.pop() ?? this.all.length;
    const entity: Entity = {
      mesh,
      slot,
      step: undefined,
      stepIndex,
      next: undefined,
      program: undefined,
      geometry: mesh.geometry,
      mirrored: false,
      style: undefined,
      row: -1,
      bounds: 0,
      instances: undefined,
      firstJoint,
    };
    this.all[slot] = entity;
    this.stepIndices[slot] = stepIndex;
    this.#queued.add(slot);
    return entity;
  }

  #removeEntities(first: Entity | undefined): void {
    for (let entity = first; entity; entity = entity.next) {
      this.all[entity.slot] = undefined;
      this.#freeSlots.push(entity.slot);
      this.#queued.add(entity.slot);
    }
  }

  #updateEntity(entity: Entity): void {
    const { mesh } = entity;
    const isStyleCurrent = mesh.program === entity.program && mesh.geometry === entity.geometry;
    if (!isStyleCurrent || mesh.isMirrored !== entity.mirrored) this.#updateStyle(entity);
    this.table.write(entity);
  }

  #updateStyle(entity: Entity): void {
    const { mesh, slot, row, bounds, instances, style } = entity;
    entity.program = mesh.program;
    entity.geometry = mesh.geometry;
    entity.style = this.#getStyle(entity);
    // A program's style decides whether a skinned mesh's pose applies, and so whether it mirrors.
    entity.mirrored = mesh.isMirrored;
    entity.row = entity.style?.draw.row ?? -1;
    entity.bounds = entity.style?.bounds ?? 0;
    if (hasInstanceParams)
      entity.instances =
        entity.step && decodeDeclarations(entity.step.material.family.record).instances;
    this.restyled.add(slot);
    const hasNewBounds = entity.bounds !== bounds || entity.style?.extensions !== style?.extensions;
    if (entity.row !== row || hasNewBounds || entity.instances !== instances) {
      this.moved.add(slot);
    }
  }
}
