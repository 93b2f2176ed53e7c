/** A minimal HD host in Node that renders the same entities through each path to float pixels. */

import { expect } from "vitest";
import { mat4, vec3 } from "wgpu-matrix";
import {
  addKernel,
  addMergePass,
  addRasterPass,
  GBUFFER_TARGETS,
  hostModule,
  OIT_TARGETS,
} from "../../adapters/hd/index.ts";
import { packCamera } from "../../runtime/camera.ts";
import { packFrame, packModel } from "../../runtime/index.ts";
import { uploadBuffer } from "../support/uploads.ts";
import { createBindings, createTestRuntime } from "./runtime.ts";
import {
  COVERAGE_WGSL,
  LIGHTING_WGSL,
  OIT_RESOLVE_WGSL,
  RAY_CAST_WGSL,
  READBACK_WGSL,
  SIZE,
  VERTEX_KERNEL_WGSL,
  VISIBILITY_WGSL,
} from "./shaders.ts";

const EYE = [0.2, 0.3, 3];
export const VIEW = mat4.lookAt(EYE, [0, 0, 0], [0, 1, 0]);
export const PROJECTION = mat4.perspective(0.6, 1, 0.5, 20);
const DEPTH = { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" } as const;
const HDR = [{ format: "rgba16float" }] as const;

/** All entities use `geometry`. An entity is `{ material, matrix, ...modelValues }`. */
export async function createTestHost(geometry, supplies = [], runtimeOptions = {}) {
  const { device, runtime, reports } = await createTestRuntime(runtimeOptions);

  const { COPY_DST, COPY_SRC, INDEX, MAP_READ, STORAGE, UNIFORM, VERTEX } = GPUBufferUsage;
  const createTarget = ({ format }) => {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return device.createTexture({ size: [SIZE, SIZE], format, usage });
  };
  const viewProjection = mat4.multiply(PROJECTION, VIEW);
  const frame = packFrame({
    viewProjection,
    position: EYE,
    forward: vec3.normalize(vec3.negate(EYE)),
    resolution: [SIZE, SIZE],
    sunDirection: vec3.normalize([-1, 1, 0.6]),
    sunColor: [0.9, 0.8, 0.7],
    sky: [0.2, 0.3, 0.4],
    ground: [0.1, 0.05, 0.05],
    time: 1.5,
  });
  const camera = supplies.includes("cameraMatrices")
    ? packCamera({ view: VIEW, projection: PROJECTION })
    : [];
  const models = uploadBuffer(device, STORAGE, new Float32Array(64 * 4));
  const vertices = uploadBuffer(device, VERTEX | STORAGE, geometry.vertices);
  const indices = uploadBuffer(device, INDEX | STORAGE, geometry.indices);
  const instances = uploadBuffer(device, VERTEX, Uint32Array.of(0, 1, 2, 3));
  const results = uploadBuffer(device, STORAGE | COPY_SRC, new Float32Array(SIZE * SIZE * 4));
  const [color, depth] = [createTarget(HDR[0]), createTarget(DEPTH)];
  const gbuffer = GBUFFER_TARGETS.map(createTarget);

  const storage = { buffer: { type: "read-only-storage" } };
  const shared = [
    [0, uploadBuffer(device, UNIFORM, Float32Array.of(...frame, ...camera)), { buffer: {} }],
    [1, models, storage],
    [30, vertices, storage],
    [31, indices, storage],
  ];
  const { FRAGMENT, COMPUTE } = GPUShaderStage;
  const sampleTypes = { rg32uint: "uint", depth32float: "depth" };
  const createTextureBinding = (image, binding) => {
    const sampleType = sampleTypes[image.format];
    return [binding, image.createView(), { texture: { sampleType } }, FRAGMENT];
  };
  const resultsBinding = [40, results, { buffer: { type: "storage" } }, COMPUTE];
  const allStages = GPUShaderStage.VERTEX | FRAGMENT | COMPUTE;
  const createGroup0 = (...extraBindings) =>
    createBindings(runtime, allStages, [...shared, ...extraBindings]);
  const scene = createGroup0();

  function submitCommands(encodeCommands) {
    const encoder = device.createCommandEncoder();
    encodeCommands(encoder);
    device.queue.submit([encoder.finish()]);
  }

  function runRenderPass(targets, { bindGroup }, hasDepth, encodeDraws) {
    submitCommands((encoder) => {
      const pass = encoder.beginRenderPass({
        colorAttachments: targets.map((target) => ({
          view: target.createView(),
          clearValue: [target.format === "r16float" ? 1 : 0, 0, 0, 0],
          loadOp: "clear",
          storeOp: "store",
        })),
        depthStencilAttachment: hasDepth
          ? { view: depth, depthClearValue: 1, depthLoadOp: "clear", depthStoreOp: "store" }
          : undefined,
      });
      pass.setBindGroup(0, bindGroup());
      encodeDraws(pass);
      pass.end();
    });
  }

  async function runComputePass(group, counts, bind) {
    const readback = device.createBuffer({ size: results.size, usage: COPY_DST | MAP_READ });
    submitCommands((encoder) => {
      const pass = encoder.beginComputePass();
      pass.setBindGroup(0, group);
      bind(pass);
      pass.dispatchWorkgroups(...counts);
      pass.end();
      encoder.copyBufferToBuffer(results, 0, readback, 0, results.size);
    });
    await readback.mapAsync(GPUMapMode.READ);
    const floats = new Float32Array(readback.getMappedRange());
    return Array.from({ length: SIZE * SIZE }, (_, index) => [
      ...floats.subarray(index * 4, index * 4 + 4),
    ]);
  }

  const reader = device.createComputePipeline({
    layout: "auto",
    compute: { module: device.createShaderModule({ code: READBACK_WGSL }) },
  });

  /** Reads a `SIZE` x `SIZE` texture as a row-major array of linear RGBA pixels. */
  function readPixels(image) {
    const entries = [results, image].map((resource, binding) => ({ binding, resource }));
    const group = device.createBindGroup({ layout: reader.getBindGroupLayout(0), entries });
    return runComputePass(group, [SIZE / 8, SIZE / 8], (pass) => pass.setPipeline(reader));
  }

  /** Prewarms, writes each entity's model record, and returns the draws. */
  async function prepareDraws(entities, getDraw) {
    await runtime.prewarm({ materials: entities.map(({ material }) => material) });
    runtime.update();
    return entities.map(({ material, matrix = mat4.identity(), ...values }, index) => {
      const draw = getDraw(material);
      const record = packModel(material, draw?.row, { matrix, ...values });
      device.queue.writeBuffer(models, index * 256, record);
      return draw;
    });
  }

  async function rasterizeEntities(pass, targets, entities) {
    const draws = await prepareDraws(entities, (material) => pass.draw(material));
    runRenderPass(targets, scene, true, (renderPass) => {
      renderPass.setIndexBuffer(indices, "uint32");
      renderPass.setVertexBuffer(0, vertices);
      renderPass.setVertexBuffer(1, instances);
      for (const [index, draw] of draws.entries()) {
        if (!draw) continue;
        runtime.bind(renderPass, draw);
        renderPass.drawIndexed(geometry.indices.length, 1, 0, 0, index);
      }
    });
    pass.dispose();
  }

  async function createHostPipeline(code, { layout }, state) {
    const handle = runtime.pipeline({ name: "host", code, layouts: [layout], state });
    await runtime.prewarm({ materials: [] });
    return handle.get();
  }

  async function renderFullScreen(code, images, features?) {
    const group = createGroup0(
      ...images.map((image, index) => createTextureBinding(image, 40 + index)),
    );
    const state = { vertex: {}, fragment: { targets: HDR } };
    const pipeline = await createHostPipeline(hostModule(code, features), group, state);
    runRenderPass([color], group, false, (renderPass) => {
      renderPass.setPipeline(pipeline);
      renderPass.draw(3);
    });
    return readPixels(color);
  }

  async function runKernel(name, code, entity, counts) {
    const unproject = uploadBuffer(device, UNIFORM, mat4.inverse(viewProjection));
    const { layout, bindGroup } = createGroup0(resultsBinding, [41, unproject, { buffer: {} }]);
    const kernel = addKernel(runtime, name, { layout, code, supplies });
    const [dispatch] = await prepareDraws([entity], kernel.dispatch);
    kernel.dispose();
    return runComputePass(bindGroup(), counts, (pass) => kernel.bind(pass, dispatch));
  }

  const raster = { ...scene, depthStencil: DEPTH, supplies };
  return {
    device,
    runtime,
    reports,
    readPixels,

    /** Renders with the standard profile's pass, the reference for the other paths. */
    async renderStandard(entities, features?) {
      await rasterizeEntities(
        runtime.addPass({ ...raster, targets: HDR, features }),
        [color],
        entities,
      );
      return readPixels(color);
    },

    async renderForward(entities) {
      const pass = addRasterPass(runtime, "forward", { ...raster, targets: HDR });
      await rasterizeEntities(pass, [color], entities);
      return readPixels(color);
    },

    async renderDeferred(entities, features?) {
      await rasterizeEntities(
        addRasterPass(runtime, "gbuffer", { ...raster, features }),
        gbuffer,
        entities,
      );
      return renderFullScreen(LIGHTING_WGSL, [...gbuffer, depth], features);
    },

    async renderShadow(entities) {
      await rasterizeEntities(addRasterPass(runtime, "gshadow", raster), [], entities);
      return renderFullScreen(COVERAGE_WGSL, [depth]);
    },

    async renderWeightedOit(entities) {
      const oitTargets = OIT_TARGETS.map(createTarget);
      await rasterizeEntities(addRasterPass(runtime, "oit", raster), oitTargets, entities);
      return renderFullScreen(OIT_RESOLVE_WGSL, oitTargets);
    },

    /** Each entity is a separate batch. */
    async renderVisibilityBuffer(entities) {
      const targets = [{ format: "rg32uint" }];
      const visibility = createTarget(targets[0]);
      const state = {
        vertex: { entryPoint: "vertex_main" },
        fragment: { targets },
        depthStencil: DEPTH,
      };
      const pipeline = await createHostPipeline(hostModule(VISIBILITY_WGSL), scene, state);
      const group = createGroup0(createTextureBinding(visibility, 32));
      const pass = addMergePass(runtime, group);
      const draws = await prepareDraws(entities, (material) => pass.draw(material));
      runRenderPass([visibility], scene, true, (renderPass) => {
        renderPass.setPipeline(pipeline);
        renderPass.draw(geometry.indices.length, entities.length);
      });
      runRenderPass(gbuffer, group, false, (renderPass) => {
        for (const [index, draw] of draws.entries()) {
          runtime.bind(renderPass, draw);
          renderPass.draw(3, 1, 0, index + 1);
        }
      });
      pass.dispose();
      return renderFullScreen(LIGHTING_WGSL, [...gbuffer, depth]);
    },

    traceRays: (entity) => runKernel("hit", RAY_CAST_WGSL, entity, [SIZE / 8, SIZE / 8]),
    computeMovedVertices: (entity, count) =>
      runKernel("vertex", VERTEX_KERNEL_WGSL, entity, [count]),
  };
}

/** Returns the fraction of pixels drawn in either image that differ by more than `tolerance`. */
export function getMismatchRatio(actual: number[][], expected: number[][], tolerance = 0.015) {
  const drawn = [...actual.keys()].filter((index) =>
    [...actual[index], ...expected[index]].some(Boolean),
  );
  expect(drawn.length).toBeGreaterThan(SIZE * 4);
  const isMismatch = (index) =>
    actual[index].some(
      (value, channel) => !(Math.abs(value - expected[index][channel]) <= tolerance),
    );
  return drawn.filter(isMismatch).length / drawn.length;
}
