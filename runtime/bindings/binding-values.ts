/**
 * Stores the values set for a module's resources, by name. Data has one buffer per runtime that
 * draws with it. `set` writes those buffers immediately, so a frame needs no dirty check.
 */

import { isPlainObject } from "../../format/composite-values.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { formatMessage } from "../../format/messages.ts";
import type { ModuleResource } from "../../format/module.ts";
import { registry, reportToAllRuntimes } from "../registry.ts";
import type { Runtime } from "../types.ts";
import { checkResourceValue, isData } from "./resource-values.ts";
import type { AnyModuleSource } from "./types.ts";

type PackedData = Map<string, Map<ModuleResource, Uint8Array<ArrayBuffer>>>;

export class BindingValueStore {
  /** The shaders known to use this store. Values are validated against them. */
  readonly sources: Set<AnyModuleSource>;
  readonly values: Map<string, unknown> = new Map();
  /** Incremented when bind groups must be recreated. */
  revision = 0;

  readonly #buffers = new WeakMap<Runtime, Map<ModuleResource, GPUBuffer>>();
  readonly #allowsUnknownNames: boolean;

  /** Without `source` (a callback program), unknown names are kept for shaders added later. */
  constructor(source?: AnyModuleSource) {
    this.sources = new Set(source && [source]);
    this.#allowsUnknownNames = !source;
  }

  set(values: object): void {
    const changes = Object.entries(values)
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, mergeValue(this.values.get(name), value)] as const);
    if (this.reportUnknownName(changes.map(([name]) => name)) && !this.#allowsUnknownNames) return;
    const packed = this.#validateChanges(changes);
    if (!packed) return;
    let needsNewBindGroups = false;
    for (const [name, value] of changes) {
      const oldValue = this.values.get(name);
      needsNewBindGroups ||= oldValue !== value && !(isData(oldValue) && packed.has(name));
      this.values.set(name, value);
    }
    for (const runtime of registry.runtimes) {
      needsNewBindGroups = !this.#uploadData(runtime, packed) || needsNewBindGroups;
    }
    if (!needsNewBindGroups) return;
    this.revision++;
    for (const runtime of registry.runtimes) if (this.#buffers.has(runtime)) runtime.invalidate();
  }

  /** Registers `runtime` as a user of this store, and returns the buffers created for it. */
  getBuffers(runtime: Runtime): Map<ModuleResource, GPUBuffer> {
    return getOrInsertComputed(this.#buffers, runtime, () => new Map());
  }

  /** Reports the first of `names` that no source declares. Returns whether there is one. */
  reportUnknownName(names: Iterable<string> = this.values.keys()): boolean {
    const records = Array.from(this.sources, ({ record }) => record);
    const declaredNames = new Set(
      records.flatMap(({ resources }) => resources.map(({ name }) => name)),
    );
    const [firstRecord] = records;
    const unknown = [...names].find((name) => !declaredNames.has(name));
    if (!firstRecord || unknown === undefined) return false;
    const message = formatMessage`no such resource: the shader declares ${[...declaredNames].join(", ") || "none"}`;
    reportToAllRuntimes("render.param.refused", `${firstRecord.name}.${unknown}`, message);
    return true;
  }

  /** Returns the serialized data by name and resource, or `undefined` if a value is rejected. */
  #validateChanges(changes: readonly (readonly [string, unknown])[]): PackedData | undefined {
    const packed: PackedData = new Map();
    for (const [name, value] of changes) {
      for (const { record } of this.sources) {
        const resource = record.resources.find((candidate) => candidate.name === name);
        if (!resource) continue;
        const bytes = checkResourceValue(record, resource, value);
        if (!bytes) return undefined;
        if (bytes !== true) getOrInsertComputed(packed, name, () => new Map()).set(resource, bytes);
      }
    }
    return packed;
  }

  /** Returns false if a buffer was dropped because its size differs from that of the new data. */
  #uploadData(runtime: Runtime, packed: PackedData): boolean {
    const buffers = this.#buffers.get(runtime);
    let didSizesMatch = true;
    for (const byResource of packed.values()) {
      for (const [resource, bytes] of byResource) {
        const buffer = buffers?.get(resource);
        if (buffer?.size === bytes.length) runtime.device.queue.writeBuffer(buffer, 0, bytes);
        else if (buffers?.delete(resource)) didSizesMatch = false;
      }
    }
    return didSizesMatch;
  }
}

/** Deep-copies `value`, so the caller may mutate it, and fills missing members from `oldValue`. */
function mergeValue(oldValue: unknown, value: unknown): unknown {
  if (!isData(value)) return value;
  if (Array.isArray(value)) return value.map((element) => mergeValue(undefined, element));
  if (ArrayBuffer.isView(value) && "slice" in value) return (value as Uint8Array).slice();
  if (!isPlainObject(value)) return typeof value === "object" ? structuredClone(value) : value;
  const members = new Map(
    isData(oldValue) && isPlainObject(oldValue) ? Object.entries(oldValue) : [],
  );
  for (const [key, element] of Object.entries(value)) {
    if (element !== undefined) members.set(key, mergeValue(members.get(key), element));
  }
  return Object.fromEntries(members);
}
