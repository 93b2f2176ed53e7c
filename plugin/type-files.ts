import { existsSync } from "node:fs";
import type { SourceBuild } from "../project/build.ts";
import { UserError } from "../project/file-system/user-error.ts";
import type { Project } from "../project/project.ts";
import { syncTypes } from "../project/type-files/sync.ts";

/** Writes type files. Builds do not need them, so a write failure is only a warning. */
export class TypeFileWriter {
  #hasWarned = false;

  /** Writes the type file of the source at `path`, or removes it if the source does not exist. */
  update(project: Project, path: string): void {
    this.#tryWrite(project, () => {
      if (!existsSync(path)) project.removeTypes(path);
      else if (project.getKind(path)) project.writeTypes(project.check(path));
    });
  }

  write(project: Project, build: SourceBuild): void {
    this.#tryWrite(project, () => project.writeTypes(build));
  }

  updateAll(project: Project): void {
    this.#tryWrite(project, () => syncTypes(project));
  }

  #tryWrite({ config }: Project, write: () => unknown): void {
    if (config.types === false) return;
    try {
      write();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (!this.#hasWarned)
        console.warn(
          `shaderkiln: ${error.message}\n  hint: set \`types: false\` to write no type files`,
        );
      this.#hasWarned = true;
    }
  }
}
