/** Reports header settings that `shaderkiln/hd` does not support. */

import type { DiagnosticCallback } from "../diagnostics/collector.ts";
import type { Span } from "../diagnostics/source.ts";
import type { ShaderHeader } from "../header/header.ts";
import * as messages from "./messages.ts";

export function reportUnsupportedHdFeatures(
  header: ShaderHeader,
  report: DiagnosticCallback,
): void {
  const { kind, blend, tonemap, renderers, settingSpans } = header;
  if (kind === "raw") report(settingSpans.get("kind") as Span, messages.rawUnsupportedInHd);
  if (kind === "pass" && !renderers?.includes("hd")) {
    report(settingSpans.get("renderers") as Span, messages.passMissingHdRenderer);
  }
  if (blend === "blend" && tonemap === "off") {
    report(settingSpans.get("tonemap") as Span, messages.tonemapOffIgnored);
  }
}
