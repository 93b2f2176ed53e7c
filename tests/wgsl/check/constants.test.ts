import { describe, expect, test } from "vitest";
import { BUILTIN_FUNCTIONS } from "../../../compiler/wgsl/builtins/functions.ts";
import { BINARY_OPERATORS } from "../../../compiler/wgsl/builtins/operators.ts";
import { decodeF16, encodeF16 } from "../../../compiler/wgsl/constants/floats.ts";
import { createKernelRegistry, getKernel } from "../../../compiler/wgsl/constants/kernels.ts";
import {
  F32,
  getScalarType,
  getVectorType,
  I32,
  isFloat,
  U32,
} from "../../../compiler/wgsl/types.ts";
import { getTintError } from "../../support/oracles.ts";
import { checkSource, repeatText } from "./support.ts";

const createModuleSource = (expression) =>
  `enable f16; struct S { a: f32, b: vec2i } const c = ${expression};`;

function evaluateExpression(expression) {
  const { messages, declarations } = checkSource(createModuleSource(expression));
  return { messages, ...declarations.get("c").initializer };
}

test.each([
  ["7 / 2", 3n],
  ["-7 % 2", -1n],
  ["1 << 62", 2n ** 62n],
  ["7 / 2.0", 3.5],
  ["0.1f", Math.fround(0.1)],
  ["16777216f + 1", 16777216],
  ["2049h", 2048],
  ["2147483647i + 1", -2147483648],
  ["0u - 1", 4294967295],
  ["i32(-1.9)", -1],
  ["i32(3e9f)", 2147483520],
  ["u32(-1i)", 4294967295],
  ["round(vec4(0.5, 1.5, 2.5, -2.5))", [0, 2, 2, -2]],
  ["vec4(vec2(1, 2), 3, 4).wzx", [4n, 3n, 1n]],
  ["mat2x2(1, 2, 3, 4) * vec2(1, 10)", [31, 42]],
  ["vec2(1, 10) * mat2x2(1, 2, 3, 4)", [21, 43]],
  ["frexp(12.0)", [0.75, 4n]],
  ["modf(-1.25f)", [-0.25, -1]],
  ["pack4x8unorm(vec4(1, 0, 0.5, 2))", 0xff8000ff],
  ["bitcast<u32>(1f)", 0x3f800000],
  ["array<S, 9>()[8].b", [0, 0]],
  ["S(1, vec2(2)).b[1]", 2],
  ["false && (1 / 0 == 1)", false],
])("%s is %s", (expression, expected) => {
  const { messages, value } = evaluateExpression(expression);
  expect({ messages, value }).toEqual({ messages: [], value: expected });
});

test("every f16 bit pattern except NaN round-trips", () => {
  const patterns = Array.from({ length: 2 ** 16 }, (_, bits) => bits);
  const mismatches = patterns.filter((bits) => encodeF16(decodeF16(bits)) !== bits);
  expect(mismatches.filter((bits) => !Number.isNaN(decodeF16(bits)))).toEqual([]);
});

test("kernels return the GPU's result for out-of-domain arguments", () => {
  const runKernel = (name, type, ...args) =>
    getKernel(createKernelRegistry(), name, Array(args.length).fill(type), type)(...args);
  expect(runKernel("/", I32, 7, 0)).toBe(7);
  expect(runKernel("%", U32, 7, 0)).toBe(0);
  expect(runKernel("<<", U32, 1, 33)).toBe(2);
  expect(runKernel("/", getVectorType(2, F32), [1, -1], [0, 0])).toEqual([Infinity, -Infinity]);
  expect(runKernel("clamp", F32, 0.5, 1, 0)).toBe(0);
});

describe("constant evaluation matches Tint", () => {
  const SAMPLES = [
    ["0.75", "-2.5", "0.25", "3.0", "1e200"],
    ["0.75f", "-2.5f", "0.25f", "3f", "3e38f"],
    ["0.75h", "-2.5h", "0.25h", "3h", "60000h"],
    ["5", "-3", "0", "17", "4000000000"],
    ["5i", "-3i", "0i", "17i", "2147483647i"],
    ["5u", "3u", "0u", "17u", "0xfedc3210u"],
    ["true", "false"],
  ];
  const SHAPES = [
    ["", 1],
    ["vec2", 2],
    ["vec3", 3],
    ["vec4", 4],
    ["mat3x3", 9],
  ];

  /** Returns lists of one to four arguments of one shape, some with trailing scalars. */
  function createArgumentLists(samples, [shape, size], sampleOffset) {
    const getSample = (i) => samples[(sampleOffset + i) % samples.length];
    const [a, b, c] = [0, 1, 2].map(
      (n) => `${shape}(${repeatText(size, (i) => getSample(n + i * i), ",")})`,
    );
    const tails = [[], [getSample(2)], ["true"], ["3u", "9u"]];
    return [
      [a, b, c],
      ...tails.flatMap((tail) => [
        [a, ...tail],
        [a, b, ...tail],
      ]),
    ];
  }

  /** Each group contains argument lists with the same types and different values. */
  const argumentGroups = SAMPLES.flatMap((samples) =>
    SHAPES.flatMap((shape) => {
      const rotations = samples.map((_, sampleOffset) =>
        createArgumentLists(samples, shape, sampleOffset),
      );
      return rotations[0].map((_, index) => rotations.map((lists) => lists[index]));
    }),
  );

  function formatAssertions(path, value, type) {
    if (type.kind === "struct") {
      return repeatText(2, (i) =>
        formatAssertions(`${path}.${type.members[i].name}`, value[i], type.members[i].type),
      );
    }
    if (Array.isArray(value))
      return repeatText(value.length, (i) => formatAssertions(`${path}[${i}]`, value[i], type));
    if (!isFloat(getScalarType(type))) return `const_assert ${path} == ${value};`;
    const tolerance =
      (getScalarType(type).name === "f16" ? 4e-3 : 1e-5) * Math.max(Math.abs(value), 1);
    return `const_assert abs(${path} - (${value.toExponential()})) <= ${tolerance.toExponential()};`;
  }

  async function compareWithTint(lists, formatExpression) {
    const results = lists
      .filter(
        ([args]) =>
          !evaluateExpression(formatExpression(args)).messages.some((text) =>
            /cannot|takes/.test(text),
          ),
      )
      .flatMap((group) => group.map(formatExpression))
      .map((expression) => ({ expression, ...evaluateExpression(expression) }));
    expect(results.some(({ messages }) => messages.length === 0)).toBe(true);
    for (const { expression, messages, value, type } of results) {
      const assertions = messages.length === 0 ? formatAssertions("c", value, type) : "";
      const error = await getTintError(createModuleSource(expression) + assertions);
      expect(error === undefined, `${expression}: ${error ?? messages}`).toBe(
        messages.length === 0,
      );
    }
  }

  const names = [...BUILTIN_FUNCTIONS.values()]
    .filter(({ constant }) => constant)
    .map(({ name }) => name);

  const binaryGroups = argumentGroups.filter(([args]) => args.length === 2);

  test.each(names)("%s", (name) =>
    compareWithTint(argumentGroups, (args) => `${name}(${args.join(", ")})`),
  );

  test.each(Object.keys(BINARY_OPERATORS))("%s", (operator) =>
    compareWithTint(binaryGroups, ([a, b]) => `${a} ${operator} (${b})`),
  );
});
