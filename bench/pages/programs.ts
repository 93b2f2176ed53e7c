/** Unlit boxes in both renderers. Each export returns the CPU time per frame, in milliseconds. */

import { defineProgram } from "shaderkiln/internal";
import { createRuntime } from "shaderkiln/runtime";
import { box, mesh, perspectiveCamera, program, renderTree } from "shaderkiln/scene";
import { positionWorld, uniform, wgslFn } from "three/tsl";
import * as three from "three/webgpu";
import { measureFrameTime, runWithDevice } from "../support/page.ts";
import { CAMERA_DISTANCE, MOVING_STRIDE } from "../workloads/crowd.ts";

interface ProgramScene {
  readonly colorFunctions: readonly string[];
  readonly positions: readonly [number, number, number][];
}

const FRAME_COUNT = 20;

export function measureShaderkiln({
  positions,
  records,
}: ProgramScene & { records: Parameters<typeof defineProgram>[0][] }): Promise<number> {
  return runWithDevice(async ({ device, canvas }) => {
    const runtime = createRuntime(device);
    const camera = perspectiveCamera({ position: [0, 0, CAMERA_DISTANCE] });
    const view = renderTree(runtime, canvas, { camera });
    const programs = records.map((record) =>
      program(defineProgram(record)).set({ paint: { tint: [1, 1, 1], scale: 1 } }),
    );
    const geometry = box();
    const nodes = positions.map((position, index) =>
      mesh(geometry, programs[index % programs.length], { position }),
    );
    view.root.add(...nodes);
    await runtime.prewarm();
    const movingNodes = nodes.filter((_, index) => index % MOVING_STRIDE === 0);
    const frameTime = await measureFrameTime(device, FRAME_COUNT, (time) => {
      for (const [index, node] of movingNodes.entries()) {
        const [x, y] = node.position;
        node.setPosition(x, y, Math.sin(time + index));
      }
      view.render(time);
    });
    if (runtime.stats.createdAfterLoad || !view.stats.draws)
      throw new Error(
        `Expected draws > 0 and createdAfterLoad = 0, got ${view.stats.draws} and ${runtime.stats.createdAfterLoad}.`,
      );
    return frameTime;
  });
}

export function measureThree({ colorFunctions, positions }: ProgramScene): Promise<number> {
  return runWithDevice(async ({ device, canvas }) => {
    const renderer = await new three.WebGPURenderer({ device, canvas }).init();
    renderer.toneMapping = three.NeutralToneMapping;
    const camera = new three.PerspectiveCamera(50, 1, 0.1, 1000);
    camera.position.z = CAMERA_DISTANCE;
    const materials = colorFunctions.map((colorFunction) => {
      const values = { p: positionWorld, tint: uniform(new three.Color()), scale: uniform(1) };
      return new three.MeshBasicNodeMaterial({
        colorNode: wgslFn(colorFunction)(values) as three.Node<"vec3">,
      });
    });
    const geometry = new three.BoxGeometry();
    const meshes = positions.map((position, index) => {
      const node = new three.Mesh(geometry, materials[index % materials.length]);
      node.position.set(...position);
      return node;
    });
    const scene = new three.Scene().add(...meshes);
    await renderer.compileAsync(scene, camera);
    const movingNodes = meshes.filter((_, index) => index % MOVING_STRIDE === 0);
    return measureFrameTime(device, FRAME_COUNT, (time) => {
      for (const [index, node] of movingNodes.entries()) node.position.z = Math.sin(time + index);
      renderer.render(scene, camera);
    });
  });
}
