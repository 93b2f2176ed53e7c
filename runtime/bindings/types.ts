/** The sources of programs, raw materials and passes: modules that declare their own bindings. */

import type { ModuleRecord } from "../../format/module.ts";

/** The resources of a shader that has no type file. */
export type UntypedBindings = Record<string, unknown>;

/** A compiled module with user-declared bindings. */
export interface ModuleSource<Kind, Bindings> {
  readonly record: ModuleRecord & { readonly kind: Kind };
  /** Type-only, never set: carries the types of the resources. */
  readonly bindings?: Bindings;
}

/** A `*.program.wgsl` import, a `wgsl` template, or the import of a `kind: raw` file. */
export type ProgramSource<Bindings = UntypedBindings> = ModuleSource<"program" | "raw", Bindings>;

/** The import of a `kind: pass` file. */
export type PassSource<Bindings = UntypedBindings> = ModuleSource<"pass", Bindings>;

export type AnyModuleSource = ModuleSource<string, unknown>;

/** A binding value whose buffer the renderer provides. Only the renderer calls `install`. */
export interface BufferSystem {
  install(host: never): { readonly provides: GPUBuffer };
}
