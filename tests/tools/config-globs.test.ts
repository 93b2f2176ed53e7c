/** The tools apply `include`, `exclude`, `overrides` and quality tiers as a build does. */

import { expect, test, vi } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { loadDigestFunction } from "../../project/file-system/digest.ts";
import { measureShader } from "../../tools/authoring/measure.ts";
import { writeShader } from "../../tools/authoring/write.ts";
import { runCheckCommand } from "../../tools/cli/check.ts";
import { diagnoseSnapshot } from "../../tools/lsp/snapshot.ts";
import { EditorWorkspace } from "../../tools/lsp/workspace.ts";
import { createSurfaceShader } from "../support/shaders.ts";
import { createProjectDirectory, INVALID_SHADER, openUncachedProject } from "./support.ts";

vi.mock("../../tools/preview/timer.ts", () => ({ measureFullScreenTime: async () => null }));

const LONG_LOOP_SHADER = createSurfaceShader(
  "for (var i = 0; i < 20 * QUALITY; i++) { s.roughness += noise2(in.uv + f32(i)); }",
);

const FILES = {
  "shaderkiln.config.json": {
    exclude: ["vendor"],
    overrides: [{ include: ["hero"], maxLoopIterations: 40, costCapUnits: 9000 }],
  },
  "city.scene.json": { metadata: { type: "Object" }, object: {} },
  "vendor/a.shader.wgsl": INVALID_SHADER,
  "hero/a.shader.wgsl": LONG_LOOP_SHADER,
};

test("check", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const { root } = createProjectDirectory(FILES);
  expect(await runCheckCommand([root], { json: true })).toBe(0);
  expect(log.mock.lastCall[0]).toContain("hero/a.shader.wgsl");
  log.mockRestore();
});

test("write", async () => {
  const project = await openUncachedProject(createProjectDirectory(FILES));
  const write = (path: string) => writeShader(project, { path, source: LONG_LOOP_SHADER });
  expect([write("hero/b.shader.wgsl").ok, write("b.shader.wgsl").ok]).toEqual([true, false]);
  expect(() => write("vendor/b.shader.wgsl")).toThrow("`exclude`");
});

test("measure", async () => {
  const project = await openUncachedProject(createProjectDirectory(FILES));
  const { tiers, static: cost } = await measureShader(project, { path: "hero/a.shader.wgsl" });
  expect(tiers).toMatchObject({
    low: { meets: "soft" },
    medium: { units: cost.units, meets: "hard", hard: { units: 9000 } },
    high: { meets: "hard", soft: { units: 400 } },
  });
});

test("the language server", async () => {
  const directory = createProjectDirectory({ ...FILES, "a.shader.wgsl": LONG_LOOP_SHADER });
  const workspace = new EditorWorkspace(await loadDigestFunction());
  const hasErrors = (name: string) => {
    const path = directory.path(name);
    workspace.buffers.set(path, TextDocument.create(`file://${path}`, "", 0, directory.read(name)));
    const { diagnostics } = diagnoseSnapshot(workspace.createSnapshot(path));
    return diagnostics.some(({ severity }) => severity === "error");
  };
  const names = ["city.scene.json", "vendor/a.shader.wgsl", "hero/a.shader.wgsl", "a.shader.wgsl"];
  expect(names.map(hasErrors)).toEqual([false, false, false, true]);
});
