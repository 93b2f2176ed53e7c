/** Hot reload of programs and passes: which pipelines stay cached, and what a failure reports. */

import { describe, expect, test } from "vitest";
import { customPass, msaa, program } from "../../renderer/index.ts";
import { definePass, defineProgram, reloaded } from "../../runtime/hot/index.ts";
import { createQuad } from "../renderer/test-materials.ts";
import { createTestView } from "../renderer/test-view.ts";
import { compileProgramRecord, compileRawRecord, createFragmentWgsl } from "./sources.ts";

const FILE_KINDS = [
  {
    kind: "program",
    define: defineProgram,
    compile: (red: number) => compileProgramRecord(createFragmentWgsl(`vec3f(${red}, 0, 0)`)),
    createView: (source) => createTestView([createQuad(program(source))]),
  },
  {
    kind: "pass",
    define: definePass,
    compile: (red: number) =>
      compileRawRecord(
        "pass",
        `@fragment fn shade() -> @location(0) vec4f { return vec4f(${red}, 0, 0, 1); }`,
        "at: beforeTonemap",
      ),
    createView: (source) => createTestView([], { use: [customPass(source)] }),
  },
];

let fileCount = 0;

describe.each(FILE_KINDS)("a $kind", ({ define, compile, createView }) => {
  /** Simulates a file that a view draws. Each has its own colors, so no two share a pipeline. */
  async function openFile() {
    const fileIndex = fileCount++;
    const getRed = (version: number) => fileIndex * 10 + version;
    const key = `file${fileIndex}`;
    const view = await createView(define(key, compile(getRed(1))));
    return {
      ...view,
      compileVersion: (version: number) => compile(getRed(version)),
      async saveRecord(record) {
        define(key, record);
        await reloaded();
      },
      readVersion: async () => (await view.hdr())()[0] - getRed(0),
      getCacheSize: () => view.runtime.cache.modules.size + view.runtime.declaredPipelines.size,
    };
  }

  test("evicts the pipeline that an edit replaces", async () => {
    const { runtime, compileVersion, saveRecord, readVersion, getCacheSize } = await openFile();
    const initialCacheSize = getCacheSize();
    for (const version of [2, 3, 1]) {
      await saveRecord(compileVersion(version));
      expect(await readVersion()).toBe(version);
    }
    expect(runtime.stats.createdAfterLoad).toBe(0);
    await runtime.prewarm();
    expect(getCacheSize()).toBe(initialCacheSize);
  });

  test("keeps the last good version after a failed compilation, and reports it once", async () => {
    const { reports, compileVersion, saveRecord, readVersion, getCacheSize } = await openFile();
    const initialCacheSize = getCacheSize();
    const record = compileVersion(2);
    const code = record.code.map((feature) =>
      feature.map((chunk) => ({ ...chunk, code: `${chunk.code} not wgsl` })),
    );
    await saveRecord({ ...record, code });
    expect(await readVersion()).toBe(1);
    expect(reports).toMatchObject([{ code: "render.shader.reload-failed" }]);
    expect(getCacheSize()).toBe(initialCacheSize);
    await saveRecord(compileVersion(3));
    expect(await readVersion()).toBe(3);
  });
});

test("an edit that adds inputs to a pass also compiles the pipelines that copy them", async () => {
  const compilePass = (color: string, ...headerLines: string[]) =>
    compileRawRecord(
      "pass",
      `@fragment fn shade(@builtin(position) pixel: vec4f) -> @location(0) vec4f { return ${color}; }`,
      "at: afterTonemap",
      ...headerLines,
    );
  const source = definePass("inputs", compilePass("vec4f(1, 0, 0, 1)"));
  const { runtime, display, reports } = await createTestView([], {
    use: [msaa(), customPass(source)],
  });
  const depth = "textureLoad(scene_depth, vec2u(pixel.xy), 0)";
  const alpha = "max(1, textureLoad(scene_color, vec2u(pixel.xy), 0).a)";
  definePass("inputs", compilePass(`vec4f(0, ${depth}, 0, ${alpha})`, "input: color, depth"));
  await reloaded();
  expect((await display())()).toEqual([0, 255, 0]);
  expect(runtime.stats.createdAfterLoad).toBe(0);
  expect(reports).toEqual([]);
});
