import { expect, test } from "vitest";
import { plane } from "../../renderer/index.ts";
import { setGlobals } from "../../runtime/index.ts";
import { expectNear } from "../support/vectors.ts";
import { createTestHost } from "./host.ts";
import { createShaderSource, createTestFamily, SIZE } from "./shaders.ts";

const CENTER_INDEX = (SIZE / 2) * SIZE + SIZE / 2;
const QUAD = plane({ width: 2, height: 2 });

const createMaterial = (header: string, color: string) =>
  createTestFamily(
    createShaderSource(`model: unlit; ${header}`, `s.baseColor = ${color};`),
  ).material();

const INSTANCE_HEADER = "instance a: color = (9, 9, 9); instance b: vec3f = (1, 2, 3)";

test("every path reads globals, arrays and instance vectors", async () => {
  const host = await createTestHost(QUAD, ["moreInstanceFloats"]);
  const material = createMaterial(
    `global gains: array<f32, 2>; ${INSTANCE_HEADER}`,
    "instance.b * globals.gains[i32(in.uv.x) + 1]",
  );
  setGlobals({ gains: [9, 0.25] });
  const images = [
    await host.renderStandard([{ material }]),
    await host.renderDeferred([{ material }]),
    await host.traceRays({ material }),
  ];
  for (const image of images) expectNear(image[CENTER_INDEX].slice(0, 3), [0.25, 0.5, 0.75]);
  expect(host.reports).toEqual([]);
});

test("a host that supplies nothing draws globals, and reports more than four floats", async () => {
  const host = await createTestHost(QUAD);
  const material = createMaterial("global tint: color = (0, 0, 0)", "globals.tint");
  setGlobals({ tint: [1, 0.5, 0] });
  expectNear((await host.renderStandard([{ material }]))[CENTER_INDEX].slice(0, 3), [1, 0.5, 0]);
  await host.traceRays({ material: createMaterial(INSTANCE_HEADER, "instance.b") });
  expect(host.reports).toMatchObject([{ message: expect.stringMatching(/: moreInstanceFloats$/) }]);
});

test("every path draws the runtime's quality tier", async () => {
  const host = await createTestHost(QUAD, [], { quality: "high" });
  const material = createMaterial("", "vec3f(f32(QUALITY) / 4)");
  const images = [
    await host.renderDeferred([{ material }]),
    await host.renderVisibilityBuffer([{ material }]),
    await host.traceRays({ material }),
  ];
  for (const image of images) expectNear(image[CENTER_INDEX].slice(0, 3), [0.5, 0.5, 0.5]);
});
