/**
 * Generates the type file of a plain WGSL module. Names are literal types. Sizes and counts are
 * `number`, because the imports of one file share its types, whatever their constants.
 */

import { decodeValueLayout } from "../../format/decode-fields.ts";
import type { StoredValueLayout } from "../../format/module.ts";
import type { ValueLayout } from "../../format/value-layout.ts";
import type {
  BindingInfo,
  EntryPointInfo,
  OverrideInfo,
  StructInfo,
  WgslModuleRecord,
} from "../../format/wgsl-module.ts";
import { formatCodecsType } from "./codecs.ts";

type MemberTypes = Readonly<Record<string, string | undefined>>;

export function declareWgslModule(record: WgslModuleRecord): string {
  const groups = record.layouts.map((layout) =>
    layout ? "{ readonly entries: GPUBindGroupLayoutEntry[] }" : "null",
  );
  const exports = Object.entries({
    name: "string",
    code: "string",
    entryPoints: formatTable(record.entryPoints, formatEntryPoint),
    overrides: formatTable(record.overrides, formatOverride),
    bindings: formatTable(record.bindings, formatBinding),
    layouts: formatTuple(groups),
    structs: formatTable(record.structs, formatStruct),
    features: "GPUFeatureName[]",
    languageFeatures: "readonly string[]",
  });
  return [
    ...exports.map(([name, type]) => `export declare const ${name}: ${type};`),
    `export declare const codecs: ${formatCodecsType(record)};`,
    "",
    "declare const wgslModule: {",
    ...exports.map(([name]) => `  readonly ${name}: typeof ${name};`),
    "};",
    "export default wgslModule;",
    "",
  ].join("\n");
}

/** Names are quoted, because not every WGSL identifier is a valid TypeScript identifier. */
function formatTable<Info>(
  table: Readonly<Record<string, Info>>,
  formatInfo: (info: Info) => string,
): string {
  const lines = Object.entries(table).map(
    ([name, info]) => `  readonly ${formatLiteral(name)}: ${formatInfo(info)};\n`,
  );
  return lines.length > 0 ? `{\n${lines.join("")}}` : "Record<never, never>";
}

function formatEntryPoint(entryPoint: EntryPointInfo): string {
  const { stage, bindings } = entryPoint;
  const common = {
    stage: formatLiteral(stage),
    bindings: formatTuple(bindings.map(formatLiteral)),
  };
  if (stage === "fragment") return formatObject(common);
  if (stage === "vertex") {
    const inputs = entryPoint.inputs.map(({ name, format }) =>
      formatObject({
        name: formatLiteral(name),
        shaderLocation: "number",
        format: formatLiteral(format),
      }),
    );
    return formatObject({ ...common, inputs: formatTuple(inputs) });
  }
  const { workgroupSize, workgroupOverrides } = entryPoint;
  return formatObject({
    ...common,
    workgroupSize: formatTuple(workgroupSize.map((size) => (size === null ? "null" : "number"))),
    workgroupOverrides: workgroupOverrides && formatTuple(workgroupOverrides.map(formatLiteral)),
  });
}

function formatOverride({ type, key, isRequired, default: defaultValue }: OverrideInfo): string {
  return formatObject({
    type: formatLiteral(type),
    key: formatLiteral(key),
    isRequired: String(isRequired),
    default: defaultValue === undefined ? undefined : typeof defaultValue,
  });
}

function formatBinding({ group, entry, layout }: BindingInfo): string {
  const { binding: _, visibility: __, ...resource } = entry;
  const [resourceKey] = Object.keys(resource);
  return formatObject({
    group: String(group),
    entry: `GPUBindGroupLayoutEntry & { readonly ${resourceKey}: object }`,
    layout: formatStoredLayout(layout),
  });
}

function formatStruct({ offsets, layout }: StructInfo): string {
  const offsetTypes = Object.keys(offsets).map((name) => [formatLiteral(name), "number"]);
  return formatObject({
    size: "number",
    alignment: "number",
    offsets: formatObject(Object.fromEntries(offsetTypes)),
    layout: formatStoredLayout(layout),
  });
}

function formatStoredLayout(stored: StoredValueLayout | undefined): string | undefined {
  return stored && formatLayout(decodeValueLayout(stored));
}

function formatLayout(layout: ValueLayout): string {
  switch (layout.kind) {
    case "numeric":
      return formatTuple([formatLiteral(layout.scalar), `${layout.rows}`, `${layout.columns}`]);
    case "array": {
      const count = layout.count === undefined ? [] : ["number"];
      return formatTuple(['"array"', formatLayout(layout.element), "number", ...count]);
    }
    case "struct": {
      const members = layout.members.map((member) =>
        formatTuple([formatLiteral(member.name), "number", formatLayout(member.layout)]),
      );
      return formatTuple(['"struct"', formatTuple(members)]);
    }
  }
}

function formatObject(members: MemberTypes): string {
  const lines = Object.entries(members).flatMap(([key, type]) =>
    type === undefined ? [] : `readonly ${key}: ${type}`,
  );
  return `{ ${lines.join("; ")} }`;
}

function formatTuple(types: readonly string[]): string {
  return `readonly [${types.join(", ")}]`;
}

function formatLiteral(text: string | null): string {
  return JSON.stringify(text);
}
