import { statSync } from "node:fs";
import { countCreatedPipelines, estimatePrewarmTime } from "../compiler/scene/pipelines.ts";
import { isModule } from "../format/module.ts";
import type { SourceBuild } from "../project/build.ts";
import type { PackContents } from "./contents.ts";

const MAX_LISTED_SHADERS = 5;

export interface PackSummary {
  readonly families: number;
  readonly materials: number;
  readonly textures: number;
  readonly pipelines: number;
  readonly bytes: number;
  readonly scenes: readonly { file: string; pipelines: number; milliseconds: number }[];
  /** The `MAX_LISTED_SHADERS` shaders with the highest cost per pixel, in descending order. */
  readonly costliest: readonly { name: string; units: number; fetches: number }[];
}

export function summarizePack(builds: readonly SourceBuild[], pack: PackContents): PackSummary {
  const sizes = pack.files.map(({ content }) =>
    typeof content === "string" ? statSync(content).size : content.length,
  );
  const costs = builds.flatMap(({ kind, name, output }) =>
    kind === "shader" && output && !isModule(output.record) ? [{ name, ...output.cost }] : [],
  );
  return {
    families: pack.families,
    materials: builds.filter(({ kind }) => kind === "material").length,
    textures: pack.files.filter(({ content }) => typeof content === "string").length,
    pipelines: countCreatedPipelines(pack.pipelines),
    bytes: sizes.reduce((sum, size) => sum + size),
    scenes: pack.scenes.map(({ file, pipelines }) => ({
      file,
      pipelines: countCreatedPipelines(pipelines),
      milliseconds: Math.round(estimatePrewarmTime(pipelines)),
    })),
    costliest: costs.sort((a, b) => b.units - a.units).slice(0, MAX_LISTED_SHADERS),
  };
}
