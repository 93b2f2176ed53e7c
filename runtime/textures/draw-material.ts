/** A material that overrides its base's `drawTexture` slots, and delegates everything else. */

import { decodeDeclarations } from "../../format/decode.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { formatMessage } from "../../format/messages.ts";
import type { MaterialRecord } from "../../format/record.ts";
import { getSlotShape } from "../../format/texture-formats.ts";
import type { MaterialState } from "../materials/material.ts";
import type { AnyFamily, AnyMaterial, TextureSource } from "../materials/types.ts";
import { getObjectId } from "../object-id.ts";
import type { MeshKind } from "../pipelines/types.ts";
import { notifyWatchers, reportToAllRuntimes } from "../registry.ts";
import { isUrl } from "./sources.ts";
import { createWeakTable } from "./weak-table.ts";

type DerivedTable = Map<string, WeakRef<DrawMaterial>>;

/** Each base's derived materials, by their overrides. Weak, because a URL has no lifetime. */
const derivedByBase = new WeakMap<AnyMaterial, DerivedTable>();
/**
 * Its held value is not a closure: after a minifier inlines functions, a closure can share its scope
 * with the material, and would keep it from being garbage collected.
 */
const finalizationRegistry = /*#__PURE__*/ new FinalizationRegistry(
  ([table, key]: [DerivedTable, string]) => table.get(key)?.deref() ?? table.delete(key),
);
/** Keeps a derived material without URLs for as long as its base and its sources. */
const retainDerived = /*#__PURE__*/ createWeakTable<DrawMaterial>();

export class DrawMaterial implements AnyMaterial {
  readonly base: MaterialState;
  readonly overrides: ReadonlyMap<string, TextureSource>;

  constructor(base: MaterialState, overrides: ReadonlyMap<string, TextureSource>) {
    this.base = base;
    this.overrides = overrides;
  }

  get family(): AnyFamily {
    return this.base.family;
  }

  get record(): MaterialRecord {
    return this.base.record;
  }

  get nextPass(): AnyMaterial | undefined {
    return this.base.nextPass;
  }

  get meshes(): readonly MeshKind[] {
    return this.base.meshes;
  }

  get words(): Uint32Array {
    return this.base.words;
  }

  get(name: string): unknown {
    return this.overrides.get(name) ?? this.base.get(name);
  }

  set(values: object): void {
    this.base.set(values);
  }

  clone(): AnyMaterial {
    return withDrawTextures(this.base.clone(), Object.fromEntries(this.overrides));
  }

  withDrawTextures(textures: object): AnyMaterial {
    return withDrawTextures(this.base, { ...Object.fromEntries(this.overrides), ...textures });
  }

  dispose(): void {
    notifyWatchers(this, "reset");
  }
}

export function withDrawTextures(base: MaterialState, textures: object): AnyMaterial {
  const entries = Object.entries(textures)
    .filter(([name, source]) => source !== undefined && checkDrawTexture(base, name, source))
    .sort(([nameA], [nameB]) => (nameA < nameB ? -1 : 1));
  if (entries.length === 0) return base;
  const material = getOrCreateDerived(base, new Map(entries));
  if (!entries.some(([, source]) => isUrl(source)))
    retainDerived([base, ...entries.flat()], () => material);
  for (const [name] of entries) notifyWatchers(material, "texture", name);
  return material;
}

function getDerivedMaterials(base: AnyMaterial): DrawMaterial[] {
  return [...(derivedByBase.get(base)?.values() ?? [])].flatMap((entry) => entry.deref() ?? []);
}

export function disposeDerived(base: AnyMaterial): void {
  for (const material of getDerivedMaterials(base)) material.dispose();
}

function getOrCreateDerived(
  base: MaterialState,
  overrides: ReadonlyMap<string, TextureSource>,
): DrawMaterial {
  const table = getOrInsertComputed(derivedByBase, base, () => new Map());
  const key = JSON.stringify(
    [...overrides].flat().map((item) => (typeof item === "string" ? item : getObjectId(item))),
  );
  const existing = table.get(key)?.deref();
  if (existing) return existing;
  const material = new DrawMaterial(base, overrides);
  table.set(key, new WeakRef(material));
  finalizationRegistry.register(material, [table, key]);
  return material;
}

function checkDrawTexture({ family, record }: AnyMaterial, name: string, source: unknown): boolean {
  const slot = decodeDeclarations(family.record).textures.find(
    (candidate) => candidate.name === name && getSlotShape(candidate.shape).isPerDraw,
  );
  if (slot && family.textures?.toValue(slot, source) !== undefined) return true;
  const reason = slot
    ? `expected ${family.textures?.describeValue(slot)}`
    : formatMessage`the shader has no such drawTexture`;
  reportToAllRuntimes(
    "render.param.refused",
    `${record.name}.${name}`,
    formatMessage`not bound: ${reason}`,
  );
  return false;
}
