/**
 * Computes a material's fallback surface: its `surface()` averaged over a sample quad, on the CPU.
 * The function is traced once per family, and the resulting graph runs on batches of pixels for
 * each material.
 */

import type { MaterialRecord, StoredFallbackSurface, TextureName } from "../../format/record.ts";
import { SAMPLE_SCENE } from "../../format/sample-scene.ts";
import { resolveSamplers, type SamplerState } from "../../format/samplers.ts";
import { applySurfaceBase, getBaseValueName } from "../../format/surface-base.ts";
import { SCALAR_BYTES } from "../../format/value-layout.ts";
import { type Family, TYPED_ENTRIES } from "../family.ts";
import { getPreludeDeclaration, isInPrelude, isUserCode } from "../prelude/prelude.ts";
import type { FunctionDeclaration } from "../wgsl/ast.ts";
import { MAX_F16 } from "../wgsl/constants/floats.ts";
import type { StructType } from "../wgsl/types.ts";
import { type ParsedAccessorName, parseAccessorName } from "../wrapped/accessors.ts";
import type { EntryFunctions } from "../wrapped/entries.ts";
import { applyAccessor } from "./accessors.ts";
import { computeOutputAverages } from "./average.ts";
import { type TraceEnvironment, TraceLimitError } from "./call-frame.ts";
import { flattenScalars, readComponent } from "./composites.ts";
import { createExternalTracer, type ExternalTracer, flattenParamValue } from "./externals.ts";
import {
  createPixelInput,
  type MaterialInputs,
  type TracedScalar,
  type TracedValue,
} from "./graph.ts";
import { createSchedule } from "./schedule.ts";
import { applySubroutine } from "./subroutines.ts";
import { traceSurfaceInput } from "./surface-input.ts";
import { getCpuLayers, type ThumbnailProvider } from "./textures.ts";
import { traceFunction } from "./trace.ts";

export type { Thumbnail, ThumbnailProvider } from "./textures.ts";

/** The `SurfaceOutput` members in `StoredFallbackSurface` order, with the maximum of each component. */
const OUTPUT_MEMBERS = [
  ["baseColor", [MAX_F16, MAX_F16, MAX_F16]],
  ["opacity", [1]],
  ["emission", [MAX_F16, MAX_F16, MAX_F16]],
  ["roughness", [1]],
  ["metallic", [1]],
] as const;

/** Fixed results of the prelude functions that read the scene: uniform gray light, distance 1. */
const SCENE_FUNCTION_RESULTS = new Map<string, TracedValue>([
  ["ambient_irradiance", [0.5, 0.5, 0.5]],
  ["env_specular", [0.5, 0.5, 0.5]],
  ["pl_camera_distance", 1],
  ["pl_keep_finish", []],
  ["scene_color", [0.5, 0.5, 0.5]],
  ["scene_depth", SAMPLE_SCENE.far],
  ["scene_normal", [0, 0, 1]],
  ["time_phase", 0],
]);

/**
 * Returns a function that computes the fallback for a material's `values` and `samplers`, or for the
 * header's defaults if they are omitted. `base` is the stock module that `surface_base()` runs.
 *
 * The function retains about 100 KB, so release it after the family's last material. A surface too
 * large to trace gets the values of `surface_default()`.
 */
export function createFallbackEvaluator(
  family: Family,
  getThumbnail: ThumbnailProvider = () => undefined,
  base?: Family,
): (
  values?: MaterialRecord["values"],
  samplers?: MaterialRecord["samplers"],
) => StoredFallbackSurface {
  const pixelInputs = [createPixelInput(), createPixelInput()];
  const graph = createSchedule(traceOutputs(family, base, pixelInputs), pixelInputs);
  const declarations = addBaseDeclarations(family, base);
  const limits = OUTPUT_MEMBERS.flatMap(([, maxValues]) => maxValues);
  return (values = {}, samplers = {}) => {
    const averages = computeOutputAverages(
      graph,
      limits,
      createMaterialInputs(
        declarations,
        values,
        resolveSamplers(declarations.record, { samplers }),
        getThumbnail,
      ),
    );
    return averages.map(
      (average) => Math.round(average * 100) / 100,
    ) as unknown as StoredFallbackSurface;
  };
}

/** Returns `family` with the params and slots of `base`, under the names that a material uses. */
function addBaseDeclarations(family: Family, base: Family | undefined): Family {
  const rename = <Declared extends { name: string }>(declared: Declared): Declared => ({
    ...declared,
    name: getBaseValueName(family.record, declared.name),
  });
  return {
    ...family,
    record: applySurfaceBase(family.record, base?.record),
    params: [...family.params, ...(base?.params.map(rename) ?? [])],
    textures: [...family.textures, ...(base?.textures.map(rename) ?? [])],
  };
}

function traceOutputs(
  family: Family,
  base: Family | undefined,
  pixelInputs: readonly TracedScalar[],
): TracedScalar[] {
  const entries = TYPED_ENTRIES.get(family) as EntryFunctions;
  const surface = entries.get("surface") as FunctionDeclaration;
  const outputType = surface.type as StructType;
  const environment = createTraceEnvironment(family, base);
  let output: TracedValue;
  try {
    output = traceFunction(
      surface,
      [traceSurfaceInput(entries, pixelInputs, environment)],
      environment,
    );
  } catch (error) {
    if (!(error instanceof TraceLimitError)) throw error;
    output = traceFunction(
      getPreludeDeclaration("surface_default") as FunctionDeclaration,
      [],
      environment,
    );
  }
  return OUTPUT_MEMBERS.flatMap(([member]) => {
    const index = outputType.members.findIndex(({ name }) => name === member);
    return flattenScalars(readComponent(output, outputType, index));
  });
}

function createTraceEnvironment(family: Family, base: Family | undefined): TraceEnvironment {
  const externals = createExternalTracer(family);
  return {
    optionalMembers: new Map(),
    externals,
    interceptCall(callee, args) {
      if (isUserCode(callee)) return undefined;
      if (base && callee.name.text === "surface_base") return traceBase(family, base, args);
      if (callee.name.text === "pl_param")
        return readParamVector(family, externals, args[0] as number);
      if (isInPrelude(callee))
        return SCENE_FUNCTION_RESULTS.get(callee.name.text) ?? applySubroutine(callee, args);
      return applyAccessor(parseAccessorName(callee.name.text, family) as ParsedAccessorName, args);
    },
  };
}

function traceBase(family: Family, base: Family, args: readonly TracedValue[]): TracedValue {
  const environment = createTraceEnvironment(base, undefined);
  const getName = (key: string): string => getBaseValueName(family.record, key);
  const externals = createExternalTracer(addBaseDeclarations(family, base));
  return traceFunction(TYPED_ENTRIES.get(base)?.get("surface") as FunctionDeclaration, args, {
    ...environment,
    externals: {
      ...externals,
      readField: (owner, key) => externals.readField(owner, getName(key)),
    },
    interceptCall(callee, calleeArgs) {
      const parsed = parseAccessorName(callee.name.text, base);
      if (!parsed) return environment.interceptCall(callee, calleeArgs);
      const slot = { ...parsed.slot, name: getName(parsed.slot.name) };
      return applyAccessor({ ...parsed, slot }, calleeArgs);
    },
  });
}

/** Returns the 16-byte vector at `index` in the param block, as stock modules read it. */
function readParamVector(
  family: Family,
  { readField }: ExternalTracer,
  index: number,
): TracedValue {
  const components: TracedScalar[] = [0, 0, 0, 0];
  family.params.forEach(({ name, offset }) => {
    if (offset >> 4 !== index) return;
    const scalars = flattenScalars(readField("params", name));
    components.splice((offset % 16) / SCALAR_BYTES, scalars.length, ...scalars);
  });
  return components;
}

function createMaterialInputs(
  family: Family,
  values: NonNullable<MaterialRecord["values"]>,
  samplers: readonly SamplerState[],
  getThumbnail: ThumbnailProvider,
): MaterialInputs {
  const getValueArray = (name: string, defaultValue: unknown): unknown[] => {
    const value = Object.hasOwn(values, name) ? values[name] : defaultValue;
    return Array.isArray(value) ? value : [value];
  };
  return {
    params: new Map(
      family.params.map((param) => [
        param.name,
        flattenParamValue(param, getValueArray(param.name, param.default)),
      ]),
    ),
    textures: new Map(
      family.textures.map((slot) => [
        slot.name,
        getValueArray(slot.name, slot.default).flatMap((name) =>
          getCpuLayers(name as TextureName, slot, getThumbnail),
        ),
      ]),
    ),
    samplers: new Map(
      family.textures.map(({ name }, index) => [name, samplers[index] as SamplerState]),
    ),
  };
}
