/** The same shader as an imported material and in TSL, in two otherwise identical scenes. */

import { defineFamily } from "shaderkiln/internal";
import type { FamilyRecord, Vec3 } from "shaderkiln/runtime";
import { prewarm, toNodeMaterial } from "shaderkiln/three";
import {
  mix,
  normalView,
  positionGeometry,
  positionLocal,
  positionViewDirection,
  sin,
  smoothstep,
  time,
  uniform,
  uv,
  vec3,
} from "three/tsl";
import * as three from "three/webgpu";
import { getMedian } from "../support/comparison.ts";
import { runWithDevice } from "../support/page.ts";

const FRAME_COUNT = 40;

interface Workload {
  readonly record: FamilyRecord;
  readonly meshCount: number;
  readonly materialCount: number;
  readonly resolution: number;
  /** Each mesh's radius. The view is 2 units wide. */
  readonly radius: number;
}

export type FrameTimes = Record<
  "frame time" | "main thread time",
  { imported: number; tsl: number }
>;

function createTslMaterial(color: Vec3, count: number): three.Material {
  const [tint, stripes, sway] = [uniform(new three.Color(...color)), uniform(count), uniform(0.1)];
  const band = smoothstep(-0.3, 0.3, sin(uv().x.mul(stripes).add(time)));
  const rim = normalView.dot(positionViewDirection).saturate().oneMinus().pow(3);
  return new three.MeshStandardNodeMaterial({
    positionNode: positionLocal.add(vec3(sin(time.add(positionGeometry.y.mul(3))).mul(sway), 0, 0)),
    colorNode: tint.mul(mix(0.2, 1, band)),
    roughnessNode: mix(0.8, 0.3, band),
    emissiveNode: tint.mul(rim),
  });
}

function createScene(workload: Workload, createMaterial: typeof createTslMaterial): three.Scene {
  const materials = Array.from({ length: workload.materialCount }, (_, index) =>
    createMaterial([1, index / workload.materialCount, 0.2], 8 + index),
  );
  const sphere = new three.SphereGeometry(workload.radius, 8, 6);
  const sun = Object.assign(new three.DirectionalLight(0xffffff, 3), { castShadow: true });
  sun.position.set(1, 2, 3);
  sun.shadow.mapSize.setScalar(Math.min(workload.resolution, 1024));
  const scene = new three.Scene().add(sun, new three.HemisphereLight());
  const gridSize = Math.ceil(Math.sqrt(workload.meshCount));
  const getCoordinate = (cellIndex: number): number => ((cellIndex + 0.5) / gridSize) * 2 - 1;
  for (let index = 0; index < workload.meshCount; index++) {
    const mesh = new three.Mesh(sphere, materials[index % materials.length]);
    mesh.position.set(
      getCoordinate(index % gridSize),
      getCoordinate(Math.floor(index / gridSize)),
      0,
    );
    scene.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
  }
  return scene;
}

export function measureFrames(workload: Workload): Promise<FrameTimes> {
  return runWithDevice(async ({ device, canvas }) => {
    const renderer = new three.WebGPURenderer({ device, canvas });
    renderer.setSize(workload.resolution, workload.resolution, false);
    renderer.shadowMap.enabled = true;
    const camera = new three.PerspectiveCamera(28, 1, 0.1, 10).translateZ(4);
    const family = defineFamily(workload.record);
    const createImportedMaterial: typeof createTslMaterial = (tint, stripes) =>
      toNodeMaterial(family.material({ tint, stripes }));
    const runs = [createImportedMaterial, createTslMaterial].map((createMaterial) => ({
      scene: createScene(workload, createMaterial),
      recorded: [] as number[],
      finished: [] as number[],
    }));
    for (const { scene } of runs) await prewarm(renderer, scene, camera);

    // Frames are interleaved, so that drift in machine load affects both scenes equally.
    for (let frame = 0; frame < FRAME_COUNT; frame++) {
      for (const { scene, recorded, finished } of runs) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        renderer.render(scene, camera);
        recorded.push(performance.now() - start);
        await device.queue.onSubmittedWorkDone();
        finished.push(performance.now() - start);
      }
    }
    const getMedians = (metric: "recorded" | "finished"): { imported: number; tsl: number } => {
      const [imported = 0, tsl = 0] = runs.map((run) =>
        getMedian(run[metric].slice(FRAME_COUNT / 4)),
      );
      return { imported, tsl };
    };
    return { "frame time": getMedians("finished"), "main thread time": getMedians("recorded") };
  });
}
