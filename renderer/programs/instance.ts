/** A program instantiated for one vertex layout in one view: its pipeline and bind groups. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { ModuleRecord, ViewBinding } from "../../format/module.ts";
import { type RenderState, resolveProgramRenderState } from "../../format/render-state.ts";
import { hasWritableResources } from "../../runtime/bindings/aliasing.ts";
import type { BindGroupsGetter, BindingLayers } from "../../runtime/bindings/binder.ts";
import { BindingValueStore } from "../../runtime/bindings/binding-values.ts";
import type { ProgramSource } from "../../runtime/bindings/types.ts";
import {
  createVersionTracker,
  type VersionTracker,
} from "../../runtime/bindings/version-tracker.ts";
import type { PipelineHandle } from "../../runtime/index.ts";
import type { Entity } from "../draw/entities.ts";
import type { Mesh } from "../tree/mesh.ts";
import { FRAGMENT, type FrameGroup, VERTEX } from "../view/bindings.ts";
import type { DrawEncoder, DrawStyle, Stage } from "../view/extension.ts";
import {
  type AttributeLayouts,
  createVertexBufferLayouts,
  INSTANCE_MATRIX_SLOT,
} from "./attributes.ts";
import { checkDescription, createProgramPipelineState } from "./description.ts";
import type { ProgramDescription } from "./types.ts";
import { getMeshType, linkProgram, type MeshType } from "./vertex-stage.ts";
import { ViewBindGroup } from "./view-bind-group.ts";
import type { ViewBinder } from "./view-binder.ts";

/** The state shared by the program instances of one view. */
export interface ProgramViewContext {
  readonly stage: Stage;
  readonly binder: ViewBinder;
  /** Contains the identity matrix, for the `instanceMatrix` inputs. */
  readonly instanceMatrix: GPUBuffer;
  getViewGroup(bindings: readonly ViewBinding[]): ViewBindGroup;
}

export interface ProgramStyle extends DrawStyle {
  readonly bind: (encoder: DrawEncoder) => void;
  readonly group0: FrameGroup | ViewBindGroup;
  readonly readsJoints: boolean;
  readonly readsInstanceIndex: boolean;
}

/** The GPU objects created from one version of the shader's record. */
interface ProgramVersion {
  readonly record: ModuleRecord;
  readonly pipeline: PipelineHandle<GPURenderPipeline>;
  readonly group0: FrameGroup | ViewBindGroup;
  readonly meshType: MeshType;
  readonly usesInstanceMatrix: boolean;
  readonly readsJoints: boolean;
  readonly readsInstanceIndex: boolean;
  readonly getBindGroups: BindGroupsGetter;
  /** Used if the description has per-mesh binding values. */
  readonly meshBindGroups: WeakMap<Mesh, BindGroupsGetter>;
}

export class ProgramInstance {
  readonly #versionsByMeshType = new Map<MeshType, VersionTracker<ProgramVersion>>();
  readonly #attributeLayouts: AttributeLayouts;
  readonly #context: ProgramViewContext;
  readonly #description: ProgramDescription<object>;
  readonly #renderState: RenderState;
  readonly #source: ProgramSource<object>;
  /** In order of precedence: the values from `set()`, then the description's `bindings`. */
  readonly #layers: BindingLayers;
  readonly #perMeshBindings: readonly [name: string, valueFor: (node: Mesh) => unknown][];
  /**
   * Keyed by bind groups, then by entity slot if each entity has its own draw call. A mesh that
   * reuses the slot of an equivalent mesh therefore reuses its recorded draw call too.
   */
  readonly #styles = new WeakMap<object, Map<number, ProgramStyle>>();

  constructor(
    context: ProgramViewContext,
    description: ProgramDescription<object>,
    attributeLayouts: AttributeLayouts,
    programStore: BindingValueStore = new BindingValueStore(),
  ) {
    const source = checkDescription(description);
    this.#context = context;
    this.#description = description;
    this.#renderState = resolveProgramRenderState(description.draw ?? {}, description.queue);
    this.#source = source;
    programStore.sources.add(source);
    const bindings = Object.entries(description.bindings ?? {});
    const isPerMesh = ([, value]: [string, unknown]): boolean => typeof value === "function";
    this.#perMeshBindings = bindings.filter(isPerMesh) as [string, (node: Mesh) => unknown][];
    this.#layers = [
      programStore,
      this.#createBindingStore(bindings.filter((binding) => !isPerMesh(binding))),
    ];
    this.#attributeLayouts = attributeLayouts;
  }

  getVersions(meshType: MeshType): VersionTracker<ProgramVersion> {
    return getOrInsertComputed(this.#versionsByMeshType, meshType, () =>
      createVersionTracker(this.#source, (record) => this.#createVersion(record, meshType)),
    );
  }

  /** Returns `undefined` until the pipeline has compiled. */
  getDrawStyle({ mesh, slot }: Entity): ProgramStyle | undefined {
    const version = this.getVersions(getMeshType(mesh)).get();
    const groups = version && this.#getBindGroupsGetter(version, mesh)();
    if (!groups) return undefined;
    const styles = getOrInsertComputed(this.#styles, groups, () => new Map());
    const key = needsDrawPerEntity(version) ? slot : 0;
    return getOrInsertComputed(styles, key, () => this.#createStyle(version, groups, key));
  }

  #createBindingStore(bindings: readonly (readonly [string, unknown])[]): BindingValueStore {
    const store = new BindingValueStore(this.#source);
    // Set individually, so that one invalid value does not reject the others.
    for (const [name, value] of bindings) store.set({ [name]: value });
    return store;
  }

  #createVersion(record: ModuleRecord, meshType: MeshType): ProgramVersion {
    const { stage, binder, getViewGroup } = this.#context;
    const { code, inputs, entryPoint, constants, readsJoints, readsInstanceIndex } = linkProgram(
      record,
      stage.features,
      meshType,
      this.#description.draw,
    );
    const buffers = createVertexBufferLayouts(
      { ...record, inputs },
      this.#attributeLayouts,
      meshType === "instanced",
    );
    const group0 = record.view
      ? getViewGroup(record.view)
      : binder.getFrameGroup(code, VERTEX | FRAGMENT);
    const getBindGroups = binder.createBindGroupsGetter(record, this.#layers);
    const canWarmUp = !this.#perMeshBindings.length && !hasWritableResources(record);
    const pipeline = stage.runtime.pipeline({
      name: record.name,
      recordHash: record.hash,
      code,
      layouts: [group0.layout, ...binder.getLayouts(record)],
      state: createProgramPipelineState(
        this.#description,
        this.#renderState,
        { buffers, constants, ...(entryPoint && { entryPoint }) },
        stage.targets,
      ),
      offsets: group0 instanceof ViewBindGroup ? [group0.getDynamicOffsets(0)] : [],
      bindGroups: () => [group0.bindGroup(), ...((canWarmUp && getBindGroups()) || [undefined])],
      pass: stage.pass,
    });
    const usesInstanceMatrix = buffers.length > INSTANCE_MATRIX_SLOT;
    return {
      record,
      pipeline,
      group0,
      meshType,
      usesInstanceMatrix,
      readsJoints,
      readsInstanceIndex,
      getBindGroups,
      meshBindGroups: new WeakMap(),
    };
  }

  #getBindGroupsGetter(
    { record, getBindGroups, meshBindGroups }: ProgramVersion,
    mesh: Mesh,
  ): BindGroupsGetter {
    if (!this.#perMeshBindings.length) return getBindGroups;
    return getOrInsertComputed(meshBindGroups, mesh, () => {
      const meshStore = this.#createBindingStore(
        this.#perMeshBindings.map(([name, getValue]) => [name, getValue(mesh)]),
      );
      return this.#context.binder.createBindGroupsGetter(record, [...this.#layers, meshStore]);
    });
  }

  #createStyle(
    version: ProgramVersion,
    groups: readonly GPUBindGroup[],
    slot: number,
  ): ProgramStyle {
    const { group0, meshType, usesInstanceMatrix, readsJoints, readsInstanceIndex } = version;
    const offsets = group0 instanceof ViewBindGroup ? group0.getDynamicOffsets(slot) : [];
    const bindResources = (encoder: DrawEncoder): void => {
      encoder.setBindGroup(0, group0.bindGroup(), offsets);
      for (let index = 1; index < groups.length; index++) {
        encoder.setBindGroup(index + 1, groups[index]!);
      }
      if (usesInstanceMatrix)
        encoder.setVertexBuffer(INSTANCE_MATRIX_SLOT, this.#context.instanceMatrix);
    };
    const draw = {
      pipeline: version.pipeline.get()!,
      bindGroup: groups[0],
      row: 0,
      isStandIn: false,
    };
    return {
      draw,
      queue: this.#renderState.queue,
      bounds: this.#description.draw?.bounds,
      bind: bindResources,
      isDrawnByExtension: meshType === "instanced",
      group0,
      readsJoints,
      readsInstanceIndex,
    };
  }
}

/** A draw call has one dynamic offset, and `instance_index` must not count the meshes of a batch. */
function needsDrawPerEntity({ record, group0, readsInstanceIndex }: ProgramVersion): boolean {
  return group0 instanceof ViewBindGroup || (record.kind === "program" && readsInstanceIndex);
}
