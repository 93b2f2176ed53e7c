/**
 * `camera`, `model` and `sun`, which the checker treats as structs. The printed code reads each
 * member through its accessor in `prelude/wrapper/values.wgsl`.
 */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { findByName } from "../diagnostics/suggest.ts";
import { sortCalleesFirst } from "../wgsl/analysis/call-graph.ts";
import type {
  Declaration,
  ExternalDeclaration,
  FunctionDeclaration,
  Identifier,
  IndexAccess,
  MemberAccess,
} from "../wgsl/ast.ts";
import type { CheckerEnvironment } from "../wgsl/check/environment.ts";
import { notDefined } from "../wgsl/check/messages/names.ts";
import { getPointeeType, type StructType } from "../wgsl/types.ts";
import { type AstNode, walkAst } from "../wgsl/walk.ts";
import { CAMERA_AND_SUN_HINTS, MODEL_HINTS } from "./frame-value-hints.ts";
import { getPreludeDeclaration, isInPrelude, isUserCode } from "./prelude.ts";

interface FrameValue {
  readonly structName: string;
  readonly doc: string;
}

export const FRAME_VALUES: ReadonlyMap<string, FrameValue> = new Map([
  ["camera", { structName: "pl_CameraValues", doc: "The main camera, also in shadow passes." }],
  ["model", { structName: "pl_ModelValues", doc: "The transform of the entity being drawn." }],
  ["sun", { structName: "pl_SunValues", doc: "The scene's directional light." }],
]);

/** The members that the host capability `cameraMatrices` supplies. */
export const CAMERA_MATRICES: readonly string[] = [
  "camera.view",
  "camera.inverseView",
  "camera.projection",
  "camera.inverseProjection",
  "camera.viewProjection",
];

const declarations = new Map<string, ExternalDeclaration>();

export function findFrameValue(name: string): ExternalDeclaration | undefined {
  const value = FRAME_VALUES.get(name);
  return (
    value &&
    getOrInsertComputed(declarations, name, () => {
      const { source, start, end, type } = getPreludeDeclaration(value.structName);
      const span = { source, start, end };
      // Messages and `PreludeUsage` name the struct as the author does.
      const renamedType = { ...(type as StructType), name };
      return {
        ...span,
        kind: "external",
        name: { ...span, text: name },
        attributes: [],
        type: renamedType,
      };
    })
  );
}

/** Returns `environment` with the frame values, which its own names shadow. */
export function addFrameValues(environment: CheckerEnvironment): CheckerEnvironment {
  return {
    ...environment,
    lookup: (name) => environment.lookup(name) ?? findFrameValue(name),
    listNames: () => [...environment.listNames(), ...FRAME_VALUES.keys()],
    explainUndefined(name) {
      const hint = findByName(CAMERA_AND_SUN_HINTS, name) ?? findByName(MODEL_HINTS, name);
      return environment.explainUndefined?.(name) ?? (hint ? notDefined(name, hint) : undefined);
    },
  };
}

function isFrameValue(declaration: Declaration | undefined): boolean {
  return declaration?.kind === "external" && isInPrelude(declaration);
}

/** Returns the accessors that evaluate `node`, if it is a frame value or a member of one. */
export function getFrameValueAccessors(node: AstNode): FunctionDeclaration[] | undefined {
  const root = node.kind === "member" ? node.base : node;
  if (root.kind !== "identifier" || !isFrameValue(root.target)) return undefined;
  const memberNames =
    node.kind === "member"
      ? [node.member.text]
      : (root.type as StructType).members.map(({ name }) => name);
  return memberNames.map(
    (member) => getPreludeDeclaration(`pl_get_${root.name}_${member}`) as FunctionDeclaration,
  );
}

/** Returns the WGSL of `expression`, if it is a frame value or a member of one. */
export function printFrameValue(
  expression: Identifier | MemberAccess | IndexAccess,
  useDeclaration: (declaration: Declaration) => string,
): string | undefined {
  const calls = getFrameValueAccessors(expression)
    ?.map((accessor) => `${useDeclaration(accessor)}()`)
    .join();
  if (!calls || expression.kind === "member") return calls;
  return `${useDeclaration((expression.type as StructType).declaration as Declaration)}(${calls})`;
}

/** Lists the uses in reachable user code, each named like `camera` or `camera.view`. */
export function listFrameValueUses(
  entries: Iterable<FunctionDeclaration>,
): { name: string; node: Identifier | MemberAccess }[] {
  const uses: { name: string; node: Identifier | MemberAccess }[] = [];
  for (const { body } of sortCalleesFirst(entries).filter(isUserCode)) {
    walkAst(body, (node) => {
      if (node.kind === "identifier" && isFrameValue(node.target)) {
        uses.push({ name: node.name, node });
      } else if (node.kind === "member") {
        // The base can also be a copy, as in `let eye = camera;`.
        const owner = getPointeeType(node.base.type);
        if (owner.kind === "struct" && owner === declarations.get(owner.name)?.type)
          uses.push({ name: `${owner.name}.${node.member.text}`, node });
      }
    });
  }
  return uses;
}
