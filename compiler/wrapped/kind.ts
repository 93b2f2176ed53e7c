/** The interface of a wrapped shader kind: one whose entry functions are called by the wrapper. */

import type { DiagnosticCallback, DiagnosticMessage } from "../diagnostics/collector.ts";
import type { NameTable } from "../diagnostics/suggest.ts";
import type { ShaderHeader } from "../header/header.ts";
import type { RecordParts } from "../record/create-record.ts";
import type { SurfaceMetadata } from "../surface/metadata.ts";
import type { WgslModule } from "../wgsl/ast.ts";
import type { EntryFunctions, EntryRule } from "./entries.ts";
import type { PreludeUsage } from "./usage.ts";

export interface WrappedKind {
  /** The first entry function is required in every shader of this kind. */
  readonly entries: readonly [EntryRule, ...EntryRule[]];
  /** Validates constraints between header settings. */
  checkSettings?(header: ShaderHeader, report: DiagnosticCallback): void;
  /** Validates constraints between the header and the code, which has no type errors. */
  checkCode?(
    module: WgslModule,
    entries: EntryFunctions,
    header: ShaderHeader,
    report: DiagnosticCallback,
  ): void;
  /** Returns a diagnostic if a shader with `header` cannot use the prelude's `name`. */
  checkPreludeName(name: string, header: ShaderHeader): DiagnosticMessage | undefined;
  /** Hints that give the equivalents of other shading languages' names. */
  readonly portingHints: NameTable;
  /** Returns the record fields other than header declarations. User code is appended to `code`. */
  createRecordParts(header: ShaderHeader, usage: PreludeUsage): RecordParts;
  /** Runs the lints of `profile: "hd"`, and returns the record fields that the profile adds. */
  checkForHd?(entries: EntryFunctions, report: DiagnosticCallback): Partial<RecordParts>;
  computeMetadata?(entries: EntryFunctions, header: ShaderHeader): SurfaceMetadata;
}
