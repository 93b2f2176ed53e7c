import { pass } from "three/tsl";
import { LinearSRGBColorSpace, RenderPipeline } from "three/webgpu";
import { expect, test } from "vitest";
import { toPostNode } from "../../adapters/three/index.ts";
import { defineFamily, defineMaterial } from "../../runtime/internal.ts";
import { createUnlitMaterial } from "../renderer/test-materials.ts";
import { compileRecord } from "../support/records.ts";
import { createColorShader, createPostShader, createUnlitShader } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad, createTestScene, loggedMessages, renderObjects } from "./harness.ts";

const BLUE_FALLBACK = [0, 0, 1, 1, 0, 0, 0, 1, 0];

test.for([
  ["cameraMatrices", "camera.view[0].xyz"],
  ["sceneColor", "scene_color(in.uv)"],
  ["sun.color", "sun.color"],
  ["scene_depth", "vec3f(scene_depth(in.uv))"],
])("a surface that needs %s is reported, and draws its fallback", async ([missing, color]) => {
  const source = createColorShader(color, "//! blend: blend", "//! reads: color, depth");
  const family = defineFamily({ ...compileRecord(source), name: `needs ${missing}` });
  const material = defineMaterial(family, { name: "material", standIn: BLUE_FALLBACK });
  expectNear((await renderObjects([createQuad(material)]))(), [0, 0, 1]);
  expect(loggedMessages.splice(0)).toEqual([
    expect.stringMatching(`render.shader.fallback. needs ${missing}: .* supply: ${missing}$`),
  ]);
});

test.for([
  ["cameraMatrices", "camera.view[0].xyz"],
  ["previousColor", "previous_color(in.uv)"],
  ["sun_shadow", "vec3f(sun_shadow(vec3f(), vec3f()))"],
])("an effect that needs %s is reported, and skipped", async ([missing, color]) => {
  const effect = defineFamily(compileRecord(createPostShader(color), `rays ${missing}`)).defaults;
  const { renderHdr } = await createTestScene([createQuad(createUnlitMaterial("vec3f(0, 1, 0)"))], {
    onSetup({ renderer, scene, camera }) {
      renderer.outputColorSpace = LinearSRGBColorSpace;
      const pipeline = new RenderPipeline(renderer);
      pipeline.outputNode = toPostNode(effect, pass(scene, camera));
      return () => pipeline.render();
    },
  });
  expectNear((await renderHdr())(), [0, 1, 0]);
  expect(loggedMessages.splice(0)).toEqual([
    expect.stringMatching(`screen-effect. rays ${missing}: .*${missing}$`),
  ]);
});

test("the camera's position and time_phase() need no capability", async () => {
  const material = createUnlitMaterial("camera.position + time_phase(0)");
  expectNear((await renderObjects([createQuad(material)]))(), [0, 0, 5]);
});

test.for([
  ["depthOffset", "s.depthOffset = 1;"],
  ["sunShadow", "s.baseColor *= sun_shadow(in.worldPos, in.normal);"],
])("a surface with the extension %s is reported, and draws its fallback", async ([name, body]) => {
  const source = createUnlitShader("", "vec3f(1)", body);
  const family = defineFamily(compileRecord(source, `uses ${name}`));
  const material = defineMaterial(family, { name: "material", standIn: BLUE_FALLBACK });
  expectNear((await renderObjects([createQuad(material)]))(), [0, 0, 1]);
  expect(loggedMessages.splice(0)).toEqual([expect.stringMatching(`uses ${name}: .*: ${name}$`)]);
});

test("uv1 equals uv", async () => {
  const material = createUnlitMaterial("vec3f(in.uv1 - in.uv + 0.5, 1)");
  expectNear((await renderObjects([createQuad(material)]))(), [0.5, 0.5, 1]);
});
