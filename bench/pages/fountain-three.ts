/** The fountain in three.js, which has no emitter: an instanced sprite, simulated in two ways. */

import * as tsl from "three/tsl";
import * as three from "three/webgpu";
import { measureDuration, measureFrameTime, runWithDevice } from "../support/page.ts";
import * as workload from "../workloads/fountain.ts";
import type { FountainTimes } from "./fountain.ts";

interface Simulation {
  /** A sprite's position in `xyz`, and its normalized age in `w`. */
  readonly state: three.Node<"vec4">;
  step(renderer: three.WebGPURenderer, time: number): void;
}

const TIME_STEP = 1 / 60;
const CONE_COSINE_RANGE = 1 - Math.cos((workload.SPREAD * Math.PI) / 180);

/** Simulates the sprites in JavaScript, and uploads their states every frame. */
export function measureCpuSimulation({ spriteCount }: workload.Fountain): Promise<FountainTimes> {
  const states = new Float32Array(spriteCount * 4);
  // The fourth component is the rate of change of the normalized age.
  const velocities = new Float32Array(spriteCount * 4).fill(1 / workload.LIFETIME);
  const attribute = new three.InstancedBufferAttribute(states, 4);
  const spawnSprite = (offset: number, x: number, age: number): void => {
    const up = 1 - Math.random() * CONE_COSINE_RANGE;
    const radial = Math.sqrt(1 - up * up) * workload.SPEED;
    const azimuth = Math.random() * 2 * Math.PI;
    states.set([x, 0, 0, age], offset);
    velocities.set(
      [Math.cos(azimuth) * radial, up * workload.SPEED, Math.sin(azimuth) * radial],
      offset,
    );
  };
  for (let index = 0; index < spriteCount; index++) spawnSprite(index * 4, 0, index / spriteCount);
  return measureSimulation(spriteCount, {
    state: tsl.instancedDynamicBufferAttribute<"vec4">(attribute, "vec4"),
    step(_, time) {
      for (let offset = 0; offset < states.length; offset += 4) {
        velocities[offset + 1] = (velocities[offset + 1] as number) + workload.GRAVITY * TIME_STEP;
        for (let component = offset; component < offset + 4; component++) {
          states[component] =
            (states[component] as number) + (velocities[component] as number) * TIME_STEP;
        }
        if ((states[offset + 3] as number) >= 1) spawnSprite(offset, Math.sin(time), 0);
      }
      attribute.needsUpdate = true;
    },
  });
}

/** Simulates the sprites in a compute pass. */
export function measureGpuSimulation({ spriteCount }: workload.Fountain): Promise<FountainTimes> {
  const { hash, instanceIndex: index, vec3, vec4 } = tsl;
  const ages = Float32Array.from({ length: spriteCount * 4 }, (_, offset) =>
    offset % 4 === 3 ? offset / 4 / spriteCount : 0,
  );
  const states = tsl.instancedArray(ages, "vec4");
  const origin = tsl.uniform(0);
  const updateKernel = tsl
    .Fn(() => {
      const state = states.element(index);
      const up = hash(index).mul(CONE_COSINE_RANGE).oneMinus();
      const radial = up.mul(up).oneMinus().sqrt();
      const azimuth = hash(index.add(spriteCount)).mul(2 * Math.PI);
      const initialVelocity = vec3(azimuth.cos().mul(radial), up, azimuth.sin().mul(radial)).mul(
        workload.SPEED,
      );
      const velocity = initialVelocity.add(
        vec3(0, state.w.mul(workload.LIFETIME * workload.GRAVITY), 0),
      );
      const nextState = state.add(vec4(velocity, 1 / workload.LIFETIME).mul(TIME_STEP));
      state.assign(tsl.select(nextState.w.lessThan(1), nextState, vec4(origin, 0, 0, 0)));
    })()
    .compute(spriteCount);
  return measureSimulation(spriteCount, {
    state: states.toAttribute(),
    step(renderer, time) {
      origin.value = Math.sin(time);
      renderer.compute(updateKernel);
    },
  });
}

function measureSimulation(count: number, { state, step }: Simulation): Promise<FountainTimes> {
  return runWithDevice(async ({ device, canvas }) => {
    const renderer = await new three.WebGPURenderer({ device, canvas }).init();
    renderer.toneMapping = three.NeutralToneMapping;
    const camera = new three.PerspectiveCamera(50, 1, 0.1, 1000);
    camera.position.z = workload.CAMERA_DISTANCE;
    const falloff = tsl.uv().sub(0.5).lengthSq().mul(4).oneMinus().saturate();
    const material = new three.SpriteNodeMaterial({
      positionNode: state.xyz,
      scaleNode: tsl.float(workload.SIZE),
      opacityNode: falloff.mul(falloff).mul(state.w.oneMinus()),
      blending: three.AdditiveBlending,
      depthWrite: false,
    });
    const sprite = Object.assign(new three.Sprite(material), { count, frustumCulled: false });
    const scene = new three.Scene().add(sprite);
    const renderFrame = (time: number): void => {
      step(renderer, time);
      renderer.render(scene, camera);
    };
    const load = await measureDuration(async () => {
      await renderer.compileAsync(scene, camera);
      renderFrame(0);
      await device.queue.onSubmittedWorkDone();
    });
    return { load, frame: await measureFrameTime(device, workload.FRAME_COUNT, renderFrame) };
  });
}
