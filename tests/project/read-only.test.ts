import { expect, test, vi } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { writeFileAtomically } from "../../project/file-system/write.ts";
import { openProject } from "../../project/project.ts";
import { createTestDirectory } from "../support/directory.ts";
import { TINTED_SHADER } from "../support/shaders.ts";

// For paths under `mounted`, throws the error that Node throws on a read-only file system.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const { constants } = await import("node:os");
  function mkdirSync(path: string, options?: { recursive: boolean }) {
    if (!path.includes("mounted")) return fs.mkdirSync(path, options);
    throw Object.assign(new Error("EROFS"), { code: "EROFS", errno: -constants.errno.EROFS });
  }
  return { ...fs, mkdirSync };
});

test("creating a directory on a read-only file system reports EROFS as the cause", async () => {
  const directory = createTestDirectory({ "package.json": {}, "a.shader.wgsl": TINTED_SHADER });
  const project = await openProject(directory.root, { cache: false });
  const out = directory.path("mounted/out");
  await expect(exportPack(project, out)).rejects.toThrow("read-only file system");
  expect(() => writeFileAtomically(`${out}/a.png`, "")).toThrow("read-only file system");
});
