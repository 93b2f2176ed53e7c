import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { customPass, group, instancedMesh, plane, program } from "../../renderer/index.ts";
import { loadPack } from "../../runtime/index.ts";
import { createQuad } from "../renderer/test-materials.ts";
import { createTestView } from "../renderer/test-view.ts";
import { createTestDirectory } from "../support/directory.ts";
import { serveDirectory } from "../support/serve.ts";
import { createFragmentWgsl, INSTANCED_VERTEX } from "./sources.ts";

const readFixture = (name: string) => [
  name,
  readFileSync(`fixtures/projects/programs/src/${name}`, "utf8"),
];

const FILES = {
  ...Object.fromEntries(["plain.shader.wgsl", "curtain.shader.wgsl"].map(readFixture)),
  "grey.program.wgsl": createFragmentWgsl("vec3f(luminance(vec3f(in.normal.z)) * 0.2158605)"),
  "shaderkiln.config.json": { raw: true },
};

test("programs, raw materials and passes are cached, packed and drawn from the pack", async () => {
  const directory = createTestDirectory(FILES);
  const cache = directory.path(".cache");
  await exportPack(await openProject(directory.root, { cache }), directory.path("first"));
  await exportPack(await openProject(directory.root, { cache }), directory.path("site"));
  expect(directory.snapshot("site")).toEqual(directory.snapshot("first"));

  const pack = await loadPack(`${(await serveDirectory(directory.path("site"))).url}/shader-pack`);
  const raw = program(pack.program("plain.shader.wgsl")).set({ color: [0, 0, 0, 1] });
  const nodes = [
    createQuad(program(pack.program("grey.program.wgsl")), { position: [-1, 0, 0] }),
    createQuad(raw, { position: [1, 0, 0] }),
  ];
  const use = [customPass(pack.pass("curtain.shader.wgsl"), { height: 0.5 })];
  const readPixel = await (await createTestView(nodes, { use, background: "#404040" })).display();
  expect([readPixel(4, 4)[0], readPixel(28, 4)[0], readPixel(28, 28)[0]]).toEqual([128, 0, 255]);
  expect(() => pack.pass("grey.program.wgsl")).toThrow("grey.program.wgsl");
});

test("a packed program keeps its own vertex stage for an instanced mesh", async () => {
  const vertex = INSTANCED_VERTEX.replace("p, n,", "p + vec3f(0, 0.5, 0), n,");
  const directory = createTestDirectory({
    "raised.program.wgsl": createFragmentWgsl("vec3f(model.matrix[3].w)", vertex),
  });
  await exportPack(await openProject(directory.root), directory.path("site"));
  const pack = await loadPack(`${(await serveDirectory(directory.path("site"))).url}/shader-pack`);
  const node = instancedMesh(plane(), program(pack.program("raised.program.wgsl")), {
    matrices: group({ position: [0.5, 0, 0] }).worldMatrix,
  });
  const readPixel = await (await createTestView([node])).hdr();
  expect([readPixel(28, 4)[0], readPixel(12, 4)[0], readPixel(28, 20)[0]]).toEqual([1, 0, 0]);
});

test.each([
  ["a.material.json", { shader: "plain.shader.wgsl" }],
  ["a.scene.json", { materials: ["curtain.shader.wgsl"] }],
])("%s cannot reference a raw material or a pass", async (name, contents) => {
  const diagnostics = await createTestDirectory({ ...FILES, [name]: contents }).diagnose(name);
  expect(diagnostics).toMatchObject([{ file: name, code: "shader-model-mismatch" }]);
});
