/** A shader's environment: the prelude, `params`, `instance`, `globals` and the `tex_*` accessors. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import type { Source } from "../diagnostics/source.ts";
import { toCamelCase } from "../diagnostics/suggest.ts";
import type { ShaderHeader } from "../header/header.ts";
import { createErrorDeclaration } from "../imports/bind.ts";
import { undeclaredInLibrary } from "../imports/messages.ts";
import { PRELUDE_ENVIRONMENT } from "../prelude/environment.ts";
import { FRAME_VALUES, findFrameValue } from "../prelude/frame-values.ts";
import { FULL_PRELUDE_ENVIRONMENT, generateDeclaration } from "../prelude/prelude.ts";
import { getOptionalMembers } from "../surface/optional-members.ts";
import type { Declaration } from "../wgsl/ast.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { notDefined } from "../wgsl/check/messages/names.ts";
import { generateAccessor, getAccessorNames, parseAccessorName } from "./accessors.ts";
import { declareExternal, getExternalFields } from "./externals.ts";
import type { WrappedKind } from "./kind.ts";
import * as messages from "./messages.ts";
import { getMemberHint, getPortingHint } from "./porting-hints.ts";
import { getInterfaceStruct } from "./usage.ts";

const EXTERNAL_NAMES = ["params", "instance", "globals"];
const VARYING_NAME_PATTERN = /(?<=\/\/![ \t]*varying[ \t]+)\w+/gi;

export function createShaderEnvironment(
  kind: WrappedKind,
  header: ShaderHeader,
): CheckerEnvironment {
  const generatedDeclarations = new Map<string, Declaration>();
  const prelude = header.isStock ? FULL_PRELUDE_ENVIRONMENT : PRELUDE_ENVIRONMENT;
  const explainUndefinedName = (name: string): DiagnosticMessage | undefined => {
    const diagnostic =
      explainHeaderName(name, header) ?? PRELUDE_ENVIRONMENT.explainUndefined?.(name);
    const hint = diagnostic ? undefined : getPortingHint(name, kind.portingHints, header);
    return hint ? notDefined(name, hint) : diagnostic;
  };
  return {
    lookup(name) {
      const existing =
        prelude.lookup(name) ?? findFrameValue(name) ?? generatedDeclarations.get(name);
      if (existing) return existing;
      const declaration = generateHeaderDeclaration(name, header);
      if (declaration) generatedDeclarations.set(name, declaration);
      return declaration;
    },
    listNames: () => [
      ...listHeaderNames(header),
      ...[...PRELUDE_ENVIRONMENT.listNames(), ...FRAME_VALUES.keys()].filter(
        (name) => !kind.checkPreludeName(name, header),
      ),
    ],
    explainUndefined: explainUndefinedName,
    getOptionalMembers: (struct) => getOptionalMembers(struct, header.varyings),
    getMemberHint(owner, name) {
      if (EXTERNAL_NAMES.includes(owner.name)) return explainUndefinedName(name)?.hint;
      if (!getInterfaceStruct(owner)) return undefined;
      const accessExpression = getAccessExpression(name, header);
      return (
        getMemberHint(owner, name) ?? (accessExpression && `did you mean \`${accessExpression}\`?`)
      );
    },
    getValueHint: (type) => messages.DEFAULT_VALUE_HINTS.get(getInterfaceStruct(type)?.name),
  };
}

/** Returns `environment` with the names that an imported file's `header` declares. */
export function addLibraryHeader(
  environment: CheckerEnvironment,
  header: ShaderHeader,
): CheckerEnvironment {
  const declarations = new Map<string, Declaration | undefined>();
  return {
    ...environment,
    lookup: (name) =>
      environment.lookup(name) ??
      getOrInsertComputed(declarations, name, () => generateHeaderDeclaration(name, header)),
    listNames: () => [...listHeaderNames(header), ...environment.listNames()],
    explainUndefined(name) {
      const isAccessor = name.startsWith("tex_");
      if (name === "params" || name === "globals")
        return undeclaredInLibrary(name, `${name.slice(0, -1)} gain: f32 = 1`);
      if (isAccessor && header.textures.length === 0)
        return undeclaredInLibrary(name, `texture ${name.split("_")[1]}: color = "white"`);
      const diagnostic = name === "instance" ? undefined : explainHeaderName(name, header);
      return diagnostic ?? environment.explainUndefined?.(name);
    },
  };
}

function listHeaderNames(header: ShaderHeader): string[] {
  return [
    ...EXTERNAL_NAMES.filter((name) => getExternalFields(name, header).length > 0),
    ...getAccessorNames(header),
  ];
}

/** For an invalid header: accepts every name that it might declare, to avoid cascading errors. */
export function createRecoveryEnvironment(source: Source): CheckerEnvironment {
  // An unknown type suppresses the errors at a varying's uses.
  const varyings = Array.from(source.text.matchAll(VARYING_NAME_PATTERN), ([name]) => ({
    name,
    type: "",
  }));
  return {
    ...PRELUDE_ENVIRONMENT,
    getOptionalMembers: (struct) => getOptionalMembers(struct, varyings),
    lookup: (name) =>
      EXTERNAL_NAMES.includes(name) || name.startsWith("tex_")
        ? createErrorDeclaration({ source, start: 0, end: 0, text: name })
        : (PRELUDE_ENVIRONMENT.lookup(name) ?? findFrameValue(name)),
  };
}

function generateHeaderDeclaration(name: string, header: ShaderHeader): Declaration | undefined {
  const fields = getExternalFields(name, header);
  if (fields.length > 0) return declareExternal(name, fields);
  const accessor = name.startsWith("tex_") ? parseAccessorName(name, header) : undefined;
  return accessor?.isAvailable
    ? generateDeclaration(generateAccessor(accessor, header))
    : undefined;
}

function explainHeaderName(name: string, header: ShaderHeader): DiagnosticMessage | undefined {
  if (EXTERNAL_NAMES.includes(name)) return messages.emptyExternal(name);
  if (name.startsWith("tex_")) {
    const parsed = parseAccessorName(name, header);
    const restriction = parsed?.violatedRestriction?.description;
    if (parsed && restriction)
      return messages.accessorUnavailable(name, parsed.slot.name, restriction);
    return messages.unknownAccessor(name, getAccessorNames(header));
  }
  const accessExpression = getAccessExpression(name, header);
  if (accessExpression) return messages.unqualifiedName(name, accessExpression);
  // Other engines prefix uniform names: `u_speed`, `uSpeed`, `_Speed`.
  const suggestion = getAccessExpression(toCamelCase(name.replace(/^u(?=[_A-Z])/, "")), header);
  return suggestion ? notDefined(name, `did you mean \`${suggestion}\`?`) : undefined;
}

/** Returns the expression that reads the header declaration `name`, such as `params.speed`. */
function getAccessExpression(name: string, header: ShaderHeader): string | undefined {
  const owner = EXTERNAL_NAMES.find((external) =>
    getExternalFields(external, header).some((field) => field.name === name),
  );
  if (owner) return `${owner}.${name}`;
  return header.textures.some((slot) => slot.name === name) ? `tex_${name}(uv)` : undefined;
}
