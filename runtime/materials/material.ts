/**
 * A material resolves each value by precedence: set from code, then the material file, then the
 * header's default. A value that is invalid for its param, for example after a hot reload, is
 * skipped but retained.
 */

import { decodeDeclarations } from "../../format/decode.ts";
import { decodeFallbackSurface } from "../../format/decode-fields.ts";
import {
  DEFAULT_ALPHA_CUTOFF,
  getParamsByteSize,
  HEADER_OFFSETS,
  PARAM_BLOCK_HEADER_BYTES,
} from "../../format/param-block.ts";
import type { Param, ParamValue } from "../../format/param-types.ts";
import type { FallbackSurface, MaterialRecord, TextureSlot } from "../../format/record.ts";
import { BLEND_MODES, resolveRenderState } from "../../format/render-state.ts";
import type { NumericLayout } from "../../format/value-layout.ts";
import {
  type BufferViews,
  createBufferViews,
  writeNumericValue,
  writeParamValue,
} from "../../format/write-value.ts";
import type { MeshKind } from "../pipelines/types.ts";
import { notifyWatchers, registry } from "../registry.ts";
import { hasArrayParams, hasTextures } from "../support/flags.ts";
import { assertFinite } from "./finite-check.ts";
import type { AnyFamily, AnyMaterial, LinkedMaterialRecord } from "./types.ts";
import { reportRejectedValue, toValidParamValue } from "./validation.ts";

/** The result of `surface_default()`. */
const DEFAULT_FALLBACK: FallbackSurface = {
  baseColor: [0.5, 0.5, 0.5],
  opacity: 1,
  emission: [0, 0, 0],
  roughness: 0.5,
  metallic: 0,
};

/** The untyped implementation of `Material`. A type file or a cast supplies the param types. */
export class MaterialState implements AnyMaterial {
  family!: AnyFamily;
  record!: LinkedMaterialRecord;
  meshes!: readonly MeshKind[];
  words!: Uint32Array;
  /** Views of the buffer of `words`. */
  #views!: BufferViews;
  readonly #overrides: Map<string, unknown>;

  constructor(
    family: AnyFamily,
    record: MaterialRecord,
    meshes: readonly MeshKind[],
    overrides?: Map<string, unknown>,
  ) {
    this.#overrides = new Map(overrides);
    this.setRecords(family, record, meshes);
  }

  get nextPass(): AnyMaterial | undefined {
    return this.record.nextPass;
  }

  /** Replaces the records, and repacks `words` for their layout. */
  setRecords(family: AnyFamily, record: MaterialRecord, meshes: readonly MeshKind[]): void {
    const { params } = decodeDeclarations(family.record);
    const storedFallback = record.standIn ?? family.record.standIn;
    const fallback = storedFallback ? decodeFallbackSurface(storedFallback) : DEFAULT_FALLBACK;
    const {
      alphaCutoff = DEFAULT_ALPHA_CUTOFF,
      clearcoat = 0,
      clearcoatRoughness = 0,
      sheen = 0,
    } = record;
    this.family = family;
    this.record = record;
    this.meshes = meshes;
    this.#views = createBufferViews(
      new ArrayBuffer(PARAM_BLOCK_HEADER_BYTES + getParamsByteSize(params)),
    );
    this.words = this.#views.words;
    const { floats } = this.#views;
    floats[HEADER_OFFSETS.alphaCutoff] = alphaCutoff;
    floats[HEADER_OFFSETS.clearcoat] = clearcoat;
    floats[HEADER_OFFSETS.clearcoatRoughness] = clearcoatRoughness;
    floats[HEADER_OFFSETS.sheen] = sheen;
    floats.set(fallback.baseColor, HEADER_OFFSETS.baseColor);
    floats[HEADER_OFFSETS.opacity] = fallback.opacity;
    floats.set(fallback.emission, HEADER_OFFSETS.emission);
    floats[HEADER_OFFSETS.roughness] = fallback.roughness;
    floats[HEADER_OFFSETS.metallic] = fallback.metallic;
    const { blend = "opaque", model } = family.record;
    const { cull } = resolveRenderState(family.record, record);
    floats[HEADER_OFFSETS.blendMode] = Object.keys(BLEND_MODES).indexOf(blend);
    floats[HEADER_OFFSETS.isUnlit] = Number(model === "unlit");
    floats[HEADER_OFFSETS.isDoubleSided] = Number(cull === "none");
    for (const param of params) this.#writeParam(param, this.get(param.name) as ParamValue);
    notifyWatchers(this, "reset");
  }

  get(name: string): unknown {
    const { values = {} } = this.record;
    return (
      this.#toValidValue(name, this.#overrides.get(name)) ??
      this.#toValidValue(name, values[name]) ??
      this.#toValidValue(name, this.#findParam(name)?.default) ??
      this.#findTextureSlot(name)?.default
    );
  }

  set(values: object): void {
    const entries = Object.entries(values).filter(([, value]) => value !== undefined);
    for (const [name, value] of entries) assertFinite(this, name, value);
    const validValues = entries.map(
      ([name, value]) =>
        this.#toValidValue(name, value) ??
        reportRejectedValue(
          this,
          name,
          this.#findParam(name),
          this.family.textures?.describeValue(this.#findTextureSlot(name)),
        ),
    );
    if (validValues.includes(undefined)) return;
    entries.forEach(([name], index) => {
      const param = this.#findParam(name);
      this.#overrides.set(name, validValues[index]);
      if (param) this.#writeParam(param, validValues[index] as ParamValue);
      else notifyWatchers(this, "texture", name);
    });
    notifyWatchers(this, "params");
  }

  clone(): MaterialState {
    return new MaterialState(this.family, this.record, this.meshes, this.#overrides);
  }

  withDrawTextures(textures: object): AnyMaterial {
    return this.family.textures?.withDrawTextures(this, textures) ?? this;
  }

  dispose(): void {
    registry.releasedMaterials.delete(this);
    registry.disposedMaterials.add(this);
    this.family.textures?.disposeDerived(this);
    notifyWatchers(this, "reset");
  }

  #findParam(name: string): Param | undefined {
    return decodeDeclarations(this.family.record).params.find((param) => param.name === name);
  }

  #findTextureSlot(name: string): TextureSlot | undefined {
    if (!hasTextures) return undefined;
    return decodeDeclarations(this.family.record).textures.find((slot) => slot.name === name);
  }

  #toValidValue(name: string, value: unknown): unknown {
    const param = this.#findParam(name);
    if (param) return toValidParamValue(param, value);
    const slot = this.#findTextureSlot(name);
    return slot && this.family.textures?.toValue(slot, value);
  }

  #writeParam({ layout, offset }: Param, value: ParamValue): void {
    if (hasArrayParams)
      writeParamValue(this.#views, PARAM_BLOCK_HEADER_BYTES + offset, layout, value);
    else
      writeNumericValue(
        this.#views,
        PARAM_BLOCK_HEADER_BYTES + offset,
        layout as NumericLayout,
        value,
      );
  }
}
