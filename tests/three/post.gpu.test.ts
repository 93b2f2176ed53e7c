import { mix, pass, renderOutput } from "three/tsl";
import {
  LinearSRGBColorSpace,
  NearestFilter,
  PerspectiveCamera,
  RenderPipeline,
} from "three/webgpu";
import { expect, onTestFinished, test } from "vitest";
import { conditions, toNodeMaterial, toPostNode } from "../../adapters/three/index.ts";
import * as hot from "../../runtime/hot/index.ts";
import { createEffect } from "../effects/effects.ts";
import { createMatteMaterial, createUnlitMaterial } from "../renderer/test-materials.ts";
import { SIZE } from "../renderer/test-view.ts";
import { compileRecord } from "../support/records.ts";
import { createPostShader } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad, createTestScene, loggedMessages, setPosition } from "./harness.ts";

/** Renders UVs as red and green by default. `createOutputNode` receives the scene pass. */
function createPostScene(
  createOutputNode,
  {
    objects = [createQuad(createUnlitMaterial("vec3f(in.uv, 0)"))],
    isEncoded = false,
    ...options
  } = {},
) {
  return createTestScene(objects, {
    ...options,
    onSetup({ renderer, scene, camera }) {
      if (!isEncoded) renderer.outputColorSpace = LinearSRGBColorSpace;
      const pipeline = new RenderPipeline(renderer);
      pipeline.outputNode = createOutputNode(
        pass(scene, camera, { samples: options.samples ?? 0 }),
        pipeline,
      );
      return () => pipeline.render();
    },
  });
}

test("an effect reads the input color, other pixels, its pixel position and the time", async () => {
  conditions.time = 3;
  onTestFinished(() => void Object.assign(conditions, { time: undefined }));
  const probeEffect = createEffect(
    "vec3f(in.color.g, scene_color(1 - in.uv).g, in.pixel.y + in.resolution.x + in.time)",
  );
  const { renderHdr } = await createPostScene((scenePass) => toPostNode(probeEffect, scenePass));
  expectNear((await renderHdr())(4, 0), [1 / 64, 63 / 64, 0.5 + SIZE + 3]);
});

test.each([0, 4])(
  "depth is in meters, and equals the far plane where nothing was drawn (%i samples)",
  async (samples) => {
    const depthEffect = createEffect(
      "vec3f(in.depth, scene_depth(vec2f(9, 0.5)), scene_depth(vec2f(-9, 0.5)))",
    );
    const { renderHdr } = await createPostScene((scenePass) => toPostNode(depthEffect, scenePass), {
      objects: [setPosition(createQuad(createUnlitMaterial("vec3f()")), -1, 0, 0)],
      camera: setPosition(new PerspectiveCamera(20, 1, 0.1, 50), 0, 0, 5),
      samples,
    });
    expectNear((await renderHdr())(4), [5, 50, 5]);
  },
);

test("effects chain and mix, read params and textures, and apply set() with no new pipeline", async () => {
  const gain = createEffect(
    "in.color * params.gain + tex_wash(in.uv).rgb",
    "param gain: f32 = 2",
    'texture wash: color = "white"',
  );
  const swap = createEffect("in.color.brg");
  const { renderHdr, countLatePipelines } = await createPostScene(
    (scenePass) => {
      const first = toPostNode(gain, scenePass);
      return mix(toPostNode(swap, first), first, 0.25);
    },
    { objects: [createQuad(createUnlitMaterial("vec3f(1, 0, 0)"))] },
  );
  expectNear((await renderHdr())(), [1.5, 2.5, 1]);
  gain.set({ gain: 4, wash: "black" });
  expectNear((await renderHdr())(), [1, 3, 0]);
  expect(countLatePipelines()).toBe(0);
});

test("an input with nearest filtering is readable", async () => {
  const { renderHdr } = await createPostScene((scenePass) => {
    Object.assign(scenePass.renderTarget.texture, {
      minFilter: NearestFilter,
      magFilter: NearestFilter,
    });
    return toPostNode(createEffect("in.color"), scenePass);
  });
  expectNear((await renderHdr())(31, 0), [63 / 64, 1 / 64, 0]);
});

test("an afterTonemap effect runs after renderOutput(), and is reported otherwise", async () => {
  const invert = createEffect("1 - in.color", "slot: afterTonemap");
  const options = { objects: [createQuad(createUnlitMaterial("vec3f(0.214)"))], isEncoded: true };
  const { renderHdr } = await createPostScene((scenePass, pipeline) => {
    pipeline.outputColorTransform = false;
    return toPostNode(invert, renderOutput(scenePass));
  }, options);
  expectNear((await renderHdr())(), 0.5);
  expect(loggedMessages).toEqual([]);
  await createPostScene((scenePass) => toPostNode(invert, scenePass));
  expect(loggedMessages.splice(0)).toEqual([
    expect.stringMatching(/screen-effect.*outputColorTransform/),
  ]);
});

test("a hot-reloaded effect applies in the next frame", async () => {
  const reloadShader = (color) =>
    hot.defineFamily("effect", compileRecord(createPostShader(color)));
  const hotEffect = reloadShader("vec3f(1)").material();
  const { renderHdr } = await createPostScene((scenePass) => toPostNode(hotEffect, scenePass));
  expectNear((await renderHdr())(), 1);
  reloadShader("vec3f(2)");
  await hot.reloaded();
  expectNear((await renderHdr())(), 2);
});

test("a shader of the wrong kind, or depth without a scene pass, throws a descriptive error", () => {
  const input = renderOutput(pass());
  expect(() => toNodeMaterial(createEffect("in.color"))).toThrow("cannot draw post on a mesh");
  expect(() => toPostNode(createMatteMaterial(), input)).toThrow(
    "must have kind: post, got kind: surface",
  );
  expect(() => toPostNode(createEffect("vec3f(in.depth)"), input)).toThrow(
    "scenePass must be the scene's pass()",
  );
});
