/** Generates a type file's text: a source's default export, typed from the shader's header. */

import { decodeDeclarations, decodeGlobals } from "../../format/decode.ts";
import { formatHeaderValue } from "../../format/param-text.ts";
import type { Param, ParamValue } from "../../format/param-types.ts";
import type { TextureSlot } from "../../format/record.ts";
import { applySurfaceBase, getBaseValueName } from "../../format/surface-base.ts";
import type { SlotShape } from "../../format/texture-formats.ts";
import {
  collectBuilds,
  getModuleRecord,
  getShaderBuild,
  getSurfaceBaseBuild,
  listPassBuilds,
  type SceneBuild,
  type ShaderBuild,
  type ShaderOutput,
  type SourceBuild,
} from "../build.ts";
import { declareBindings } from "./resources.ts";
import { formatParamType } from "./value-types.ts";
import { declareWgslModule } from "./wgsl-module.ts";

interface Member {
  readonly name: string;
  readonly type: string;
  /** The JSDoc text for the type, range and default that the header declares. */
  readonly details: string;
}

/** Returns `undefined` if the shader has an error. A material's values do not affect its type. */
export function generateDeclarations(build: SourceBuild): string | undefined {
  const exports = declareExports(build);
  return exports && exports + declareGlobals(build);
}

/** Adds the globals of each shader that `build` uses to the argument type of `setGlobals()`. */
function declareGlobals(build: SourceBuild): string {
  const linesByName = new Map<string, string[]>();
  for (const { kind, output } of collectBuilds([build])) {
    if (kind !== "shader" || !output) continue;
    for (const member of decodeGlobals(output.record).map(toParamMember))
      linesByName.set(member.name, formatMembers([member], output.comments, "    "));
  }
  if (linesByName.size === 0) return "";
  const members = [...linesByName.values()].flat().join("\n");
  return `\ndeclare module "shaderkiln/runtime" {\n  interface Globals {\n${members}\n  }\n}\n`;
}

function declareExports(build: SourceBuild): string | undefined {
  if (build.kind === "module") return build.output && declareWgslModule(build.output);
  if (build.kind === "scene") return declareScene(build);
  if (build.kind === "lighting") return declareDefaultExport([], "lighting", "Feature");
  const module = getModuleRecord(build);
  if (module) {
    const type = `${module.kind === "pass" ? "Pass" : "Program"}Source<Bindings>`;
    return declareDefaultExport(
      [declareBindings(module.resources)],
      "source",
      type,
      undefined,
      "scene",
    );
  }
  const shader = getShaderBuild(build);
  if (!shader?.output) return undefined;

  const { record, comments } = shader.output;
  const params = declareParams(
    "Params",
    addBaseMembers(shader.output, getSurfaceBaseBuild(build)?.output),
  );
  if (record.kind === "post") {
    return declareDefaultExport([params], "family", "EffectFamily<Params>", comments.file);
  }
  const types = [params, declareInstanceParams(build)];
  const [name, type] = build.kind === "shader" ? ["family", "Family"] : ["material", "Material"];
  return declareDefaultExport(types, name, `${type}<Params, Floats>`, comments.file);
}

function addBaseMembers(shader: ShaderOutput, base: ShaderOutput | undefined): ShaderOutput {
  if (!base) return shader;
  const { record, comments } = shader;
  const baseComments = base.comments.members.map(
    ([key, comment]) => [getBaseValueName(record, key), comment] as const,
  );
  return {
    ...shader,
    record: applySurfaceBase(record, base.record),
    comments: { ...comments, members: [...comments.members, ...baseComments] },
  };
}

/** A mesh sets the `instance` params of every pass. If two share a name, the first describes it. */
function declareInstanceParams(build: SourceBuild): string {
  const shaders = listPassBuilds(build).flatMap((pass) => getShaderBuild(pass)?.output ?? []);
  const params = shaders
    .flatMap(({ record }) => decodeDeclarations(record).instances)
    .filter(({ name }, index, all) => all.findIndex((param) => param.name === name) === index);
  const members = shaders.toReversed().flatMap(({ comments }) => comments.members);
  return declareMembers("Floats", params.map(toParamMember), { file: undefined, members });
}

/** Each screen effect's type comes from the header of its shader. */
function declareScene({ output, uses }: SceneBuild): string {
  const types = (output?.screenEffects ?? []).map(({ shader }, index) => {
    const used = uses.find(({ name }) => name === shader) as ShaderBuild;
    return declareParams(`Effect${index}`, used.output as ShaderOutput);
  });
  const effects = types.map((_, index) => `shaderkiln.ScreenEffect<Effect${index}>`).join(", ");
  const list = output ? `[${effects}]` : "shaderkiln.ScreenEffect[]";
  return declareDefaultExport(
    types,
    "scene",
    `DisposableScene & { readonly screenEffects: readonly ${list} }`,
  );
}

function declareParams(typeName: string, { record, comments }: ShaderOutput): string {
  const { params, textures } = decodeDeclarations(record);
  return declareMembers(
    typeName,
    [...params.map(toParamMember), ...textures.map(toTextureMember)],
    comments,
  );
}

function declareDefaultExport(
  types: string[],
  name: string,
  type: string,
  comment?: string,
  entry = "runtime",
): string {
  const imported = `import type * as shaderkiln from "shaderkiln/${entry}";`;
  const value = [...formatJsDoc([comment], ""), `declare const ${name}: shaderkiln.${type};`];
  return `${[imported, ...types, [...value, `export default ${name};`].join("\n")].join("\n\n")}\n`;
}

function declareMembers(
  typeName: string,
  members: readonly Member[],
  comments: ShaderOutput["comments"],
): string {
  // `{}` would accept any key.
  if (members.length === 0) return `export type ${typeName} = Record<string, never>;`;
  return [`export type ${typeName} = {`, ...formatMembers(members, comments, "  "), "};"].join(
    "\n",
  );
}

function formatMembers(
  members: readonly Member[],
  comments: ShaderOutput["comments"],
  indent: string,
): string[] {
  const commentsByName = new Map(comments.members);
  return members.flatMap(({ name, type, details }) => [
    ...formatJsDoc([commentsByName.get(name), details], indent),
    `${indent}${name.includes(".") ? `"${name}"` : name}: ${type};`,
  ]);
}

function toParamMember({ name, type, layout, default: defaultValue, min, max }: Param): Member {
  const range = min === undefined ? "" : `, in the range [${min}, ${max}]`;
  const shownDefault = typeof defaultValue === "object" ? roundValue(defaultValue) : defaultValue;
  // A JSDoc escapes `<`, which a code span would show with its backslash.
  const shownType = layout.kind === "array" ? type : `\`${type}\``;
  return {
    name,
    type: formatParamType(layout),
    details: `${shownType}${range}. Default: ${formatHeaderValue(shownDefault)}.`,
  };
}

const SLOT_TYPES: Readonly<Record<SlotShape, { type: string; label: string }>> = {
  plain: { type: "TextureSource", label: "texture" },
  array: { type: "TextureLayers", label: "texture array" },
  draw: { type: "TextureSource", label: "per-draw texture" },
  cube: { type: "CubeSource", label: "cube map" },
  volume: { type: "VolumeSource", label: "volume" },
};

function toTextureMember({ name, texels, shape, default: defaultValue }: TextureSlot): Member {
  const { type, label } = SLOT_TYPES[shape];
  return {
    name,
    type: `shaderkiln.${type}`,
    details: `${texels === "hdr" ? "An" : "A"} \`${texels}\` ${label}. Default: ${defaultValue.replace(/.*\//, "")}.`,
  };
}

/** Rounds to 6 significant digits, because a hex color is stored with many more. */
function roundValue(value: ParamValue): ParamValue {
  if (typeof value === "object") return value.map(roundValue) as ParamValue;
  return typeof value === "number" && !Number.isInteger(value)
    ? Number(value.toPrecision(6))
    : value;
}

/** Formats a JSDoc comment. Text is escaped so that it cannot end the comment or start a tag. */
function formatJsDoc(paragraphs: readonly (string | undefined)[], indent: string): string[] {
  const texts = paragraphs
    .filter((paragraph) => paragraph !== undefined)
    .map((text) => text.replace(/[\s\p{Cc}]+/gu, " ").replace(/(?<=\*)\/|[@<]/g, "\\$&"));
  if (texts.length <= 1) return texts.map((text) => `${indent}/** ${text} */`);
  const body = texts.map((text) => `${indent} * ${text}`).join(`\n${indent} *\n`);
  return [`${indent}/**`, body, `${indent} */`];
}
