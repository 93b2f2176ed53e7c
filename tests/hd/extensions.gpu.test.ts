import { expect, test } from "vitest";
import { mat4 } from "wgpu-matrix";
import { box, plane } from "../../renderer/index.ts";
import { createPostLighting, createVertexOutputFunction } from "../support/shaders.ts";
import { createTestHost, getMismatchRatio } from "./host.ts";
import { createShaderSource, createTestFamily, SIZE } from "./shaders.ts";

const VERTEX_FUNCTION = createVertexOutputFunction(`v.offset = in.objectPos * 0.2;
  v.normal += in.tangent.xyz * 0.5; v.uv *= 0.5; v.color.b = in.instanceRandom;
  v.level = in.objectPos.y + 0.5; v.corner = vec2f(f32(in.vertexIndex) / 24, in.uv1.x);`);
const HEADER = "bounds: 0.5; varying level: f32; varying corner: vec2f flat";
const BODY = `s.baseColor = vec3f(in.level, in.corner.x, in.uv.x) * in.color.rgb;
  s.emission = vec3f(in.uv1, in.corner.y) * 0.2; s.clearcoat = in.level; s.sheen = 1;`;

const createEntity = (...source: [string, string, string?]) => ({
  material: createTestFamily(createShaderSource(...source)).material(),
  matrix: mat4.axisRotation([1, 2, 0.5], 0.7),
  random: 0.3,
});

test("the G-buffer and a ray hit match raster for a VertexOutput, varyings and lobes", async () => {
  const host = await createTestHost(box());
  const entity = createEntity(HEADER, BODY, VERTEX_FUNCTION);
  const raster = await host.renderStandard([entity]);
  expect(getMismatchRatio(await host.renderDeferred([entity]), raster)).toBeLessThan(0.01);
  expect(getMismatchRatio(await host.traceRays(entity), raster)).toBeLessThan(0.01);
  expect(host.reports).toEqual([]);
});

test("the forward pass and a ray hit match raster for post_lighting() and transmissionColor", async () => {
  const host = await createTestHost(box());
  const entity = createEntity(
    "postLighting: on",
    "s.transmission = 1; s.transmissionColor = vec3f(1, 0, 0);",
    createPostLighting("color.gbr * 2"),
  );
  const raster = await host.renderStandard([entity]);
  expect(getMismatchRatio(await host.renderForward([entity]), raster)).toBeLessThan(0.01);
  expect(getMismatchRatio(await host.traceRays(entity), raster)).toBeLessThan(0.01);
});

test("a host that does not supply uv1 gives uv", async () => {
  const host = await createTestHost(plane());
  const entity = createEntity("model: unlit", "s.baseColor = vec3f(in.uv1 - in.uv + 0.25, 1);");
  for (const render of [host.renderStandard, host.renderVisibilityBuffer]) {
    expect((await render([entity]))[(SIZE / 2) * SIZE + SIZE / 2]).toEqual([0.25, 0.25, 1, 1]);
  }
  expect(host.reports).toEqual([]);
});
