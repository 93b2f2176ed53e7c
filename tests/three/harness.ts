/** Runs three.js on Node's WebGPU. A test fails on any validation error or three.js log. */

import {
  HalfFloatType,
  Mesh,
  OrthographicCamera,
  PlaneGeometry,
  RenderTarget,
  Scene,
  WebGPURenderer,
} from "three/webgpu";
import { afterEach, beforeEach, expect, onTestFinished, vi } from "vitest";
import { prewarm, toNodeMaterial } from "../../adapters/three/index.ts";
import { device as coreDevice, readPixels, SIZE } from "../renderer/test-view.ts";
import { getNagaError } from "../support/oracles.ts";

// The three.js animation loop requires these. Frames advance only when a test renders one.
globalThis.self ??= { requestAnimationFrame: () => 0, cancelAnimationFrame() {} };
globalThis.requestAnimationFrame ??= setImmediate;
globalThis.ProgressEvent ??= class {
  constructor(_type, fields) {
    Object.assign(this, fields);
  }
};

/** Console warnings and errors. A test must remove the lines that it expects. */
export const loggedMessages: string[] = [];

beforeEach(() => {
  for (const level of ["warn", "error"]) {
    vi.spyOn(console, level).mockImplementation((...parts) => loggedMessages.push(parts.join(" ")));
  }
});
afterEach(() => {
  vi.restoreAllMocks();
  expect(loggedMessages.splice(0)).toEqual([]);
});

/** Creates a quad that fills the default camera's view. */
export const createQuad = (material, properties = {}) =>
  Object.assign(new Mesh(new PlaneGeometry(2, 2), toNodeMaterial(material)), properties);

export const setPosition = (object, ...position) => {
  object.position.set(...position);
  return object;
};

/** Creates a prewarmed scene. The default camera is at z = 5, faces -Z and spans [-1, 1]. */
export async function createTestScene(
  objects,
  { device = coreDevice, camera, samples = 0, onSetup, ...options } = {},
) {
  camera ??= setPosition(new OrthographicCamera(-1, 1, 1, -1, 0.1, 100), 0, 0, 5);
  const canvas = { width: SIZE, height: SIZE, style: {}, getContext: () => undefined };
  const renderer = new WebGPURenderer({ device, canvas });
  const target = new RenderTarget(SIZE, SIZE, { type: HalfFloatType, samples });
  const scene = new Scene().add(...objects);
  // three.js reuses descriptor objects, so copy `code` at call time.
  const shaderCodes: string[] = [];
  vi.spyOn(device, "createShaderModule").mockImplementation((descriptor) => {
    shaderCodes.push(descriptor.code);
    return GPUDevice.prototype.createShaderModule.call(device, descriptor);
  });
  const pipelineSpies = ["createRenderPipeline", "createRenderPipelineAsync"].map((name) =>
    vi.spyOn(device, name),
  );
  const countPipelines = () => pipelineSpies.flatMap((spy) => spy.mock.calls).length;
  onTestFinished(() => renderer.dispose());

  await renderer.init();
  renderer.shadowMap.enabled = true;
  renderer.setRenderTarget(target);
  renderer.setClearColor(0, 1);
  const render = onSetup?.({ renderer, scene, camera }) ?? (() => renderer.render(scene, camera));
  await prewarm(renderer, scene, camera, { ...options, render });
  const prewarmedCount = countPipelines();
  // Tint has already validated every module in `createShaderModule`.
  const adapterCodes = shaderCodes.filter((code) => code.includes("pl_"));
  expect(adapterCodes.flatMap((code) => getNagaError(code) ?? [])).toEqual([]);

  return {
    renderer,
    scene,
    camera,
    shaderCodes,
    countLatePipelines: () => countPipelines() - prewarmedCount,
    /** Renders a frame and returns its linear pixels. */
    renderHdr() {
      renderer.updateFrame(0);
      render();
      return readPixels(renderer.backend.get(target.texture).texture, device);
    },
  };
}

export async function renderObjects(objects, options = {}) {
  return (await createTestScene(objects, options)).renderHdr();
}
