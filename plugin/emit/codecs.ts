/**
 * Generates the codecs of a plain WGSL module. A writer is straight-line stores to typed arrays, with
 * a loop for each array. That is several times as fast as interpreting a layout, and unlike code
 * that is generated in the browser, it runs under any content security policy.
 */

import { listCodecInfos } from "../../format/codec.ts";
import { decodeValueLayout } from "../../format/decode-fields.ts";
import {
  type ArrayLayout,
  getComponentOffset,
  getScalarBytes,
  type NumericLayout,
  type ValueLayout,
} from "../../format/value-layout.ts";
import type { WgslModuleRecord } from "../../format/wgsl-module.ts";
import { emitJson, JsExpression, toLiteral } from "./literal.ts";

/** The member of `BufferViews` for each scalar type, and the expression that gets it. */
const SCALAR_VIEWS = {
  f32: ["floats", "views.floats"],
  f16: ["halves", "views.halves ??= new Float16Array(views.floats.buffer)"],
  i32: ["words", "views.words"],
  u32: ["words", "views.words"],
  bool: ["words", "views.words"],
} as const;

/** A byte offset: the value of the variable `base`, plus `offset`. */
interface Address {
  readonly base: string;
  readonly offset: number;
  /** The variable that holds `base` as an element index, by scalar size in bytes. */
  readonly indexVariables: Map<number, string>;
}

/** Returns an object literal with a codec for each struct and buffer binding. It has no side effect. */
export function emitCodecs(record: Pick<WgslModuleRecord, "structs" | "bindings">): string {
  const codecs = listCodecInfos(record).map((info) => {
    const write = new JsExpression(emitWriter(info.name, decodeValueLayout(info.layout)));
    return [info.name, { ...info, layout: new JsExpression(emitJson(info.layout)), write }];
  });
  return toLiteral(Object.fromEntries(codecs));
}

function createAddress(base: string): Address {
  return { base, offset: 0, indexVariables: new Map() };
}

function emitWriter(rootName: string, rootLayout: ValueLayout): string {
  const viewDeclarations = new Set<string>();
  const statements: string[] = [];
  let variableCount = 0;

  const declareVariable = (expression: string): string => {
    const name = `v${variableCount++}`;
    statements.push(`const ${name} = ${expression};`);
    return name;
  };

  function emitNumeric(layout: NumericLayout, value: string, address: Address): void {
    const { base, offset, indexVariables } = address;
    const { rows, columns } = layout;
    const [view, getView] = SCALAR_VIEWS[layout.scalar];
    viewDeclarations.add(`const ${view} = ${getView};`);
    const scalarBytes = getScalarBytes(layout);
    const baseIndex = indexVariables.getOrInsertComputed(scalarBytes, () =>
      declareVariable(`${base} >>> ${Math.log2(scalarBytes)}`),
    );
    const emitStore = (byteOffset: number, component: string): void => {
      statements.push(`${view}[${baseIndex} + ${byteOffset / scalarBytes}] = ${component};`);
    };
    if (rows === 1) {
      emitStore(offset, value);
      return;
    }
    const components = declareVariable(value);
    // Math libraries differ in whether they pad a column of three rows to four.
    const columnLength =
      rows === 3 && columns > 1 && declareVariable(`${components}.length > ${3 * columns} ? 4 : 3`);
    for (let column = 0; column < columns; column++) {
      for (let row = 0; row < rows; row++) {
        const index =
          columnLength && column ? `${columnLength} * ${column} + ${row}` : column * rows + row;
        emitStore(
          offset + getComponentOffset(layout, column * rows + row),
          `${components}[${index}]`,
        );
      }
    }
  }

  function emitArray(layout: ArrayLayout, value: string, address: Address, path: string): void {
    const { element, stride, count } = layout;
    const elements = declareVariable(value);
    const length = declareVariable(`${elements}.length`);
    if (count) {
      const message = toLiteral(`${path} takes an array of at most ${count} elements`);
      statements.push(`if (${length} > ${count}) throw new TypeError(${message});`);
    }
    const [index, base] = [`v${variableCount++}`, `v${variableCount++}`];
    statements.push(
      `for (let ${index} = 0, ${base} = ${address.base} + ${address.offset}; ` +
        `${index} < ${length}; ${index}++, ${base} += ${stride}) {`,
    );
    emitValue(element, `${elements}[${index}]`, createAddress(base), `${path}[]`);
    statements.push("}");
  }

  function emitValue(layout: ValueLayout, value: string, address: Address, path: string): void {
    if (layout.kind === "numeric") emitNumeric(layout, value, address);
    else if (layout.kind === "array") emitArray(layout, value, address, path);
    else {
      const members = declareVariable(value);
      for (const { name, offset, layout: memberLayout } of layout.members) {
        const memberAddress = { ...address, offset: address.offset + offset };
        emitValue(memberLayout, `${members}[${toLiteral(name)}]`, memberAddress, `${path}.${name}`);
      }
    }
  }

  emitValue(rootLayout, "value", createAddress("offset"), rootName);
  return `(views, offset, value) => { ${[...viewDeclarations, ...statements].join(" ")} }`;
}
