/** Serves the authoring tools over MCP, on stdin and stdout. */

import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import type { Project } from "../../project/project.ts";
import { getLibrarySection, SECTION_NAMES } from "../authoring/library.ts";
import { measureShader } from "../authoring/measure.ts";
import { renderPreview } from "../authoring/preview.ts";
import { writeShader } from "../authoring/write.ts";
import { SHAPES } from "../preview/render-captures.ts";

/** `openWorldHint` defaults to true, so clients would assume that a tool uses external systems. */
const READ_ONLY_ANNOTATIONS = { readOnlyHint: true, openWorldHint: false };
const WRITE_ANNOTATIONS = { idempotentHint: true, openWorldHint: false };

/** `loadProject` runs for each tool call, so that every call reads the current files. */
export function serveMcp(loadProject: () => Promise<Project>): void {
  serveStdio(() => createServer(loadProject));
}

/** Input schemas are strict, because a misspelled `dryRun` must not cause a write. */
function createServer(loadProject: () => Promise<Project>): McpServer {
  const server = new McpServer(
    { name: manifest.name, version: manifest.version },
    { instructions: "Paths are relative to the project root, and must stay inside it." },
  );
  server.registerTool(
    "shader_write",
    {
      description:
        "Check a *.shader.wgsl source, and write it only if it passes. Errors come back with line, col and hint. `material` also writes or updates a *.material.json for it. `dependentErrors` lists the errors that the change causes in other files. Read shader_library first.",
      inputSchema: z.strictObject({
        path: z.string(),
        source: z.string(),
        material: z
          .strictObject({ path: z.string(), params: z.record(z.string(), z.unknown()).optional() })
          .optional(),
        dryRun: z.boolean().optional(),
      }),
      annotations: WRITE_ANNOTATIONS,
    },
    async (input) => toCallToolResult(writeShader(await loadProject(), input)),
  );
  server.registerTool(
    "shader_library",
    {
      description:
        "The shader language: header and structs (models), helpers (functions), GLSL to WGSL (glsl), whole shaders (examples).",
      inputSchema: z.strictObject({ section: z.enum(SECTION_NAMES).optional() }),
      annotations: READ_ONLY_ANNOTATIONS,
    },
    (input) => {
      const result = getLibrarySection(input);
      return "text" in result
        ? { content: [{ type: "text", text: result.text }] }
        : toCallToolResult(result);
    },
  );
  server.registerTool(
    "shader_measure",
    {
      description:
        "The cost of a shader or material: estimate, caps, pipelines, and GPU time if there is a timer.",
      inputSchema: z.strictObject({ path: z.string() }),
      annotations: READ_ONLY_ANNOTATIONS,
    },
    async (input) => toCallToolResult(await measureShader(await loadProject(), input)),
  );
  server.registerTool(
    "shader_preview",
    {
      description:
        "Draw a material or shader as a PNG sheet: 4 angles, 3 light rigs, 3 times. `strip` draws 8 frames in a row instead. `out` also saves it.",
      inputSchema: z.strictObject({
        material: z.string(),
        shape: z.enum(SHAPES).optional(),
        strip: z.boolean().optional(),
        renderers: z.array(z.enum(["standard", "hd"])).optional(),
        out: z.string().optional(),
      }),
      annotations: WRITE_ANNOTATIONS,
    },
    async (input) => {
      const result = await renderPreview(await loadProject(), input);
      if (!result.ok) return toCallToolResult(result);
      const { png, ...rest } = result;
      const image = { type: "image", mimeType: "image/png", data: png.toString("base64") } as const;
      return { content: [...toCallToolResult(rest).content, image] };
    },
  );
  return server;
}

function toCallToolResult(result: { readonly ok: boolean }): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(result) }], isError: !result.ok };
}
