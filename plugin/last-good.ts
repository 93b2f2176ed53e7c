/**
 * Caches the last valid code of each module, which is served while its source has errors.
 *
 * A material's values are valid only against its shader's header. If a header change invalidates a
 * material, the updates of the shader and all its other materials are blocked until it is fixed.
 */

import { existsSync } from "node:fs";
import { isError } from "../compiler/diagnostics/collector.ts";
import type { ShaderBuild, SourceBuild } from "../project/build.ts";
import type { Project } from "../project/project.ts";

interface ServedShader {
  readonly header: string | undefined;
  /** The paths of the materials and scenes that were validated against `header`. */
  readonly dependents: Set<string>;
}

export class LastGoodCache {
  /** Keyed by module id. */
  readonly #codeById = new Map<string, string>();
  /** Keyed by shader name. */
  readonly #shaders = new Map<string, ServedShader>();
  /** Memoized, because a shader can have thousands of materials and each one queries it. */
  readonly #blockers = new Map<ShaderBuild, SourceBuild[]>();

  getCode(id: string): string | undefined {
    return this.#codeById.get(id);
  }

  setCode(id: string, code: string, build: SourceBuild, project: Project): void {
    this.#codeById.set(id, code);
    for (const shader of getShaderBuilds(build)) {
      const dependents = this.#shaders.get(shader.name)?.dependents ?? new Set();
      if (shader !== build) dependents.add(project.toAbsolutePath(build.name));
      this.#shaders.set(shader.name, { header: serializeHeader(shader), dependents });
    }
  }

  /**
   * Returns, for each shader of `build`, an invalid material or scene that blocks its update. One
   * per shader is enough: fixing it reveals the next, and each reports its own errors.
   */
  getBlockers(build: SourceBuild, project: Project): SourceBuild[] {
    return getShaderBuilds(build).flatMap((shader) => {
      const blockers = this.#blockers.get(shader) ?? this.#findBlocker(shader, project);
      this.#blockers.set(shader, blockers);
      return blockers;
    });
  }

  /** Must be called whenever a file may have changed. */
  clearBlockers(): void {
    this.#blockers.clear();
  }

  #findBlocker(shader: ShaderBuild, project: Project): SourceBuild[] {
    const served = this.#shaders.get(shader.name);
    if (!served || served.header === serializeHeader(shader)) return [];
    const invalidPath = [...served.dependents].find(
      (path) => existsSync(path) && project.check(path).diagnostics.some(isError),
    );
    return invalidPath ? [project.check(invalidPath)] : [];
  }
}

function getShaderBuilds(build: SourceBuild): ShaderBuild[] {
  return [build, ...build.uses].filter((candidate) => candidate.kind === "shader");
}

/** Serializes the parts of a shader's record that materials and scenes are validated against. */
function serializeHeader({ output }: ShaderBuild): string | undefined {
  const omittedFields = {
    hash: undefined,
    wrapper: undefined,
    code: undefined,
    standIn: undefined,
  };
  return output && JSON.stringify({ ...output.record, ...omittedFields });
}
