/** Packs that have a file in common share its object, as imports do, until all are disposed. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { AnyModuleSource, ProgramSource } from "../bindings/types.ts";
import type { AnyFamily, AnyMaterial } from "../materials/types.ts";
import { releaseShader } from "../ownership/collector.ts";
import { registry } from "../registry.ts";

type Defined = AnyFamily | AnyMaterial | AnyModuleSource;

export interface PackDefinition {
  readonly value: Defined;
  readonly owners: Set<PackDefinitions>;
}

/** The objects of one loaded pack. */
export class PackDefinitions {
  readonly #definitions = new Map<string, PackDefinition>();

  /** Returns `define()`, memoized across packs by the JSON of `identity`. */
  acquire<Value extends Defined>(identity: unknown[], define: () => Value): Value {
    const key = JSON.stringify(identity);
    const definition = getOrInsertComputed(registry.packDefinitions, key, () => ({
      value: define(),
      owners: new Set<PackDefinitions>(),
    }));
    definition.owners.add(this);
    this.#definitions.set(key, definition);
    return definition.value as Value;
  }

  /** Unregisters the objects that no other pack has, so that a later load creates new ones. */
  release(): void {
    for (const [key, definition] of this.#definitions) {
      definition.owners.delete(this);
      if (definition.owners.size > 0) continue;
      if (registry.packDefinitions.get(key) === definition) registry.packDefinitions.delete(key);
      unregisterValue(definition.value);
    }
  }
}

function unregisterValue(value: Defined): void {
  if ("family" in value) registry.imported.materials.delete(value);
  else if ("defaults" in value) {
    registry.imported.materials.delete(value.defaults);
    registry.globals?.undeclare(value.record);
  } else {
    registry.imported.rawMaterials.delete(value as ProgramSource);
    releaseShader(value.record);
  }
}
