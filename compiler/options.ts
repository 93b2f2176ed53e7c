/** Project options, and the interface through which the compiler reads other project files. */

import type { DiagnosticMessage } from "./diagnostics/collector.ts";
import type { ModuleConstants } from "./modules/constants.ts";

export const TARGETS = ["web", "mobile", "desktop"] as const;
export type TargetPlatform = (typeof TARGETS)[number];

export const DEFAULT_TARGETS: readonly TargetPlatform[] = ["web"];

export const PROFILES = ["standard", "hd"] as const;
export type RendererProfile = (typeof PROFILES)[number];

export interface ProjectOptions extends RaisedLimits {
  /** The target platforms. The strictest target's cost caps apply. Default: `["web"]`. */
  readonly targets?: readonly TargetPlatform[];
  /** Allows `kind: raw` and `kind: pass` files, which run outside the sandbox. */
  readonly raw?: boolean;
  /** `hd` adds the variants for a deferred or ray-tracing host. Default: `standard`. */
  readonly profile?: RendererProfile;
  /** The build-time constants of every plain WGSL module. */
  readonly constants?: ModuleConstants;
}

/** The limits that a project can raise, for all its files or by glob. */
export interface RaisedLimits {
  /** Raises the hard cap on a pixel's cost units. */
  readonly costCapUnits?: number;
  /** Raises the hard cap on a pixel's texture fetches. */
  readonly costCapFetches?: number;
  /** Raises the limit on one loop's iterations. A loop nest may have 8 times as many. */
  readonly maxLoopIterations?: number;
}

/** The expected kind of a path's target. `layer` is a material file that is read, not compiled. */
export type PathKind = "import" | "texture" | "shader" | "material" | "layer";

/** The compiler does no I/O. Its caller resolves and reads files through this interface. */
export interface FileResolver {
  /**
   * Resolves `path`, as written in the file `from`, to a file name, or returns a diagnostic whose
   * error code the compiler fills in. The file name of a texture is stored in the record.
   */
  resolve(path: string, from: string, kind: PathKind): string | DiagnosticMessage;
  /** Returns the text of `file`, a name returned by `resolve`. */
  read(file: string): string;
}

export interface CompileOptions extends ProjectOptions {
  /** The file name shown in diagnostics. Relative paths in the file are resolved against it. */
  readonly file?: string;
  /** If omitted, imports are errors and texture paths are kept as written. */
  readonly files?: FileResolver;
  /** The glob that matches this file in the config's `overrides`, for hints. Default: `file`. */
  readonly overrideGlob?: string;
}
