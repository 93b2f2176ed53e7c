import { describe, expect, test } from "vitest";
import { BUNDLERS, runProcess } from "./support/bundlers.ts";
import { useProjects } from "./support/project.ts";

const createProject = useProjects();

/** esbuild formats locations itself, with columns as 0-based UTF-8 byte offsets. */
const EXPECTED_ERRORS = [
  {
    location: "typo.shader.wgsl:5:33",
    byteLocation: ":5:36",
    line: "params.sped;",
    hint: "`speed`",
  },
  {
    location: "typo.shader.wgsl:6:5",
    byteLocation: ":6:4",
    line: "s.metalic = 1.0;",
    hint: "`metallic`",
  },
  {
    location: "header.shader.wgsl:1:12",
    byteLocation: ":1:11",
    line: "blend: opaqe",
    hint: "`opaque`",
  },
  { location: "shared.wgsl:2:10", byteLocation: ":2:9", line: "return valeu", hint: "`value`" },
  { location: "range.material.json:3:24", byteLocation: ":3:23", line: '"gloss": 7', hint: "" },
];

const STACK_FRAME = /^\s+at .*:\d+:\d+/m;

const countOccurrences = (text: string, substring: string) => text.split(substring).length - 1;

describe.each(BUNDLERS)("$name", ({ name, command }) => {
  test("reports every error once, with its location, a code frame and a hint", async () => {
    const project = createProject("broken");
    const { status, output } = await runProcess(project, command);
    expect(status, output).toBe(1);
    for (const { location, byteLocation, line, hint } of EXPECTED_ERRORS) {
      expect(output).toContain(
        name === "esbuild" ? location.replace(/:.*/, byteLocation) : location,
      );
      expect(countOccurrences(output, line), output).toBe(1);
      expect(output).toMatch(new RegExp(`hint: .*${hint}`));
    }
    expect(countOccurrences(output, '"baseColor"'), output).toBe(1);
    expect(output).not.toMatch(STACK_FRAME);
    expect(project.readScripts()).toEqual([]);
  });

  test("succeeds with a warning, and fails for an invalid config file", async () => {
    const project = createProject("broken");
    project.write({
      "src/main.js": 'import material from "./ignored.material.json"; console.log(material);',
    });
    const warningResult = await runProcess(project, command);
    expect(warningResult.status, warningResult.output).toBe(0);
    expect(countOccurrences(warningResult.output, "material-field-ignored")).toBe(1);

    project.write({ "shaderkiln.config.json": '{ "targets": ["wep"] }' });
    const { status, output } = await runProcess(project, command);
    expect(status).toBe(1);
    expect(output).toMatch(/shaderkiln\.config\.json:1:1[45]/);
    expect(countOccurrences(output, '["wep"]'), output).toBe(1);
    expect(output).not.toMatch(STACK_FRAME);
  });
});
