/**
 * Prints reads of `params`, `instance` and `globals`. Each field is loaded directly from its
 * offset, and an indexed array loads one element, so a shader loads only the values that it uses.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { getGlobalAddressIndex } from "../../format/param-block.ts";
import { getParamLayout, type ParamArrayLayout } from "../../format/param-types.ts";
import { type NumericLayout, SCALAR_BYTES } from "../../format/value-layout.ts";
import type { ParamInfo, ShaderHeader } from "../header/header.ts";
import { generateDeclaration, getPreludeDeclaration } from "../prelude/prelude.ts";
import type { Declaration, Identifier, MemberAccess } from "../wgsl/ast.ts";
import type { ExternalPrinter } from "../wgsl/print/printer.ts";
import { formatType, type StructType } from "../wgsl/types.ts";
import { formatWgslType, getExternalFields } from "./externals.ts";

/** Marks the prelude's `name` as used, and returns it. */
type UsePreludeName = (name: string) => string;

/** Returns the 16 bytes at the vector index `index`, as a `vec4f` if `isFloat`, else a `vec4u`. */
type VectorLoader = (index: string, isFloat: boolean) => string;

const VECTOR_BYTES = 16;
const COMPONENT_NAMES = "xyzw";

export function createExternalPrinter(header: ShaderHeader): ExternalPrinter {
  const generatedFunctions = new Map<string, Declaration>();

  return (expression, { useDeclaration, printIndex }) => {
    const usePreludeName: UsePreludeName = (name) => useDeclaration(getPreludeDeclaration(name));
    const useFunction = (code: string): string =>
      useDeclaration(
        getOrInsertComputed(generatedFunctions, code, () => generateDeclaration(code)),
      );
    const access = expression.kind === "index" ? (expression.base as MemberAccess) : expression;
    const { name: owner, type } = (access.kind === "member" ? access.base : access) as Identifier;

    const printField = (fieldName: string): string => {
      // An imported file's struct has only its own fields, so they are matched by name.
      const field = getExternalFields(owner, header).find(
        ({ name }) => name === fieldName,
      ) as ParamInfo;
      const layout = getParamLayout(field.type);
      if (owner === "instance") return printInstanceLoad(field, usePreludeName);
      const createLoader = (use: UsePreludeName): VectorLoader =>
        owner === "globals" ? createGlobalLoader(field, header, use) : createParamLoader(use);
      if (layout.kind !== "array")
        return printLoad(layout, field.offset, createLoader(usePreludeName));

      // A generated function is checked and printed like user code, which records its uses.
      const loadVector = createLoader((name) => name);
      if (expression.kind !== "index")
        return `${useFunction(generateArrayCopy(layout, field.offset, loadVector))}()`;
      const { index } = expression;
      if (index.value !== undefined) {
        const offset = field.offset + Number(index.value) * layout.stride;
        return printLoad(layout.element, offset, createLoader(usePreludeName));
      }
      const code = generateElementLoad(layout, field.offset, formatType(index.type), loadVector);
      return `${useFunction(code)}(${printIndex(index)})`;
    };

    if (access.kind === "member") return printField(access.member.text);
    const { declaration, members } = type as StructType;
    const constructorName = useDeclaration(declaration as Declaration);
    return `${constructorName}(${members.map(({ name }) => printField(name)).join()})`;
  };
}

function createParamLoader(use: UsePreludeName): VectorLoader {
  return (index, isFloat) => `${use(isFloat ? "pl_param" : "pl_words")}(${index})`;
}

/** The material's param block has the global's address, so the WGSL is independent of load order. */
function createGlobalLoader(
  field: ParamInfo,
  header: ShaderHeader,
  use: UsePreludeName,
): VectorLoader {
  const wordIndex = getGlobalAddressIndex(header) + header.globals.indexOf(field);
  return (index, isFloat) => {
    const address = `${use("pl_words")}(${wordIndex >> 2}).${COMPONENT_NAMES[wordIndex % 4]}`;
    return `${use(isFloat ? "pl_global" : "pl_global_words")}(${address},${index})`;
  };
}

/** Alignment keeps each vector, and each column of a matrix, within one 16-byte vector. */
function printLoad(layout: NumericLayout, offset: number, loadVector: VectorLoader): string {
  const swizzle = printSwizzle((offset % VECTOR_BYTES) / SCALAR_BYTES, layout.rows);
  return printColumns(
    layout,
    (column, isFloat) => loadVector(`${(offset >> 4) + column}`, isFloat) + swizzle,
  );
}

function printColumns(
  layout: NumericLayout,
  printColumn: (column: number, isFloat: boolean) => string,
): string {
  const { scalar, columns } = layout;
  const code = Array.from({ length: columns }, (_, column) =>
    printColumn(column, scalar === "f32"),
  ).join();
  const needsConstructor = columns > 1 || scalar === "i32" || scalar === "bool";
  return needsConstructor ? `${formatWgslType(layout)}(${code})` : code;
}

function printSwizzle(first: number, count: number): string {
  return count === 4 ? "" : `.${COMPONENT_NAMES.slice(first, first + count)}`;
}

/** Instance params are packed without padding, so a vector can span two `vec4f`s. */
function printInstanceLoad({ offset, size }: ParamInfo, use: UsePreludeName): string {
  const printPart = (first: number, count: number): string => {
    const vector = first < 4 ? use("pl_floats") : `${use("pl_more_floats")}(${(first >> 2) - 1})`;
    return vector + printSwizzle(first % 4, count);
  };
  const [first, count] = [offset / SCALAR_BYTES, size / SCALAR_BYTES];
  const headCount = Math.min(count, 4 - (first % 4));
  if (headCount === count) return printPart(first, count);
  return `vec${count}f(${printPart(first, headCount)},${printPart(first + headCount, count - headCount)})`;
}

/** Returns the load of the element at `index`, a `u32` expression that is within the array. */
function printElementLoad(
  { element, stride }: ParamArrayLayout,
  offset: number,
  index: string,
  loadVector: VectorLoader,
): string {
  if (stride >= VECTOR_BYTES) {
    return printColumns(element, (column, isFloat) => {
      const vectorIndex = `${index} * ${stride / VECTOR_BYTES} + ${offset / VECTOR_BYTES + column}`;
      return loadVector(vectorIndex, isFloat) + printSwizzle(0, element.rows);
    });
  }
  const word = `(${index} * ${stride / SCALAR_BYTES} + ${offset / SCALAR_BYTES})`;
  return printColumns(element, (_, isFloat) => {
    const vector = loadVector(`${word} >> 2`, isFloat);
    if (element.rows === 1) return `${vector}[${word} & 3]`;
    return `select(${vector}.xy, ${vector}.zw, (${word} & 2) > 0)`;
  });
}

/** The index is clamped, because the memory around the array holds other values. */
function generateElementLoad(
  layout: ParamArrayLayout,
  offset: number,
  indexType: string,
  loadVector: VectorLoader,
): string {
  return `fn load(index: ${indexType}) -> ${formatWgslType(layout.element)} {
    let clamped = u32(clamp(index, 0, ${layout.count - 1}));
    return ${printElementLoad(layout, offset, "clamped", loadVector)};
  }`;
}

function generateArrayCopy(
  layout: ParamArrayLayout,
  offset: number,
  loadVector: VectorLoader,
): string {
  const type = formatWgslType(layout);
  return `fn copy() -> ${type} {
    var elements: ${type};
    for (var index = 0u; index < ${layout.count}; index++) {
      elements[index] = ${printElementLoad(layout, offset, "index", loadVector)};
    }
    return elements;
  }`;
}
