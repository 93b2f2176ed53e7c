/** The crowd in three.js, with the same WGSL base color, lights and tonemapping. */

import { attribute, materialColor, materialReference, positionGeometry, wgslFn } from "three/tsl";
import * as three from "three/webgpu";
import { type DeviceContext, measureFrameTime, runWithDevice } from "../support/page.ts";
import { CAMERA_DISTANCE, type Crowd, MOVING_STRIDE } from "../workloads/crowd.ts";

type Box = Crowd["boxes"][number];
type MaterialValues = Crowd["materials"][number];

/** One mesh per box. Materials with the same shader share a color node, and thus a program. */
export function measureMeshes(crowd: Crowd): Promise<{ load: number; frame: number }> {
  return runWithDevice(async (context) => {
    const start = performance.now();
    const { renderer, scene, camera } = await createScene(context);
    const geometries = crowd.colorFunctions.map(() => new three.BoxGeometry());
    const scale = materialReference("userData.scale", "float");
    const colorNodes = crowd.colorFunctions.map((colorFunction) =>
      createColorNode(colorFunction, materialColor.rgb, scale),
    );
    const materials = crowd.materials.map(({ shaderIndex, tint, scale }) => {
      const color = new three.Color(...tint);
      return new three.MeshStandardNodeMaterial({
        colorNode: colorNodes[shaderIndex],
        color,
        userData: { scale },
      });
    });
    const meshes = crowd.boxes.map(({ material, position }) => {
      const mesh = new three.Mesh(
        geometries[(crowd.materials[material] as MaterialValues).shaderIndex],
        materials[material],
      );
      mesh.position.set(...position);
      return mesh;
    });
    scene.add(...meshes);
    await renderer.compileAsync(scene, camera);
    renderer.render(scene, camera);
    await context.device.queue.onSubmittedWorkDone();
    const load = performance.now() - start;

    const frame = await measureFrameTime(context.device, 20, (time) => {
      for (let index = 0; index < meshes.length; index += MOVING_STRIDE) {
        (meshes[index] as three.Mesh).position.z = Math.sin(time + index);
      }
      renderer.render(scene, camera);
    });
    return { load, frame };
  });
}

/**
 * One `InstancedMesh` per shader, with material values as an instance attribute. Returns the lower
 * of the frame times with and without a render bundle.
 */
export function measureInstanced(crowd: Crowd): Promise<number> {
  return runWithDevice(async (context) => {
    const { renderer, scene, camera } = await createScene(context);
    const getShaderIndex = ({ material }: Box): number =>
      (crowd.materials[material] as MaterialValues).shaderIndex;
    const boxesByShader = crowd.colorFunctions.map((_, shaderIndex) =>
      crowd.boxes.filter((box) => getShaderIndex(box) === shaderIndex),
    );
    const meshes = crowd.colorFunctions.map((colorFunction, index) =>
      createInstancedMesh(crowd, colorFunction, boxesByShader[index] as Box[]),
    );
    const movingBoxes = crowd.boxes
      .filter((_, index) => index % MOVING_STRIDE === 0)
      .map((box) => ({
        position: box.position,
        mesh: meshes[getShaderIndex(box)] as three.InstancedMesh,
        instanceIndex: (boxesByShader[getShaderIndex(box)] as Box[]).indexOf(box),
      }));
    const matrix = new three.Matrix4();
    const renderFrame = (time: number): void => {
      for (const { position, mesh, instanceIndex } of movingBoxes) {
        mesh.setMatrixAt(
          instanceIndex,
          matrix.makeTranslation(position[0], position[1], Math.sin(time + instanceIndex)),
        );
        mesh.instanceMatrix.needsUpdate = true;
      }
      renderer.render(scene, camera);
    };
    await renderer.compileAsync(scene.add(...meshes), camera);
    const unbundledTime = await measureFrameTime(context.device, 60, renderFrame);
    scene.add(new three.BundleGroup().add(...meshes));
    return Math.min(unbundledTime, await measureFrameTime(context.device, 60, renderFrame));
  });
}

function createInstancedMesh(
  crowd: Crowd,
  colorFunction: string,
  boxes: readonly Box[],
): three.InstancedMesh {
  const values = boxes.flatMap(({ material }) => {
    const { tint, scale } = crowd.materials[material] as MaterialValues;
    return [...tint, scale];
  });
  const geometry = new three.BoxGeometry();
  geometry.setAttribute("values", new three.InstancedBufferAttribute(Float32Array.from(values), 4));
  const instanceValues = attribute<"vec4">("values", "vec4");
  const material = new three.MeshStandardNodeMaterial({
    colorNode: createColorNode(colorFunction, instanceValues.rgb, instanceValues.a),
  });
  const mesh = new three.InstancedMesh(geometry, material, boxes.length);
  for (const [instanceIndex, { position }] of boxes.entries()) {
    mesh.setMatrixAt(instanceIndex, new three.Matrix4().makeTranslation(...position));
  }
  mesh.frustumCulled = mesh.matrixAutoUpdate = false;
  return mesh;
}

function createColorNode(
  colorFunction: string,
  tint: three.Node,
  scale: three.Node,
): three.Node<"vec3"> {
  return wgslFn(colorFunction)({ p: positionGeometry, tint, scale }) as three.Node<"vec3">;
}

async function createScene({ device, canvas }: DeviceContext) {
  const renderer = await new three.WebGPURenderer({ device, canvas }).init();
  renderer.toneMapping = three.NeutralToneMapping;
  const scene = new three.Scene().add(new three.DirectionalLight(), new three.HemisphereLight());
  const camera = new three.PerspectiveCamera(50, 1, 0.1, 1000);
  camera.position.z = CAMERA_DISTANCE;
  return { renderer, scene, camera };
}
