import { expect, test } from "vitest";
import { ROLLUP_VERSIONS, runSuccessfully } from "../plugin/support/bundlers.ts";
import { useProjects } from "../plugin/support/project.ts";

const createProject = useProjects();

/** Loads each resolved module, as `@rollup/plugin-commonjs` does to detect its format. */
const PRELOAD = `{
  name: "preload",
  async resolveId(specifier, importer, options) {
    const resolved = await this.resolve(specifier, importer, { ...options, skipSelf: true });
    if (resolved?.id.endsWith(".js")) await this.load(resolved);
    return resolved;
  },
}`;

test.each(ROLLUP_VERSIONS)(
  "$name builds a stock material with a plugin that preloads every resolved module",
  async ({ command }) => {
    const project = createProject("live");
    project.write({
      "src/body.material.json": { preset: "wheelAluminium" },
      "src/main.js": 'import body from "./body.material.json"; console.log(body);',
    });
    project.edit("rollup.config.js", "[alias,", `[${PRELOAD},`);
    await runSuccessfully(project, command);
    expect(project.readScripts().join()).toContain("stock:car:circular");
  },
);
