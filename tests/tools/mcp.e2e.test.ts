import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { createSolidImage } from "../support/images.ts";
import { createTexturedShader, TINTED_SHADER } from "../support/shaders.ts";
import { CLI_PATH } from "./cli/run.ts";
import { createProjectDirectory, getCellColor, INVALID_SHADER } from "./support.ts";

test("an MCP client lists and calls the tools", async () => {
  const directory = createProjectDirectory({ "blue.png": await createSolidImage("#0000ff") });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI_PATH, "mcp", directory.root],
      env: process.env,
    }),
  );
  onTestFinished(() => client.close());
  const callTool = (name, input) => client.callTool({ name: `shader_${name}`, arguments: input });
  const parseResultJson = ({ content }) => JSON.parse(content[0].text);

  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([
    "shader_library",
    "shader_measure",
    "shader_preview",
    "shader_write",
  ]);
  // 1,200 tokens, at three characters each.
  expect(JSON.stringify(tools).length).toBeLessThan(3600);
  expect((await callTool("library", { section: "glsl" })).content[0].text).toContain("atan2");

  const rejected = await callTool("write", { path: "a.shader.wgsl", source: INVALID_SHADER });
  expect([rejected.isError, parseResultJson(rejected).diagnostics[0].col]).toEqual([true, 24]);
  const misspelled = await callTool("write", {
    path: "a.shader.wgsl",
    source: TINTED_SHADER,
    dry_run: true,
  });
  expect(misspelled.content[0].text).toContain("dry_run");
  expect(await callTool("measure", { path: "../a.shader.wgsl" })).toMatchObject({ isError: true });

  const material = { path: "a.material.json", params: { albedo: "blue.png" } };
  await callTool("write", {
    path: "a.shader.wgsl",
    source: `//! tonemap: off\n${createTexturedShader()}`,
    material,
  });
  expect(parseResultJson(await callTool("measure", { path: "a.shader.wgsl" })).static.fetches).toBe(
    1,
  );
  const preview = await callTool("preview", {
    material: material.path,
    strip: true,
    shape: "cube",
    renderers: ["standard", "hd"],
  });
  expect(parseResultJson(preview).skipped).toMatchObject([
    { renderer: "hd", code: "render.hd.unavailable" },
  ]);
  expect(await getCellColor(Buffer.from(preview.content[1].data, "base64"), 7, 0)).toEqual([
    0, 0, 255,
  ]);
});
