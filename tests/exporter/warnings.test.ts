import { expect, test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { createTestDirectory, type TestDirectory } from "../support/directory.ts";
import { TINTED_SHADER } from "../support/shaders.ts";

async function collectExportWarnings(directory: TestDirectory, source: string) {
  const warnings: string[] = [];
  const project = await openProject(directory.path(source));
  await exportPack(project, directory.path("out"), { onWarning: (text) => warnings.push(text) });
  return warnings;
}

test("every export warns about the symlinks that may hide sources", async () => {
  const directory = createTestDirectory({
    "game/package.json": {},
    "game/a.shader.wgsl": TINTED_SHADER,
    "game/b.txt": TINTED_SHADER,
    "outside/c.shader.wgsl": TINTED_SHADER,
    "outside/notes.txt": "",
  });
  directory.link("game/art", "../outside");
  directory.link("game/b.shader.wgsl", "b.txt");
  directory.link("game/c.shader.wgsl", "../outside/c.shader.wgsl");
  directory.link("game/copy.shader.wgsl", "a.shader.wgsl");
  directory.link("game/notes.txt", "../outside/notes.txt");
  const expected = [
    /symlink .*art: .* is outside the workspace/,
    /symlink .*b\.shader\.wgsl: .* has a different suffix/,
    /symlink .*c\.shader\.wgsl: .* is outside the workspace/,
  ].map((pattern) => expect.stringMatching(pattern));
  expect((await collectExportWarnings(directory, "game")).sort()).toEqual(expected);
  expect((await collectExportWarnings(directory, "game")).sort()).toEqual(expected);
});

test("warns when it replaces another directory's pack, but not after an edit", async () => {
  const material = { shader: "../shared/a.shader.wgsl" };
  const directory = createTestDirectory({
    "package.json": {},
    "shared/a.shader.wgsl": TINTED_SHADER,
    "base/a.material.json": material,
    "base/b.material.json": material,
    "dlc/c.material.json": material,
  });
  expect(await collectExportWarnings(directory, "base")).toEqual([]);
  directory.remove("base/b.material.json");
  expect(await collectExportWarnings(directory, "base")).toEqual([]);
  expect(await collectExportWarnings(directory, "dlc")).toEqual([
    expect.stringMatching(/^replaced the pack .*dlc \(1 of 1, such as a\.material\.json\)/),
  ]);
});
