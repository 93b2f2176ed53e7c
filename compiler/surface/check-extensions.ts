/** Checks that a surface's header and code agree on the wrapper extensions that they name. */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import { getSpanText, type Span } from "../diagnostics/source.ts";
import type { ShaderHeader } from "../header/header.ts";
import { MAX_VARYINGS } from "../header/varyings.ts";
import { getPreludeDeclaration, getPreludeSignature, isUserCode } from "../prelude/prelude.ts";
import { getCallee, sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type { FunctionDeclaration, MemberAccess, WgslModule } from "../wgsl/ast.ts";
import type { StructType } from "../wgsl/types.ts";
import { walkAst } from "../wgsl/walk.ts";
import { type EntryFunctions, hasSignature } from "../wrapped/entries.ts";
import {
  collectUsage,
  getInterfaceStruct,
  type PreludeUsage,
  RETURNS_VERTEX_OUTPUT,
} from "../wrapped/usage.ts";
import * as messages from "./extension-messages.ts";

/** The members of `SurfaceOutput` that only one shading model reads. */
const MODELS_BY_MEMBER = new Map([
  ["clearcoat", "lit"],
  ["clearcoatRoughness", "lit"],
  ["sheen", "lit"],
  ["transmissionColor", "lit"],
  ["custom", "stylized"],
]);

export function checkExtensions(
  module: WgslModule,
  entries: EntryFunctions,
  header: ShaderHeader,
  report: DiagnosticCallback,
): void {
  // A `vertex` that is not among the entries has an error already.
  const isVertexInvalid = !entries.has("vertex") && !!findFunction(module, "vertex");
  const usage = collectUsage(entries.values());
  if (!isVertexInvalid && !usage.has(RETURNS_VERTEX_OUTPUT)) {
    if (header.bounds === 0) report(getBoundsValueSpan(header), messages.zeroBounds);
    const [varying] = header.varyings;
    if (varying) report(varying.span, messages.varyingWithoutOutput(varying.name));
  }
  checkVaryings(header, usage.has("SurfaceInput.uv1"), report);
  checkIgnoredMembers(entries, header, usage, report);
  if (header.postLighting === undefined) checkUncalledPostLighting(module, report);
}

function findFunction({ declarations }: WgslModule, name: string): FunctionDeclaration | undefined {
  return declarations
    .filter((declaration) => declaration.kind === "function")
    .find((declaration) => declaration.name.text === name);
}

function getBoundsValueSpan({ settingSpans }: ShaderHeader): Span {
  const span = settingSpans.get("bounds") as Span;
  return { ...span, start: span.start + getSpanText(span).search(/[^\s:]+$/) };
}

function checkVaryings(
  { varyings }: ShaderHeader,
  readsUv1: boolean,
  report: DiagnosticCallback,
): void {
  for (const { name, span } of varyings) {
    const owner = ["VertexOutput", "SurfaceInput"].find((struct) =>
      (getPreludeDeclaration(struct).type as StructType).members.some((it) => it.name === name),
    );
    if (owner) report(span, messages.varyingNameConflict(name, owner));
  }
  const maxCount = MAX_VARYINGS - Number(readsUv1);
  const firstExcess = varyings[maxCount];
  if (firstExcess)
    report(firstExcess.span, messages.tooManyVaryings(varyings.length, maxCount, readsUv1));
}

/** Reports only in the shader's own file, because an imported function may serve other shaders. */
function checkIgnoredMembers(
  entries: EntryFunctions,
  { model, blend, bounds }: ShaderHeader,
  usage: PreludeUsage,
  report: DiagnosticCallback,
): void {
  // Beside `emission`, `baseColor` may be an intermediate value.
  const drawsNothing =
    model === "unlit" &&
    blend === "add" &&
    !usage.has("SurfaceOutput.emission") &&
    !usage.has("surface_base");
  const checkTarget = ({ base, member }: MemberAccess): void => {
    const struct = getInterfaceStruct(base.type)?.name;
    const requiredModel = struct === "SurfaceOutput" && MODELS_BY_MEMBER.get(member.text);
    if (requiredModel && requiredModel !== model)
      report(member, messages.memberNeedsModel(member.text, model, requiredModel));
    else if (struct === "SurfaceOutput" && member.text === "baseColor" && drawsNothing)
      report(member, messages.baseColorWhenAdditive);
    else if (struct === "VertexOutput" && member.text === "offset" && bounds === 0)
      report(member, messages.offsetWithZeroBounds);
    else if (base.kind === "member") checkTarget(base);
  };
  const shaderSource = entries.get("surface")?.source;
  for (const { body, source } of sortCalleesFirst(entries.values()).filter(isUserCode)) {
    if (source !== shaderSource) continue;
    walkAst(body, (node) => {
      if (node.kind === "assignment" && node.target?.kind === "member") checkTarget(node.target);
    });
  }
}

/** `post_lighting` is not a reserved name, so without its header line it is only a warning. */
function checkUncalledPostLighting(module: WgslModule, report: DiagnosticCallback): void {
  const hook = findFunction(module, "post_lighting");
  if (!hook || !hasSignature(hook, getPreludeSignature("post_lighting"))) return;
  const isCalled = module.declarations.some(
    (caller) => caller.kind === "function" && caller.calls.some((call) => getCallee(call) === hook),
  );
  if (!isCalled) report(hook.name, messages.postLightingNotEnabled);
}
