/** The view extension that draws meshes with programs. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { formatMessage } from "../../format/messages.ts";
import type { BindingValueStore } from "../../runtime/bindings/binding-values.ts";
import type { PrewarmOptions } from "../../runtime/index.ts";
import { registry } from "../../runtime/registry.ts";
import type { Entity } from "../draw/entities.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { createIdentity } from "../tree/matrix.ts";
import type { Mesh } from "../tree/mesh.ts";
import type { SkinnedMesh } from "../tree/skinned-mesh.ts";
import type { DrawStyle, ExtensionHooks, Stage } from "../view/extension.ts";
import {
  getAttributeFormats,
  getAttributeLayouts,
  STANDARD_ATTRIBUTE_LAYOUTS,
} from "./attributes.ts";
import { ProgramInstance, type ProgramViewContext } from "./instance.ts";
import type { InstancedMeshRenderer } from "./instanced-renderer.ts";
import type { SceneMaterial, SceneProgramContext } from "./types.ts";
import { getMeshType, isInstancedMesh } from "./vertex-stage.ts";
import { ViewBindGroup } from "./view-bind-group.ts";
import { ViewBinder } from "./view-binder.ts";

/** The values passed to each program's `set()`. */
export const PROGRAM_BINDING_STORES: WeakMap<SceneMaterial, BindingValueStore> =
  /*#__PURE__*/ new WeakMap();

/**
 * The instances of one program for one vertex layout. The key is the program, shared by all its
 * meshes, or the mesh if `compile` read `context.node`. `false` marks a failed `compile`.
 */
type InstanceCache = WeakMap<SceneMaterial | Mesh, ProgramInstance | false>;

const vertexLayoutKeys = /*#__PURE__*/ new WeakMap<Geometry, string>();

export function installProgramExtension(stage: Stage): ExtensionHooks {
  const programs = new ProgramRenderer(stage);
  return {
    style: (entity) => programs.getDrawStyle(entity),
    left: (node) => programs.releaseEntity(stage.entities.getEntity(node)),
    prewarm: (options) => programs.prewarm(options),
    update: () => programs.binder.update(),
    prepare: () => programs.upload(),
    draw: (pass, queue) => programs.instancedMeshes?.draw(pass, queue),
    dispose: () => programs.binder.dispose(),
  };
}

class ProgramRenderer implements ProgramViewContext {
  readonly stage: Stage;
  readonly binder: ViewBinder;
  readonly instanceMatrix: GPUBuffer;
  instancedMeshes: InstancedMeshRenderer | undefined;

  /** Keyed by program, then by vertex layout. */
  readonly #instanceCaches = new WeakMap<SceneMaterial, Map<string, InstanceCache>>();
  readonly #viewGroups = new Map<string, ViewBindGroup>();
  readonly #viewGroupByEntity = new Map<Entity, ViewBindGroup>();

  constructor(stage: Stage) {
    this.stage = stage;
    this.binder = new ViewBinder(stage);
    this.instanceMatrix = stage.resources.buffer(GPUBufferUsage.VERTEX, createIdentity());
  }

  readonly getViewGroup: ProgramViewContext["getViewGroup"] = (bindings) =>
    getOrInsertComputed(
      this.#viewGroups,
      JSON.stringify(bindings),
      () => new ViewBindGroup(this.stage, bindings),
    );

  getDrawStyle(entity: Entity): DrawStyle | undefined {
    const { mesh } = entity;
    const style = this.#tryWithInstance(mesh, (instance) => instance.getDrawStyle(entity));
    if (!style) {
      this.releaseEntity(entity);
      return undefined;
    }
    this.#leaveViewGroup(entity);
    if (style.group0 instanceof ViewBindGroup) {
      style.group0.members.add(entity);
      this.#viewGroupByEntity.set(entity, style.group0);
    }
    if (isInstancedMesh(mesh)) {
      this.instancedMeshes ??= mesh.createRenderer(this.stage);
      this.instancedMeshes.setStyle(entity, style);
    } else if (getMeshType(mesh) === "skinned") {
      (mesh as SkinnedMesh).isSkinnedByProgram = style.readsJoints;
    }
    return style;
  }

  releaseEntity(entity: Entity | undefined): void {
    if (!entity) return;
    this.#leaveViewGroup(entity);
    this.instancedMeshes?.remove(entity);
  }

  prewarm({ materials, scenes }: PrewarmOptions): void {
    const meshes = this.stage.entities.all.flatMap((entity) => entity?.mesh ?? []);
    for (const mesh of meshes)
      this.#tryWithInstance(mesh, (instance) =>
        instance.getVersions(getMeshType(mesh)).declareLatest(),
      );
    // The shaders that a callback returns are known only after the loop above.
    for (const program of new Set(meshes.map((mesh) => mesh.program as SceneMaterial))) {
      PROGRAM_BINDING_STORES.get(program)?.reportUnknownName();
    }
    if (materials || scenes) return;
    for (const shader of registry.imported.rawMaterials) {
      new ProgramInstance(this, { shader }, STANDARD_ATTRIBUTE_LAYOUTS)
        .getVersions("static")
        .declareLatest();
    }
  }

  upload(): void {
    for (const group of this.#viewGroups.values()) group.upload();
    this.instancedMeshes?.prepare();
  }

  #leaveViewGroup(entity: Entity): void {
    this.#viewGroupByEntity.get(entity)?.members.delete(entity);
    this.#viewGroupByEntity.delete(entity);
  }

  /** Runs application callbacks in the middle of a frame, so exceptions become reports. */
  #tryWithInstance<Result>(
    mesh: Mesh,
    callback: (instance: ProgramInstance) => Result,
  ): Result | undefined {
    if (mesh.material) return undefined;
    try {
      const instance = this.#getInstance(mesh);
      return instance ? callback(instance) : undefined;
    } catch (error) {
      const { message } = error as Error;
      this.stage.runtime.report(
        "render.program.failed",
        message,
        formatMessage`the mesh is not drawn`,
      );
      return undefined;
    }
  }

  #getInstance(mesh: Mesh): ProgramInstance | false {
    const program = mesh.program as SceneMaterial;
    const key = getOrInsertComputed(vertexLayoutKeys, mesh.geometry, () =>
      JSON.stringify(getAttributeLayouts(mesh.geometry)),
    );
    const byVertexLayout = getOrInsertComputed(
      this.#instanceCaches,
      program,
      () => new Map<string, InstanceCache>(),
    );
    const instances = getOrInsertComputed(byVertexLayout, key, (): InstanceCache => new WeakMap());
    return (
      instances.get(program) ??
      instances.get(mesh) ??
      this.#createInstance(program, mesh, instances)
    );
  }

  #createInstance(program: SceneMaterial, mesh: Mesh, instances: InstanceCache): ProgramInstance {
    const attributeLayouts = getAttributeLayouts(mesh.geometry);
    let owner: SceneMaterial | Mesh = program;
    const context: SceneProgramContext = {
      gpu: this.stage.device,
      get node() {
        owner = mesh;
        return mesh;
      },
      use: (system) => this.binder.useSystem(system),
    };
    let instance: ProgramInstance | false = false;
    try {
      const description = program.compile(getAttributeFormats(attributeLayouts), context);
      instance = new ProgramInstance(
        this,
        description,
        attributeLayouts,
        PROGRAM_BINDING_STORES.get(program),
      );
      return instance;
    } finally {
      instances.set(owner, instance);
    }
  }
}
