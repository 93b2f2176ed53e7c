/** Compares 10,000 meshes that use programs with three.js node materials. */

import { compileProgram } from "shaderkiln/compiler";
import { openBrowser } from "../support/browser.ts";
import type { Comparison } from "../support/comparison.ts";
import { generateCrowd } from "../workloads/crowd.ts";

const MESH_COUNT = 10_000;
const SHADER_COUNT = 20;

const FRAGMENT = `struct Paint { tint: vec3f, scale: f32 }
@group(1) @binding(0) var<uniform> paint: Paint;
@fragment fn shade(in: SceneVarying) -> @location(0) vec4f {
  return vec4f(look(in.worldPosition, paint.tint, paint.scale), 1);
}`;

const createVertexStage = (declarations: string, cameraAndModel: string): string => `${declarations}
@vertex fn place(@location(0) at: vec3f, @location(1) normal: vec3f) -> SceneVarying {
  return sceneVertex(${cameraAndModel}, at, normal, vec2f());
}`;

/** The vertex stage that each form of `program()` appends to `FRAGMENT`. */
const FORMS = {
  "{ fragment }": "",
  "{ shader }": createVertexStage(
    `@group(0) @binding(0) var<uniform> camera: SceneCamera;
    @group(0) @binding(1) var<uniform> model: SceneModel;`,
    "camera, model",
  ),
  "{ shader } with one binding": createVertexStage(
    `struct Both { camera: SceneCamera, model: SceneModel }
    @group(0) @binding(0) var<uniform> both: Both;`,
    "both.camera, both.model",
  ),
};

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const crowd = generateCrowd(seed);
  const scene = {
    colorFunctions: crowd.colorFunctions.slice(0, SHADER_COUNT),
    positions: crowd.boxes.slice(0, MESH_COUNT).map(({ position }) => position),
  };
  const browser = await openBrowser();
  try {
    const value = await browser.call<number>("programs", "measureThree", scene);
    for (const [form, vertex] of Object.entries(FORMS)) {
      const records = scene.colorFunctions.map(
        (colorFunction) => compileProgram(colorFunction + FRAGMENT + vertex).program,
      );
      yield {
        label: `CPU time per frame for ${MESH_COUNT} meshes of ${form}, with 10% moving`,
        measured: await browser.call<number>("programs", "measureShaderkiln", {
          ...scene,
          records,
        }),
        unit: "ms",
        baseline: { name: "three.js with plain meshes", value },
        goal: { maxRatio: 0.25 },
      };
    }
  } finally {
    await browser.close();
  }
}
