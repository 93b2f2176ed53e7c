import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { expect, onTestFinished, test, vi } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { writeFileAtomically } from "../../project/file-system/write.ts";
import { openProject } from "../../project/project.ts";
import { createTestDirectory } from "../support/directory.ts";
import { TINTED_SHADER } from "../support/shaders.ts";

/** Simulates `platform`, where the first `failureCount` renames fail with `code`. */
function mockRenameFailures(platform: string, code: string, failureCount: number) {
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  const rename = vi.spyOn(fs, "renameSync");
  for (let index = 0; index < failureCount; index++) {
    rename.mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code, syscall: "rename" });
    });
  }
  syncBuiltinESMExports();
  onTestFinished(() => {
    vi.restoreAllMocks();
    syncBuiltinESMExports();
  });
  return rename;
}

test.each(["440", "600", "777"])("a replaced file keeps the mode %s", (mode) => {
  const directory = createTestDirectory({ "a.txt": "old" });
  fs.chmodSync(directory.path("a.txt"), mode);
  writeFileAtomically(directory.path("a.txt"), "new");
  expect(directory.read("a.txt")).toBe("new");
  expect((fs.statSync(directory.path("a.txt")).mode & 0o777).toString(8)).toBe(mode);
});

test.each(["EPERM", "EACCES", "EBUSY"])("Windows retries a rename after %s", (code) => {
  const directory = createTestDirectory({ "a.txt": "old" });
  mockRenameFailures("win32", code, 2);
  writeFileAtomically(directory.path("a.txt"), "new");
  expect(directory.snapshot()).toEqual({ "a.txt": "new" });
});

test.each([
  ["win32", "EPERM", 8],
  ["win32", "ENOSPC", 1],
  ["linux", "EPERM", 1],
])("on %s, a persistent %s fails at attempt %i", (platform, code, attemptCount) => {
  const directory = createTestDirectory({ "a.txt": "old" });
  const rename = mockRenameFailures(platform, code, 100);
  expect(() => writeFileAtomically(directory.path("a.txt"), "new")).toThrow("cannot write");
  expect(rename).toHaveBeenCalledTimes(attemptCount);
  expect(directory.snapshot()).toEqual({ "a.txt": "old" });
});

test("an export retries its renames on Windows", async () => {
  const directory = createTestDirectory({ "a.shader.wgsl": TINTED_SHADER });
  const project = await openProject(directory.root, { cache: false });
  mockRenameFailures("win32", "EBUSY", 2);
  await exportPack(project, directory.path("out"));
  expect(directory.has("out/shader-pack/index.json")).toBe(true);
});
