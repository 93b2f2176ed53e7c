import { expect, test } from "vitest";
import { createFileMaterial, createTexels } from "../slots/support.ts";
import { BLUE, GREEN, RED } from "../support/color.ts";
import { compileFamily } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad, createTestScene, loggedMessages, renderObjects } from "./harness.ts";

test("each slot has its own sampler, which a material can override", async () => {
  const family = compileFamily(
    createUnlitShader(
      'texture a: data = "white" clamp; texture b: data = "white" nearest; texture c: hdr = "white"',
      `vec3f(tex_a(vec2f(1.125, 0.5)).b, tex_b(vec2f(1.3125, 0.5)).g, tex_c(vec2f(0.5)).r)`,
    ),
  );
  const stripes = createTexels([4], [RED, GREEN, RED, BLUE]);
  const values = { a: stripes, b: stripes, c: createTexels([1], [[3, 0, 0]], Float32Array) };
  const samplers = { a: { wrap: "repeat" }, b: { filter: "linear" } };
  const quads = [{}, { samplers }].map((keys) =>
    createQuad(createFileMaterial(family, keys, values)),
  );
  const { renderHdr } = await createTestScene(quads);
  for (const [index, expected] of [
    [1, 1, 3],
    [0, 0.75, 3],
  ].entries()) {
    for (const quad of quads) quad.visible = quad === quads[index];
    expectNear((await renderHdr())(), expected);
  }
});

test("a cube or volume slot is reported by name", async () => {
  const header = 'texture sky: cube(color) = "white"; texture fog: volume(data) = "white"';
  const family = compileFamily(createUnlitShader(header, "tex_sky(in.normal).rgb"), "sky");
  expectNear((await renderObjects([createQuad(family.material())]))(), [0.5, 0.5, 0.5]);
  expect(loggedMessages.splice(0)).toEqual([
    expect.stringMatching(/sky: .* the cube slot sky, the volume slot fog$/),
  ]);
});
