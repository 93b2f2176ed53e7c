import ts from "typescript6";
import { expect, test } from "vitest";
import { Random } from "../../bench/support/random.ts";
import { openProject } from "../../project/project.ts";
import { syncTypes } from "../../project/type-files/sync.ts";
import { createTestDirectory, PACKAGE_ROOT } from "../support/directory.ts";
import { generateCombination, LIBRARY } from "./generator.ts";

const SEEDS = Array.from({ length: 16 }, (_, index) => index + 1);

test("the type files of a project of random combinations compile", async () => {
  const sources = SEEDS.flatMap((seed) => {
    const { shader, material } = generateCombination(new Random(seed));
    return [
      [`${seed}.shader.wgsl`, shader],
      [`${seed}.material.json`, { shader: `${seed}.shader.wgsl`, ...material }],
    ];
  });
  const directory = createTestDirectory({
    ...Object.fromEntries(sources),
    "library.wgsl": LIBRARY,
  });
  const config = { cache: false, targets: ["desktop"], costCapUnits: 8000, costCapFetches: 64 };
  await syncTypes(await openProject(directory.root, config));
  const typeFiles = Object.keys(directory.snapshot())
    .filter((name) => name.endsWith(".ts"))
    .map((name) => directory.path(name));
  expect(typeFiles.length).toBeGreaterThan(SEEDS.length);

  directory.link("node_modules/shaderkiln", PACKAGE_ROOT);
  const program = ts.createProgram(typeFiles, {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
    allowArbitraryExtensions: true,
    types: [],
  });
  const diagnostics = typeFiles
    .map((path) => program.getSourceFile(path))
    .flatMap((file) => [
      ...program.getSyntacticDiagnostics(file),
      ...program.getSemanticDiagnostics(file),
    ]);
  expect(
    diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n")),
  ).toEqual([]);
});
