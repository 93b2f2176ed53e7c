/** The device is the oracle for layouts: a kernel accesses each scalar by its WGSL path. */

import { describe, expect, test } from "vitest";
import { Random } from "../../bench/support/random.ts";
import { createRuntime } from "../../runtime/index.ts";
import {
  createBuffer,
  createBufferViews,
  createCodecs,
  declareComputePipeline,
  readBuffer,
  readData,
  writeData,
} from "../../runtime/modules/index.ts";
import { gpu, readBuffer as readBytes, requestDevice } from "../support/gpu.ts";
import { loadModule, submitDispatch } from "./support.ts";

/** SwiftShader has no `f16`, so a test below also compares such a struct with its expected bytes. */
const hasF16 = (await gpu.requestAdapter()).features.has("shader-f16");
const FLOATS = hasF16 ? ["f32", "f16"] : ["f32"];
const device = await requestDevice({ requiredFeatures: hasF16 ? ["shader-f16"] : [] });
const runtime = createRuntime(device);

/** Visits a scalar, and returns its value. */
type ScalarVisitor = (path: string, scalar: string, isAtomic?: boolean) => number;

interface RandomType {
  readonly text: string;
  createValue(path: string, visit: ScalarVisitor): unknown;
}

const createList = (length: number, createItem: (index: number) => unknown) =>
  Array.from({ length }, (_, index) => createItem(index));

function createArrayType(element: RandomType, length: number, text: string): RandomType {
  return {
    text,
    createValue: (path, visit) =>
      createList(length, (index) => element.createValue(`${path}[${index}]`, visit)),
  };
}

function createStructType(random: Random, structs: string[], members: RandomType[]): RandomType {
  const text = `S${structs.length}`;
  const declarations = members.map(
    (member, index) => `${random.nextBoolean(0.15) ? "@align(32) " : ""}m${index}: ${member.text}`,
  );
  structs.push(`struct ${text} { ${declarations.join(", ")} }`);
  return {
    text,
    createValue: (path, visit) =>
      Object.fromEntries(
        members.map((member, index) => [
          `m${index}`,
          member.createValue(`${path}.m${index}`, visit),
        ]),
      ),
  };
}

function createType(random: Random, structs: string[], depth: number): RandomType {
  const kinds = ["scalar", "atomic", "vector", "matrix"];
  const kind = random.pickItem(depth > 0 ? [...kinds, "array", "struct", "struct"] : kinds);
  const [rows, columns] = [random.nextInteger(2, 4), random.nextInteger(2, 4)];
  const createChild = () => createType(random, structs, depth - 1);
  if (kind === "struct") return createStructType(random, structs, createList(rows, createChild));
  if (kind === "array") {
    const element = createChild();
    return createArrayType(element, rows - 1, `array<${element.text}, ${rows - 1}>`);
  }
  const scalars = { atomic: ["i32", "u32"], matrix: FLOATS }[kind];
  const scalar = random.pickItem(scalars ?? [...FLOATS, "i32", "u32"]);
  const scalarType = { text: scalar, createValue: (path, visit) => visit(path, scalar) };
  if (kind === "scalar") return scalarType;
  if (kind === "atomic")
    return { text: `atomic<${scalar}>`, createValue: (path, visit) => visit(path, scalar, true) };
  const vector = createArrayType(scalarType, rows, `vec${rows}<${scalar}>`);
  if (kind === "vector") return vector;
  const matrix = createArrayType(vector, columns, `mat${columns}x${rows}<${scalar}>`);
  return { ...matrix, createValue: (path, visit) => matrix.createValue(path, visit).flat() };
}

test.each(createList(24, (index) => index + 1))("random layout %i", async (seed) => {
  const random = new Random(seed);
  const structs: string[] = [];
  const element = createType(random, structs, 2);
  const tail = createArrayType(element, 2, `array<${element.text}>`);
  const head = createList(3, () => createType(random, structs, 2));
  const root = seed % 3 === 0 ? tail : createStructType(random, structs, [...head, tail]);

  // The kernel copies each scalar out, and then increments it.
  const statements: string[] = [];
  const scalars: number[] = [];
  const value = root.createValue("data", (path, scalar, isAtomic) => {
    const load = isAtomic ? `atomicLoad(&${path})` : path;
    statements.push(
      `copies[${scalars.length}] = f32(${load});`,
      isAtomic ? `atomicAdd(&${path}, 1);` : `${path} += 1;`,
    );
    const sign = scalar === "u32" ? 1 : -1;
    scalars.push(sign * (scalars.length + 2) + (scalar.startsWith("f") ? 0.5 : 0));
    return scalars.at(-1);
  });
  const { module, codecs } = loadModule(`${hasF16 ? "enable f16;" : ""}
    ${structs.join("\n")}
    @group(0) @binding(0) var<storage, read_write> data: ${root.text};
    @group(0) @binding(1) var<storage, read_write> copies: array<f32>;
    @compute @workgroup_size(1) fn main() { ${statements.join("\n")} }`);
  const pipeline = declareComputePipeline(runtime, module);
  await runtime.prewarm();

  const remaining = scalars.values();
  const incremented = root.createValue("data", () => remaining.next().value + 1);
  for (const codec of [codecs.data, createCodecs(JSON.parse(JSON.stringify(module))).data]) {
    const data = createBuffer(device, codec, { length: 2 });
    const copies = createBuffer(device, codecs.copies, { length: scalars.length });
    data.write(value);
    submitDispatch(device, pipeline, [pipeline.createBindGroup(0, { data, copies })]);
    expect([...new Float32Array(await readBytes(device, copies.buffer))]).toEqual(scalars);
    expect(await readBuffer(data)).toEqual(incremented);
  }
});

const { module, codecs: generatedCodecs } = loadModule(`enable f16;
  struct Pose { @size(32) id: u32, basis: mat3x3f, weights: array<f32, 2> }
  struct Compact { gain: f16, tint: vec3h, id: u32, axes: mat2x3h, pair: array<vec2h, 1> }
  struct List { count: u32, items: array<vec2f> }
  @group(0) @binding(0) var<storage> values: array<i32>;
  @group(0) @binding(1) var<storage> halves: array<f16>;`);

describe.each([
  ["generated", generatedCodecs],
  ["interpreted", createCodecs(module)],
])("a %s codec", (_, codecs) => {
  const basis = [1, 2, 3, 4, 5, 6, 7, 8, 9];
  const pose = { id: 7, basis, weights: [0.5, 0.25] };

  test("takes a class instance, and a matrix with padded columns", () => {
    class Pose {
      basis = Float32Array.of(1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0);
      weights = Float32Array.of(0.5, 0.25);
      unrelated = "text";
      get id() {
        return 7;
      }
    }
    const bytes = new ArrayBuffer(16 + 96);
    expect(writeData(codecs.Pose, createBufferViews(bytes), 16, new Pose())).toBe(16 + 96);
    expect([...new Float32Array(bytes, 16 + 32, 7)]).toEqual([1, 2, 3, 0, 4, 5, 6]);
    expect(readData(codecs.Pose, new Uint8Array(bytes, 16))).toEqual(pose);
  });

  test("writes and reads f16", () => {
    const value = { gain: 0.5, tint: [1, 2, 3], id: 0, axes: [4, 5, 6, 7, 8, 9], pair: [[-1, -2]] };
    const bytes = new ArrayBuffer(codecs.Compact.size);
    writeData(codecs.Compact, createBufferViews(bytes), 0, value);
    // One row per 8 bytes, which is the alignment of a `vec3h`.
    const expectedRows = [
      [0.5, 0, 0, 0],
      [1, 2, 3, 0],
      [0, 0, 0, 0],
      [4, 5, 6, 0],
      [7, 8, 9, 0],
      [-1, -2, 0, 0],
    ];
    expect([...new Float16Array(bytes)]).toEqual(expectedRows.flat());
    expect(readData(codecs.Compact, bytes)).toEqual(value);
  });

  test("writes only the given elements", async () => {
    const values = createBuffer(device, codecs.values, { length: 4 });
    device.queue.writeBuffer(values.buffer, 0, Int32Array.of(1, 2, 3, 4));
    values.write([-8, -9], 1);
    expect(await readBuffer(values)).toEqual([1, -8, -9, 4]);
    const halves = createBuffer(device, codecs.halves, { length: 3 });
    halves.write([1, 2, 3]);
    halves.write([0.5], 1);
    expect(await readBuffer(halves)).toEqual([1, 0.5, 3]);
  });

  test("rejects what does not fit", () => {
    const values = createBuffer(device, codecs.values, { length: 4 });
    const list = createBuffer(device, codecs.List, { length: 4 });
    const views = createBufferViews(new ArrayBuffer(128));
    expect(() => values.write([1, 2], 3)).toThrow("has length 4, got 2 elements at firstIndex 3");
    expect(() => values.write([1], -1)).toThrow(RangeError);
    expect(() => list.write({ count: 1, items: [] }, 1)).toThrow("Only an array takes");
    expect(() => createBuffer(device, codecs.values)).toThrow("length must be a positive integer");
    expect(() => createBuffer(device, codecs.Pose, { length: 2 })).toThrow("omitted otherwise");
    expect(() => writeData(codecs.Pose, views, 48, pose)).toThrow("within 128 bytes");
    expect(() => writeData(codecs.Pose, views, 2, pose)).toThrow("a multiple of 4");
    expect(() => writeData(codecs.Pose, views, 0, { ...pose, weights: [1, 2, 3] })).toThrow(
      "Pose.weights takes an array of at most 2 elements",
    );
  });
});
