import { formatMessage } from "../../format/messages.ts";
import type { MeshKind } from "../../runtime/index.ts";
import { skinnedMesh as skinnedKind } from "../../runtime/meshes/skinned.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { SkinnedGeometry } from "../geometry/skinned-geometry.ts";
import {
  type BoundingSphere,
  computeDeterminant,
  createIdentity,
  invertAffine,
  MATRIX_FLOATS,
  type Matrix,
  multiplyMatrices,
  transformSphere,
} from "./matrix.ts";
import { type InferInstanceParams, type MaterialWith, Mesh, type MeshOptions } from "./mesh.ts";
import type { SceneNode } from "./node.ts";

export interface SkinOptions<Params> extends MeshOptions<Params> {
  /** The joint nodes. Add their root to the mesh, so that they inherit its transform. */
  readonly joints: readonly SceneNode[];
  /** 16 numbers per joint, as in glTF. Default: the joints' current pose is the bind pose. */
  readonly inverseBindMatrices?: ArrayLike<number>;
}

export class SkinnedMesh<Params = unknown> extends Mesh<Params> {
  override readonly needs = "skinning";
  override readonly kind: MeshKind = skinnedKind;
  readonly joints: readonly SceneNode[];
  /** The float bits of each joint's bind-pose-to-current-pose matrix, in the mesh's space. */
  readonly palette: Uint32Array;
  /** Set by the view: whether the assigned program applies the pose. */
  isSkinnedByProgram = false;

  readonly #inverseBinds: Matrix[];
  /** Per-joint float views of `palette`. */
  readonly #matrices: Matrix[];
  readonly #worldToLocal = createIdentity();
  readonly #jointSphere = new Float32Array(4);
  readonly #sphere: BoundingSphere = { x: 0, y: 0, z: 0, radius: 0 };
  #poseRevision = -1;
  #geometryChanges = 0;
  #isPoseMirrored = false;

  constructor(
    geometry: SkinnedGeometry,
    material: MaterialWith<unknown>,
    options: SkinOptions<Params>,
  ) {
    super(geometry, material, options);
    this.joints = [...options.joints];
    this.geometry = geometry;
    this.#inverseBinds = getInverseBindMatrices(options);
    this.palette = new Uint32Array(this.joints.length * MATRIX_FLOATS);
    this.#matrices = splitMatrices(new Float32Array(this.palette.buffer));
  }

  override get geometry(): Geometry {
    return super.geometry;
  }

  override set geometry(geometry: Geometry) {
    const { jointCount } = geometry as Partial<SkinnedGeometry>;
    if (!jointCount)
      throw new TypeError(formatMessage`skinnedMesh(): geometry must be a skinnedGeometry().`);
    if (jointCount > this.joints.length) {
      throw new RangeError(
        formatMessage`skinnedMesh(): the geometry needs ${jointCount} joints, got ${this.joints.length}.`,
      );
    }
    this.#geometryChanges++;
    super.geometry = geometry;
  }

  /** The bounding sphere computed by the last `updatePose()`. */
  override get sphere(): BoundingSphere {
    return this.#sphere;
  }

  /** Includes the pose of the last `updatePose()`, unless a program draws the rest pose. */
  override get isMirrored(): boolean {
    const isPosed = this.material !== undefined || this.isSkinnedByProgram;
    return super.isMirrored !== (this.#isPoseMirrored && isPosed);
  }

  /** Updates `palette` and `sphere`. Returns a revision that increases whenever they change. */
  updatePose(): number {
    let revision = this.revision + this.#geometryChanges;
    for (const joint of this.joints) revision += joint.revision;
    if (revision === this.#poseRevision) return revision;
    this.#poseRevision = revision;
    invertAffine(this.#worldToLocal, this.worldMatrix);
    // A draw has one winding order, so the joints with the larger share of the weights decide it.
    const { jointWeightSums } = this.geometry as SkinnedGeometry;
    let handedness = 0;
    for (let index = 0; index < this.joints.length; index++) {
      const matrix = this.#matrices[index]!;
      multiplyMatrices(matrix, this.joints[index]!.worldMatrix, this.#inverseBinds[index]!);
      multiplyMatrices(matrix, this.#worldToLocal, matrix);
      this.#expandBounds(matrix, index === 0);
      handedness += Math.sign(computeDeterminant(matrix)) * (jointWeightSums[index] ?? 0);
    }
    this.#isPoseMirrored = handedness < 0;
    return revision;
  }

  /** A skinned vertex is a weighted mean of per-joint positions, so bounding those bounds it. */
  #expandBounds(matrix: Matrix, isFirst: boolean): void {
    const jointSphere = this.#jointSphere;
    const sphere = this.#sphere;
    transformSphere(jointSphere, 0, matrix, this.geometry.sphere);
    if (isFirst) {
      sphere.x = jointSphere[0]!;
      sphere.y = jointSphere[1]!;
      sphere.z = jointSphere[2]!;
      sphere.radius = 0;
    }
    const distanceSquared =
      (jointSphere[0]! - sphere.x) ** 2 +
      (jointSphere[1]! - sphere.y) ** 2 +
      (jointSphere[2]! - sphere.z) ** 2;
    sphere.radius = Math.max(sphere.radius, Math.sqrt(distanceSquared) + jointSphere[3]!);
  }
}

function getInverseBindMatrices({
  joints,
  inverseBindMatrices: source,
}: Omit<SkinOptions<unknown>, "instance">): Matrix[] {
  if (!source) return joints.map((joint) => invertAffine(createIdentity(), joint.worldMatrix));
  if (source.length !== joints.length * MATRIX_FLOATS) {
    throw new RangeError(
      formatMessage`skinnedMesh(): inverseBindMatrices must have ${joints.length * MATRIX_FLOATS} numbers (16 per joint), got ${source.length}.`,
    );
  }
  return splitMatrices(Float32Array.from(source));
}

/** Returns one view of `floats` per matrix. */
function splitMatrices(floats: Float32Array): Matrix[] {
  return Array.from(
    { length: floats.length / MATRIX_FLOATS },
    (_, index) => floats.subarray(index * MATRIX_FLOATS, (index + 1) * MATRIX_FLOATS) as Matrix,
  );
}

export function skinnedMesh<MaterialType extends MaterialWith<unknown>>(
  geometry: SkinnedGeometry,
  material: MaterialType,
  options: SkinOptions<InferInstanceParams<MaterialType>>,
): SkinnedMesh<InferInstanceParams<MaterialType>> {
  return new SkinnedMesh(geometry, material, options);
}
