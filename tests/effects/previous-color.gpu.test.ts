/** `previous_color()`: an effect's own output of the previous frame. */

import { expect, test } from "vitest";
import { screenEffects } from "../../renderer/index.ts";
import { createTestView, SIZE } from "../renderer/test-view.ts";
import { toSrgb } from "../support/color.ts";
import { compileAndValidate } from "../support/compile.ts";
import { recordCalls } from "../support/gpu.ts";
import { createPostShader } from "../support/shaders.ts";
import { AFTER_TONEMAP, createEffect } from "./effects.ts";

const ACCUMULATE = "previous_color(in.uv) + 0.125";

function expectLevel([red]: number[], expected: number): void {
  expect(Math.abs(red - expected * 255)).toBeLessThan(2);
}

test("each effect accumulates its own output, without that of later effects", async () => {
  const effects = [
    createEffect(ACCUMULATE),
    createEffect("in.color * 0.5 + previous_color(in.uv) * 0.25"),
  ];
  const { display, runtime } = await createTestView([], { use: [screenEffects(effects)] });
  let expected = 0;
  for (const frame of [1, 2, 3]) {
    expected = frame * 0.125 * 0.5 + expected * 0.25;
    expectLevel((await display())(), toSrgb(expected));
  }
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

test.for(["rgba8unorm", "rgba8unorm-srgb"])(
  "after the tonemap, it reads another pixel's display color from a %s target",
  async (format) => {
    const effect = createEffect("previous_color(1 - in.uv) * 0.5 + in.uv.x * 0.5", AFTER_TONEMAP);
    const { display } = await createTestView([], { use: [screenEffects([effect])], format });
    const u = 4.5 / SIZE;
    expectLevel((await display())(4, 9), u * 0.5);
    expectLevel((await display())(4, 9), (1 - u) * 0.25 + u * 0.5);
  },
);

test("it restarts from black after a resize, and after the effect was hidden", async () => {
  const effect = createEffect(ACCUMULATE);
  const effects = screenEffects([effect]);
  const { display, view } = await createTestView([], { use: [effects] });
  view.render();
  view.renderScale = 0.5;
  expectLevel((await display())(), toSrgb(0.125));
  expectLevel((await display())(), toSrgb(0.25));
  effects.show([]);
  expect(recordCalls(() => view.render(), "GPUTexture.destroy").destroy).toHaveLength(1);
  effects.show([effect]);
  expectLevel((await display())(), toSrgb(0.125));
});

test("a steady frame creates no resource, and copies only for an effect that calls it", async () => {
  const effects = [createEffect(ACCUMULATE), createEffect("in.color")];
  const { view } = await createTestView([], { use: [screenEffects(effects)] });
  view.render();
  const calls = recordCalls(
    () => view.render(),
    "GPUDevice.createTexture",
    "GPUDevice.createBindGroup",
    "GPUCommandEncoder.copyTextureToTexture",
  );
  expect(Object.values(calls).map(({ length }) => length)).toEqual([0, 0, 1]);
});

test("it passes Tint and naga, and requires a host capability", async () => {
  await compileAndValidate(createPostShader(ACCUMULATE));
  expect(createEffect(ACCUMULATE).family.record.requires).toEqual(["previousColor"]);
});
