import { expect, test } from "vitest";
import { runProcess, VITE_VERSIONS } from "./support/bundlers.ts";
import { useProjects } from "./support/project.ts";

const createProject = useProjects();

const SCRIPT = [
  'import { wgsl } from "shaderkiln/scene";',
  "export const valid = wgsl`",
  "@fragment fn main() -> @location(0) vec4f { return vec4f(1); }`;",
  "export const invalid = wgsl`",
  "@fragment fn main() -> @location(0) vec4f { return nope * LEVEL; }`;",
].join("\r\n");

test.each([
  { action: "prepended lines to the script", change: '"// one\\n// two\\n" + code' },
  { action: "replaced a token in the template", change: 'code.replace("LEVEL", "0.5")' },
])("a template error keeps its location after a plugin has $action", async ({ change }) => {
  const project = createProject("live");
  const handler = `(code, id) => (id.endsWith("main.js") ? ${change} : null)`;
  const plugin = `{ name: "first", transform: { order: "pre", handler: ${handler} } }`;
  project.edit("vite.config.js", "plugins: [", `plugins: [${plugin}, `);
  project.write({ "src/main.js": SCRIPT });
  const { status, output } = await runProcess(project, VITE_VERSIONS[0].command);
  expect([status, output]).toEqual([1, expect.stringContaining("main.js:5:52")]);
});
