/** Project-wide check that the materials of one shader do not need too many pipelines in total. */

import { DiagnosticCollector } from "../compiler/diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "../compiler/diagnostics/diagnostic.ts";
import { createSource } from "../compiler/diagnostics/source.ts";
import { checkVariantCap } from "../compiler/hd/pipeline-limit.ts";
import { collectBuilds, getDrawRecords, type SourceBuild } from "./build.ts";
import type { Project } from "./project.ts";

/** Runs only if every build succeeded, because a scene reports this error for its materials. */
export function checkProjectPipelineLimit(
  project: Project,
  builds: readonly SourceBuild[],
): Diagnostic[] {
  if (project.config.profile !== "hd" || builds.some(({ output }) => !output)) return [];
  const draws = collectBuilds(builds).flatMap((build) => {
    const drawRecords = build.kind === "material" && getDrawRecords(build);
    if (!drawRecords) return [];
    const source = createSource(build.name, project.getSourceText(build.name));
    const { index = 0, 0: key = "" } = /"(?:meshes|doubleSided)"/.exec(source.text) ?? {};
    return [{ ...drawRecords, span: { source, start: index, end: index + key.length } }];
  });
  const collector = new DiagnosticCollector();
  checkVariantCap(draws, collector.report);
  return toDiagnostics(collector.all);
}
