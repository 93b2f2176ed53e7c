import { expect, test } from "vitest";
import { getInstalledPath, runSuccessfully } from "../plugin/support/bundlers.ts";
import { useProjects } from "../plugin/support/project.ts";

const createProject = useProjects();

test("Vitest imports a stock material, and a material from a package without JavaScript", async () => {
  const project = createProject("live");
  project.write({
    "src/body.material.json": { preset: "carPaint", flakeDensity: 0.25 },
    "node_modules/looks/package.json": { name: "looks", type: "module" },
    "node_modules/looks/clay.material.json": { roughness: 0.75 },
    "src/looks.test.js": `
      import clay from "looks/clay.material.json";
      import { expect, test } from "vitest";
      import body from "./body.material.json";

      test("values", () => {
        expect([body.get("flakeDensity"), clay.get("roughness")]).toEqual([0.25, 0.75]);
      });`,
  });
  expect(await runSuccessfully(project, [getInstalledPath("vitest/vitest.mjs"), "run"])).toContain(
    "1 passed",
  );
});
