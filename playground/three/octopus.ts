/** Generates the page's model: a binary glTF of a skinned octopus with one looping animation. */

import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import {
  AnimationClip,
  Bone,
  type BufferGeometry,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  MeshStandardMaterial,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  Uint16BufferAttribute,
  Vector3,
} from "three/webgpu";
import { clamp } from "../shared/math.ts";

const ARM_COUNT = 8;
const JOINTS_PER_ARM = 10;
/** In meters, from the center of the body. */
const ARM_LENGTH = 1.35;
const ARM_HEIGHT = 0.3;
const JOINT_LENGTH = ARM_LENGTH / JOINTS_PER_ARM;

const LOOP_SECONDS = 4;
const KEYFRAME_COUNT = 24;

const createRange = (length: number): number[] => Array.from({ length }, (_, index) => index);
const getArmHeading = (arm: number): number => ((arm + 0.5) / ARM_COUNT) * 2 * Math.PI;

/** The model's materials are named `skin`, `eye` and `pupil`. */
export async function generateOctopus(): Promise<ArrayBuffer> {
  const head = Object.assign(new Bone(), { name: "head" });
  head.position.y = ARM_HEIGHT;
  const arms = createRange(ARM_COUNT).map(createArmBones);
  const model = new Group().add(head, ...arms.flatMap((bones) => bones.slice(0, 1)));
  model.updateMatrixWorld();
  const skeleton = new Skeleton([head, ...arms.flat()]);

  const sides = [-1, 1];
  const parts = {
    skin: [
      createHeadSphere(0.52, 0, 0.82, -0.08),
      createHeadSphere(0.4, 0, 0.5, 0),
      ...createRange(ARM_COUNT).map(createArm),
    ],
    eye: sides.map((side) => createHeadSphere(0.17, side * 0.21, 0.68, 0.33)),
    pupil: sides.map((side) => createHeadSphere(0.09, side * 0.21, 0.69, 0.44)),
  };
  for (const [name, geometries] of Object.entries(parts)) {
    const mesh = new SkinnedMesh(mergeGeometries(geometries), new MeshStandardMaterial({ name }));
    mesh.bind(skeleton);
    model.add(mesh);
  }

  const tracks = [
    createRotationTrack(head, (phase) => 0.1 * Math.sin(phase)),
    ...arms.flatMap((bones, arm) =>
      bones.map((bone, joint) =>
        createRotationTrack(bone, (phase) => getJointAngle(arm, joint, phase)),
      ),
    ),
  ];
  const animations = [new AnimationClip("idle", LOOP_SECONDS, tracks)];
  return (await new GLTFExporter().parseAsync(model, { binary: true, animations })) as ArrayBuffer;
}

/** Returns a joint's upward pitch in radians: a rest pose plus a wave that travels to the tip. */
function getJointAngle(arm: number, joint: number, phase: number): number {
  const armFraction = joint / JOINTS_PER_ARM;
  const restAngle = joint < 2 ? -0.22 : 0.1 + 0.65 * armFraction ** 3;
  return restAngle + 0.4 * armFraction * Math.sin(phase + arm * 2.4 - armFraction * 4);
}

/** Creates a track that rotates `bone` around its local Z axis by `getAngle(phase)`. */
function createRotationTrack(
  bone: Bone,
  getAngle: (phase: number) => number,
): QuaternionKeyframeTrack {
  const fractions = createRange(KEYFRAME_COUNT + 1).map((key) => key / KEYFRAME_COUNT);
  const quaternions = fractions.flatMap((fraction) =>
    new Quaternion()
      .setFromAxisAngle(new Vector3(0, 0, 1), getAngle(fraction * 2 * Math.PI))
      .premultiply(bone.quaternion)
      .toArray(),
  );
  const times = fractions.map((fraction) => fraction * LOOP_SECONDS);
  return new QuaternionKeyframeTrack(`${bone.name}.quaternion`, times, quaternions);
}

/** Creates a bone chain along the local X axis. */
function createArmBones(arm: number): Bone[] {
  const bones = createRange(JOINTS_PER_ARM).map((joint) =>
    Object.assign(new Bone(), { name: `arm${arm}_${joint}` }),
  );
  for (const [joint, bone] of bones.entries()) {
    if (joint === 0) bone.translateY(ARM_HEIGHT).rotateY(getArmHeading(arm));
    else bones[joint - 1]?.add(bone.translateX(JOINT_LENGTH));
  }
  return bones;
}

function createArm(arm: number): BufferGeometry {
  const tube = new CylinderGeometry(0.025, 0.2, ARM_LENGTH, 16, JOINTS_PER_ARM * 3)
    .translate(0, ARM_LENGTH / 2, 0)
    .rotateZ(-Math.PI / 2);
  const firstJoint = 1 + arm * JOINTS_PER_ARM;
  const getJointIndex = (x: number): number =>
    firstJoint + clamp(x / JOINT_LENGTH - 0.5, 0, JOINTS_PER_ARM - 1);
  return addSkinWeights(tube, getJointIndex)
    .rotateY(getArmHeading(arm))
    .translate(0, ARM_HEIGHT, 0);
}

/** Creates a sphere bound to the head bone. */
function createHeadSphere(radius: number, x: number, y: number, z: number): BufferGeometry {
  return addSkinWeights(new SphereGeometry(radius, 40, 24).translate(x, y, z), () => 0);
}

/** `getJointIndex` maps a vertex's X to a joint index. Its fraction is the next joint's weight. */
function addSkinWeights(
  geometry: BufferGeometry,
  getJointIndex: (x: number) => number,
): BufferGeometry {
  const positions = geometry.getAttribute("position");
  const jointIndices = createRange(positions.count).map((vertex) =>
    getJointIndex(positions.getX(vertex)),
  );
  const joints = jointIndices.flatMap((index) => [
    Math.floor(index),
    index % 1 ? Math.ceil(index) : 0,
    0,
    0,
  ]);
  const weights = jointIndices.flatMap((index) => [1 - (index % 1), index % 1, 0, 0]);
  return geometry
    .setAttribute("skinIndex", new Uint16BufferAttribute(joints, 4))
    .setAttribute("skinWeight", new Float32BufferAttribute(weights, 4));
}
