/**
 * `shaderkiln/internal/hot`: replaces `shaderkiln/internal` in emitted modules during development.
 * Each `define*` function takes a `key` that identifies the source file. The first call for a key
 * creates the object. A later call, from the re-executed module, returns it and hot reloads it.
 */

import { formatMessage } from "../../format/messages.ts";
import type { ModuleRecord } from "../../format/module.ts";
import type { FamilyRecord, StoredFallbackSurface } from "../../format/record.ts";
import type { AnyModuleSource } from "../bindings/types.ts";
import * as base from "../internal.ts";
import type { FamilyState } from "../materials/define.ts";
import type {
  AnyFamily,
  DisposableScene,
  Family,
  LinkedMaterialRecord,
  Material,
  SceneManifest,
} from "../materials/types.ts";
import type { SceneState } from "../ownership/scene.ts";
import type { MeshKind } from "../pipelines/types.ts";
import type { TextureSupport } from "../textures/types.ts";
import { type LiveFile, liveFiles } from "./live-objects.ts";
import { enqueueUpdate, type HotUpdate, reportFailure } from "./transaction.ts";
import {
  createFallbackUpdate,
  createFamilyUpdate,
  createMaterialUpdate,
  createModuleUpdate,
  createSceneUpdate,
} from "./updates.ts";

export * from "../internal.ts";
export { defineWgslModule } from "./modules/define.ts";
export { reloaded } from "./transaction.ts";

interface FileVersion<Value> extends Omit<LiveFile, "value"> {
  readonly name: string;
  create(): Value;
  createUpdate(live: Value): HotUpdate | undefined;
}

function defineFile<Value>(key: string, version: FileVersion<Value>): Value {
  const { type, kind, name, create, createUpdate } = version;
  const file = liveFiles.get(key);
  if (!file) {
    const value = create();
    liveFiles.set(key, { type, kind, value });
    return value;
  }
  const live = file.value as Value;
  if (kind === file.kind) {
    enqueueUpdate(key, name, () => createUpdate(live));
    return live;
  }
  // The application has assigned the shader to a mesh or an effect, where no other kind can draw.
  reportFailure(
    name,
    formatMessage`its kind changed from ${file.kind} to ${kind}, which requires a page reload`,
  );
  // The calling module expects an object of the new type, even though nothing draws with it.
  return type === file.type ? live : create();
}

export function declareGlobals(record: FamilyRecord): FamilyRecord {
  return base.declareGlobals(record, true);
}

export function defineFamily(key: string, record: FamilyRecord, textures?: TextureSupport): Family {
  return defineFile(key, {
    type: "family",
    kind: record.kind ?? "surface",
    name: record.name,
    create: () => base.defineFamily(record, textures),
    createUpdate: (live) => createFamilyUpdate(live as AnyFamily as FamilyState, record, textures),
  });
}

export function defineMaterial(
  key: string,
  family: AnyFamily,
  record: LinkedMaterialRecord,
  meshes: readonly MeshKind[] = [base.staticMesh],
): Material {
  return defineFile(key, {
    type: "material",
    kind: "material",
    name: record.name,
    create: () => base.defineMaterial(family, record, meshes),
    createUpdate: (live) => createMaterialUpdate(live, family, record, meshes),
  });
}

export function defineScene(key: string, scene: SceneManifest): DisposableScene {
  return defineFile(key, {
    type: "scene",
    kind: "scene",
    name: scene.name,
    create: () => base.defineScene(scene),
    createUpdate: (live) => createSceneUpdate(live as SceneState, scene),
  });
}

export function defineProgram(key: string, record: ModuleRecord): AnyModuleSource {
  return defineModule(key, record, base.defineProgram);
}

export function definePass(key: string, record: ModuleRecord): AnyModuleSource {
  return defineModule(key, record, base.definePass);
}

function defineModule(
  key: string,
  record: ModuleRecord,
  createSource: (record: ModuleRecord) => AnyModuleSource,
): AnyModuleSource {
  return defineFile(key, {
    type: "module",
    kind: record.kind,
    name: record.name,
    create: () => createSource(record),
    createUpdate: (live) => createModuleUpdate(live, record),
  });
}

/** Applies the fallback surfaces recomputed after a shader edit, given by material key. */
export function setFallbackSurfaces(
  fallbacks: readonly (readonly [string, StoredFallbackSurface])[],
): void {
  enqueueUpdate(fallbacks, "fallback surfaces", () => createFallbackUpdate(fallbacks));
}
