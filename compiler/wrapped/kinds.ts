/** The shader kinds that are sandboxed and linked into the wrapper. */

import type { ShaderKind } from "../header/header.ts";
import { POST_KIND } from "../post/kind.ts";
import { SURFACE_KIND } from "../surface/kind.ts";
import type { WrappedKind } from "./kind.ts";

export const WRAPPED_KINDS: Readonly<Partial<Record<ShaderKind, WrappedKind>>> = {
  surface: SURFACE_KIND,
  post: POST_KIND,
};
