/** A view needs the program extension to prewarm raw materials, even before any program exists. */

import { build } from "rolldown";
import { expect, test } from "vitest";
import { runSuccessfully, VITE_VERSIONS } from "../plugin/support/bundlers.ts";
import { useProjects } from "../plugin/support/project.ts";

const createProject = useProjects();

/** A method name that only the program extension contains. */
const EXTENSION_MARKER = "releaseEntity";

test.each([
  ["program", true],
  ["shaderMaterial", true],
  ["SCENE_PROGRAM", true],
  ["mesh", false],
])("a lazy chunk imports %s: the extension loads with the view: %s", async (name, expected) => {
  const project = createProject("one-mesh");
  project.write({
    "entry.js": `import { renderTree } from "shaderkiln/scene";
      console.log(renderTree, import("./lazy.js"));`,
    "lazy.js": `import { ${name} } from "shaderkiln/scene"; console.log(${name});`,
  });
  const { output } = await build({ input: project.path("entry.js"), write: false });
  const [entry] = output;
  const eagerCode = output
    .filter((chunk) => chunk === entry || entry.imports.includes(chunk.fileName))
    .map(({ code }) => code)
    .join("");
  const markers = [EXTENSION_MARKER, "registry.programExtension = "];
  expect(markers.map((marker) => eagerCode.includes(marker))).toEqual([expected, expected]);
});

test("a compiled source brings the extension, for a program that spells the symbol itself", async () => {
  const project = createProject("one-mesh");
  project.write({
    "src/flat.program.wgsl": "@fragment fn main() -> @location(0) vec4f { return vec4f(1); }",
    "src/main.js": `import { mesh, renderTree, sphere } from "shaderkiln/scene";
      import fragment from "./flat.program.wgsl";
      const flat = { [Symbol.for("vgpu.scene.program")]: true, compile: () => ({ fragment }) };
      console.log(renderTree, mesh(sphere(), flat));`,
  });
  await runSuccessfully(project, VITE_VERSIONS[0].command);
  expect(project.readScripts().join("")).toContain(EXTENSION_MARKER);
});
