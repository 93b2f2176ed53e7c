/**
 * Measures one library's write of JS structs to an `ArrayBuffer`, once the JIT is warm. The upload
 * is left out, because it is the same call for every library.
 */

import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { d, writeToArrayBuffer } from "typegpu";
import { globals } from "webgpu";
import * as webgpuUtils from "webgpu-utils";
import { type Codec, createBufferViews, writeData } from "../../runtime/modules/index.ts";
import { getMedian } from "../support/comparison.ts";
import {
  generateStructs,
  type Instance,
  type Particle,
  STRUCT_COUNT,
  STRUCTS_WGSL,
  type StructName,
} from "../workloads/structs.ts";

export interface WriteInput {
  readonly seed: number;
  /** What the plugin generates for `STRUCTS_WGSL`. */
  readonly codecsCode: string;
  readonly struct: StructName;
  readonly writer: keyof typeof WRITERS;
  readonly metric: "duration" | "allocation";
}

type Views = Record<keyof Particle | keyof Instance, Float32Array>;

const WARMUP_COUNT = 200;
const SAMPLE_COUNT = 200;

// webgpu-utils reads these constants when it parses WGSL.
Object.assign(globalThis, globals);

const input: WriteInput = JSON.parse(readFileSync(0, "utf8"));
const binding = `${input.struct}Array`;
const values = generateStructs(input.struct, input.seed);
const source = `export default ${input.codecsCode}`;
const { default: codecs } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
const codec: Codec = codecs[binding];

function createStructuredView(bytes: ArrayBuffer): webgpuUtils.StructuredView {
  const { storages } = webgpuUtils.makeShaderDataDefinitions(STRUCTS_WGSL);
  return webgpuUtils.makeStructuredView(storages[binding] as webgpuUtils.VariableDefinition, bytes);
}

const WRITERS = {
  shaderkiln(bytes: ArrayBuffer) {
    const views = createBufferViews(bytes);
    return () => writeData(codec, views, 0, values);
  },
  /** With its default, a writer from `new Function`. */
  TypeGPU(bytes: ArrayBuffer) {
    const { f32, u32, vec3f, vec4f, mat4x4f } = d;
    const element =
      input.struct === "Particle"
        ? d.struct({ position: vec3f, age: f32, velocity: vec3f, id: u32, color: vec4f })
        : d.struct({ transform: mat4x4f, color: vec4f, id: u32 });
    const schema = d.arrayOf(element, STRUCT_COUNT);
    return () => writeToArrayBuffer(bytes, schema, values as never);
  },
  "webgpu-utils, set()"(bytes: ArrayBuffer) {
    const view = createStructuredView(bytes);
    return () => view.set(values);
  },
  /** Code that is written for the struct, on the library's view of each member. */
  "webgpu-utils, views"(bytes: ArrayBuffer) {
    const elements: Views[] = createStructuredView(bytes).views;
    return () => {
      for (let index = 0; index < STRUCT_COUNT; index++) {
        const views = elements[index] as Views;
        const value = values[index] as Particle | Instance;
        views.id[0] = value.id;
        views.color.set(value.color);
        if ("transform" in value) views.transform.set(value.transform);
        else {
          views.position.set(value.position);
          views.velocity.set(value.velocity);
          views.age[0] = value.age;
        }
      }
    };
  },
};

function measureDuration(callback: () => unknown): number {
  const durations = Array.from({ length: SAMPLE_COUNT }, () => {
    const start = performance.now();
    callback();
    return performance.now() - start;
  });
  return getMedian(durations);
}

/** Reading the heap's size allocates too, so this compares two calls with one. */
function measureAllocation(callback: () => unknown): number {
  const measureCalls = (count: number): number => {
    const start = process.memoryUsage().heapUsed;
    for (let index = 0; index < count; index++) callback();
    return process.memoryUsage().heapUsed - start;
  };
  return getMedian(Array.from({ length: SAMPLE_COUNT }, () => measureCalls(2) - measureCalls(1)));
}

const [bytes, expectedBytes] = [new ArrayBuffer(codec.size), new ArrayBuffer(codec.size)];
const write = WRITERS[input.writer](bytes);
for (let index = 0; index < WARMUP_COUNT; index++) write();
console.log(input.metric === "duration" ? measureDuration(write) : measureAllocation(write));
WRITERS.shaderkiln(expectedBytes)();
deepStrictEqual(bytes, expectedBytes);
