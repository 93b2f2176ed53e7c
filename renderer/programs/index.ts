/** The program exports of `shaderkiln/scene`. */

import * as protocol from "../tree/protocol.ts";
import * as constructors from "./program.ts";
import { withProgramExtension } from "./register.ts";

export type {
  ModuleSource,
  PassSource,
  ProgramSource,
  UntypedBindings,
} from "../../runtime/bindings/types.ts";
export { type InstancedMesh, type InstanceOptions, instancedMesh } from "../tree/instanced-mesh.ts";
export { type GeometryWithAttributes, withAttributes } from "./attributes.ts";
export { wgsl } from "./program.ts";
export type * from "./types.ts";

// A bundler keeps each of these pure calls only if its export is used.

/** Creates a program from a source, a description or a callback. */
export const program: typeof constructors.program = /*#__PURE__*/ withProgramExtension(
  constructors.program,
);

/** Creates a program from a complete description. */
export const shaderMaterial: typeof constructors.shaderMaterial =
  /*#__PURE__*/ withProgramExtension(constructors.shaderMaterial);

/** An object is a program if this property is true. */
export const SCENE_PROGRAM: typeof protocol.SCENE_PROGRAM = /*#__PURE__*/ withProgramExtension(
  protocol.SCENE_PROGRAM,
);
