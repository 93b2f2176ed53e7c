/** The scene: three.js lights, shadows and skinning on meshes that use imported materials. */

import type { AnyMaterial, Vec3 } from "shaderkiln/runtime";
import { setInstance, toNodeMaterial } from "shaderkiln/three";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import {
  AnimationMixer,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  DirectionalLight,
  Fog,
  HemisphereLight,
  Mesh,
  MeshStandardNodeMaterial,
  type Object3D,
  PlaneGeometry,
  Scene,
  SphereGeometry,
} from "three/webgpu";
import dissolve from "../../fixtures/materials/dissolve.material.json";
import forceField from "../../fixtures/materials/force-field.material.json";
import hologram from "../../fixtures/materials/hologram.material.json";
import marble from "../../fixtures/materials/marble.material.json";
import toon from "../../fixtures/materials/toon.material.json";
import water from "../../fixtures/materials/water.material.json";

const BACKGROUND_COLOR = "#3d4680";
const SHADOWS = { castShadow: true, receiveShadow: true };
const PEDESTAL = new CylinderGeometry(1.15, 1.25, 2, 64);
/** Animation time offset between consecutive octopuses, which desynchronizes them. */
const TIME_OFFSET_SECONDS = 1.3;

const eye = toon.clone();
eye.set({ tint: "#ffffff" });
const pupil = toon.clone();
pupil.set({ tint: "#14101e" });

interface Pool {
  readonly scene: Scene;
  readonly shield: Mesh;
  setSkin(color: `#${string}`): void;
  setDissolve(progress: number): void;
  setTime(seconds: number): void;
}

interface OctopusInstance {
  readonly objects: readonly Object3D[];
  /** The octopus's meshes. */
  readonly meshes: readonly Mesh[];
  readonly mixer: AnimationMixer;
}

/** Replacement materials, keyed by the material names in the glTF model. */
type MaterialOverrides = Record<"skin" | "eye" | "pupil", AnyMaterial>;

export function createPool(model: GLTF): Pool {
  const hologramMaterials = { skin: hologram, eye: hologram, pupil: hologram };
  const dissolving = createOctopusInstance(model, [2.7, 0.6, -0.9], { skin: dissolve, eye, pupil });
  const instances = [
    createOctopusInstance(model, [0, 0.35, 0.6], { skin: toon, eye, pupil }),
    createOctopusInstance(model, [-2.7, 0.6, -0.9], hologramMaterials),
    dissolving,
  ];
  const shield = createMesh(forceField, new SphereGeometry(1.6, 48, 32), [0, 0.5, 0.6]);
  shield.visible = false;

  const scene = new Scene();
  scene.background = new Color(BACKGROUND_COLOR);
  scene.fog = new Fog(BACKGROUND_COLOR, 9, 20);
  scene.add(
    ...instances.flatMap(({ objects }) => objects),
    ...createWaterAndFloor(),
    shield,
    ...createLights(),
  );
  return {
    scene,
    shield,
    setSkin: (tint) => toon.set({ tint }),
    setDissolve(progress) {
      for (const mesh of dissolving.meshes) setInstance(mesh, dissolve, { progress });
    },
    setTime(seconds) {
      for (const [index, { mixer }] of instances.entries())
        mixer.setTime(seconds + index * TIME_OFFSET_SECONDS);
    },
  };
}

function createMesh(material: AnyMaterial, geometry: BufferGeometry, position: Vec3): Mesh {
  const mesh = Object.assign(new Mesh(geometry, toNodeMaterial(material)), SHADOWS);
  mesh.position.set(...position);
  return mesh;
}

/** Creates an octopus on a pedestal whose top is at `position`. */
function createOctopusInstance(
  model: GLTF,
  position: Vec3,
  materials: MaterialOverrides,
): OctopusInstance {
  const octopus = clone(model.scene);
  octopus.position.set(...position);
  const meshes = octopus.getObjectsByProperty("isMesh", true) as Mesh[];
  for (const mesh of meshes) {
    const { name } = mesh.material as { name: keyof MaterialOverrides };
    Object.assign(mesh, SHADOWS, { material: toNodeMaterial(materials[name]) });
  }
  const mixer = new AnimationMixer(octopus);
  for (const clip of model.animations) mixer.clipAction(clip).play();
  return {
    objects: [createMesh(marble, PEDESTAL, position).translateY(-1), octopus],
    meshes,
    mixer,
  };
}

function createWaterAndFloor(): Object3D[] {
  const createPlane = (segments: number): BufferGeometry =>
    new PlaneGeometry(50, 50, segments, segments).rotateX(-Math.PI / 2);
  const surface = createMesh(water, createPlane(120), [0, 0, 0]);
  // three.js sorts transparent objects by their centers, but the water must draw first.
  surface.renderOrder = -1;
  const sand = new Mesh(createPlane(1), new MeshStandardNodeMaterial({ color: "#b9a27a" }));
  sand.receiveShadow = true;
  return [surface, sand.translateY(-1.2)];
}

function createLights(): Object3D[] {
  const sun = new DirectionalLight("#ffe9cf", 2.6);
  sun.castShadow = true;
  sun.position.set(-5, 7, 5);
  sun.shadow.mapSize.setScalar(2048);
  Object.assign(sun.shadow, { normalBias: 0.03, radius: 2 });
  return [sun, new HemisphereLight("#9db4ff", "#3a3350", 1.5)];
}
