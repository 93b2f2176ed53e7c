/** The keys that 0.2.0 stored for an HD host. */

import { expect, test } from "vitest";
import { addCustomPass, createBaker } from "../../adapters/hd/index.ts";
import { plane } from "../../renderer/index.ts";
import { createTestHost } from "../hd/host.ts";
import { createBindings, createTestRuntime } from "../hd/runtime.ts";
import { SIZE } from "../hd/shaders.ts";
import { expectNear, scaleVector } from "../support/vectors.ts";
import { describePacks } from "./packs.ts";

const TINT = [0.125, 0.25, 0.375];
const CENTER_INDEX = (SIZE / 2) * SIZE + SIZE / 2;

describePacks("0.2.0/hd", (load) => {
  test("a material draws in the G-buffer and at ray hits", async () => {
    const material = (await load("prewarm/level.json")).material("clock.material.json");
    const host = await createTestHost(plane({ width: 2, height: 2 }));
    // The shader multiplies by 1 + time, and the host's time is 1.5.
    const expected = scaleVector(TINT, 2.5);
    expectNear((await host.renderDeferred([{ material }]))[CENTER_INDEX].slice(0, 3), expected);
    expectNear((await host.traceRays({ material }))[CENTER_INDEX].slice(0, 3), expected);
  });

  test("a bake is at time 0, and reports the stored constant inputs", async () => {
    const material = (await load()).material("clock.material.json");
    const { runtime, reports } = await createTestRuntime();
    const baker = createBaker(runtime, { size: 8 });
    await runtime.prewarm({ materials: [material] });
    const { baseColor } = await baker.bake(material);
    expectNear(baseColor.factor, [...TINT, 1]);
    expect(reports).toEqual([
      {
        code: "render.hd.user-rt-static",
        subject: "clock",
        message: expect.stringMatching(/time$/),
      },
    ]);
  });
});

describePacks("0.2.0", (load) => {
  test("an HD host accepts only the passes whose `renderers` include `hd`", async () => {
    const pack = await load();
    const { runtime } = await createTestRuntime();
    const options = { ...createBindings(runtime, 0, []), points: { overlay: "rgba8unorm" } };
    const addPass = (name: string) =>
      addCustomPass(runtime, pack.pass(`programs/${name}.shader.wgsl`), options);
    expect(addPass("overlay").enabled).toBe(true);
    expect(() => addPass("swizzle")).toThrow("`hd`");
  });
});
