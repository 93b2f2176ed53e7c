/** Compares reflected layouts with `wgsl_reflect`'s, on generated modules. */

import { expect, test } from "vitest";
import { WgslReflect } from "wgsl_reflect/wgsl_reflect.module.js";
import { Random } from "../../bench/support/random.ts";
import { compileModule } from "../../compiler/index.ts";
import { decodeValueLayout } from "../../format/decode-fields.ts";

const MODULE_COUNT = 200;
const WIDTHS = [2, 3, 4];

/** Nests at most two arrays, because `wgsl_reflect` cannot parse three. */
function generateType(random: Random, structCount: number, depth = 0): string {
  const pickWidth = () => random.pickItem(WIDTHS);
  const pickScalar = () => random.pickItem(["f32", "f16", "i32", "u32"]);
  const generators = [
    pickScalar,
    () => `vec${pickWidth()}<${pickScalar()}>`,
    () => `mat${pickWidth()}x${pickWidth()}<${random.pickItem(["f32", "f16"])}>`,
    () => `atomic<${random.pickItem(["i32", "u32"])}>`,
    structCount > 0 && (() => `S${random.nextInteger(0, structCount - 1)}`),
    depth < 2 &&
      (() => `array<${generateType(random, structCount, depth + 1)}, ${random.nextInteger(1, 4)}>`),
  ];
  return random.pickItem(generators.filter(Boolean))();
}

function generateMember(random: Random, index: number, structCount: number): string {
  const alignment = random.nextBoolean(0.1) ? "@align(32) " : "";
  return random.nextBoolean(0.1)
    ? `${alignment}@size(${4 * random.nextInteger(3, 9)}) m${index}: vec3f`
    : `${alignment}m${index}: ${generateType(random, structCount)}`;
}

/** Each struct can contain the earlier ones. The last one ends with a runtime-sized array. */
function generateModule(random: Random): string {
  const structCount = random.nextInteger(1, 4);
  const declarations = Array.from({ length: structCount }, (_, index) => {
    const members = Array.from({ length: random.nextInteger(1, 5) }, (_, memberIndex) =>
      generateMember(random, memberIndex, index),
    );
    if (index === structCount - 1) members.push(`tail: array<${generateType(random, index, 1)}>`);
    return `struct S${index} { ${members.join(", ")} }
      @group(${random.nextInteger(0, 3)}) @binding(${index}) var<storage, read_write> b${index}: S${index};`;
  });
  return `enable f16;\n${declarations.join("\n")}`;
}

/** Lists each offset, stride and count in a layout, in order. */
function flattenLayout(layout): unknown[] {
  if (layout.kind === "array")
    return [layout.stride, layout.count ?? 0, ...flattenLayout(layout.element)];
  return (layout.members ?? []).flatMap((member) => [
    member.name,
    member.offset,
    ...flattenLayout(member.layout),
  ]);
}

function flattenReferenceType(type): unknown[] {
  if (type.isArray) return [type.stride, type.count, ...flattenReferenceType(type.format)];
  return (type.members ?? []).flatMap((member) => [
    member.name,
    member.offset,
    ...flattenReferenceType(member.type),
  ]);
}

test("offsets, strides, sizes and binding points agree with wgsl_reflect", () => {
  const random = new Random(1);
  for (let index = 0; index < MODULE_COUNT; index++) {
    const source = generateModule(random);
    const { module, diagnostics } = compileModule(source);
    expect(diagnostics, source).toEqual([]);
    const { storage } = new WgslReflect(source);
    expect(storage.map(({ name }) => name)).toEqual(Object.keys(module.bindings));
    for (const { name, group, binding, type } of storage) {
      const { entry, layout, ...rest } = module.bindings[name];
      const struct = module.structs[type.name];
      expect([rest.group, entry.binding, struct.alignment], source).toEqual([
        group,
        binding,
        type.align,
      ]);
      expect(flattenLayout(decodeValueLayout(layout)), source).toEqual(flattenReferenceType(type));
      // The reference counts a runtime-sized array as no elements, and WebGPU as one.
      const tail = type.members.find((member) => member.name === "tail");
      const size = tail
        ? Math.ceil((tail.offset + tail.type.stride) / type.align) * type.align
        : type.size;
      expect([struct.size, entry.buffer.minBindingSize], source).toEqual([size, size]);
    }
  }
});
