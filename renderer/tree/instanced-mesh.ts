import { formatMessage } from "../../format/messages.ts";
import type { Geometry } from "../geometry/geometry.ts";
import { InstancedMeshRenderer } from "../programs/instanced-renderer.ts";
import type { SceneMaterial } from "../programs/types.ts";
import type { Stage } from "../view/extension.ts";
import {
  type BoundingSphere,
  createIdentity,
  MATRIX_FLOATS,
  type Matrix,
  transformSphere,
} from "./matrix.ts";
import { Mesh } from "./mesh.ts";
import type { NodeOptions } from "./node.ts";
import { SCENE_PROGRAM } from "./protocol.ts";

export interface InstanceOptions extends NodeOptions {
  /** The maximum number of instances. Default: the number of `matrices`, or else `count`. */
  readonly capacity?: number;
  /** The number of instances to draw. Default: the number of `matrices`, or else `capacity`. */
  readonly count?: number;
  /** 16 numbers per instance, in column-major order. The remaining matrices are the identity. */
  readonly matrices?: ArrayLike<number>;
}

/** A mesh that a program draws `count` times, each with its own matrix in the mesh's space. */
export class InstancedMesh extends Mesh {
  readonly capacity: number;

  readonly #matrices: Float32Array<ArrayBuffer>;
  readonly #scratchMatrix = createIdentity();
  readonly #instanceSphere = new Float32Array(4);
  readonly #sphere: BoundingSphere = { x: 0, y: 0, z: 0, radius: 0 };
  #count = 0;
  #instanceRevision = 0;
  /** The geometry that `#sphere` is for, or `undefined` after the instances change. */
  #boundedGeometry: Geometry | undefined;

  constructor(geometry: Geometry, program: SceneMaterial, options: InstanceOptions) {
    super(geometry, checkProgram(program), options);
    const { matrices } = options;
    const matrixCount = matrices && Math.ceil(matrices.length / MATRIX_FLOATS);
    const { count = matrixCount ?? options.capacity } = options;
    const { capacity = matrixCount ?? count } = options;
    if (capacity === undefined || !Number.isInteger(capacity) || capacity < 0) {
      throw new RangeError(
        formatMessage`instancedMesh(): pass matrices, or a non-negative integer count or capacity, got ${capacity}.`,
      );
    }
    this.capacity = capacity;
    this.#matrices = new Float32Array(capacity * MATRIX_FLOATS);
    for (let index = 0; index < capacity; index++)
      this.#matrices.set(this.#scratchMatrix, index * MATRIX_FLOATS);
    if (matrices) this.setMatrices(matrices);
    this.count = count ?? capacity;
  }

  override get program(): Mesh["program"] {
    return super.program;
  }

  override set program(program: Mesh["program"]) {
    super.program = checkProgram(program);
  }

  /** The number of instances that are drawn, from 0 to `capacity`. */
  get count(): number {
    return this.#count;
  }

  set count(count: number) {
    this.#checkRange("count", count, this.capacity);
    this.#count = count;
    this.#invalidateInstances();
  }

  /** Increases whenever `count` or a matrix changes. */
  get instanceRevision(): number {
    return this.#instanceRevision;
  }

  /** Bounds the first `count` instances. */
  override get sphere(): BoundingSphere {
    if (this.#boundedGeometry !== this.geometry) this.#updateSphere();
    return this.#sphere;
  }

  /** Sets consecutive matrices from the instance `firstIndex` on, with 16 numbers for each. */
  setMatrices(matrices: ArrayLike<number>, firstIndex = 0): this {
    if (matrices.length % MATRIX_FLOATS !== 0) {
      throw new RangeError(
        formatMessage`instancedMesh(): matrices must have 16 numbers per instance, got ${matrices.length}.`,
      );
    }
    const endIndex = firstIndex + matrices.length / MATRIX_FLOATS;
    this.#checkRange("firstIndex", firstIndex, this.capacity);
    this.#checkRange(
      formatMessage`firstIndex plus the number of matrices`,
      endIndex,
      this.capacity,
    );
    for (let index = 0; index < matrices.length; index++) {
      if (Number.isFinite(Math.fround(matrices[index]!))) continue;
      throw new RangeError(
        formatMessage`instancedMesh(): matrices[${index}] must be finite as an f32, got ${matrices[index]}.`,
      );
    }
    this.#matrices.set(matrices, firstIndex * MATRIX_FLOATS);
    return this.#invalidateInstances();
  }

  /** Copies the matrix of the instance `index` to `out`, and returns `out`. */
  getMatrix(index: number, out: Matrix = createIdentity()): Matrix {
    this.#checkRange("index", index, this.capacity - 1);
    for (let element = 0; element < MATRIX_FLOATS; element++)
      out[element] = this.#matrices[index * MATRIX_FLOATS + element]!;
    return out;
  }

  /** Called once per view. A game without instanced meshes therefore bundles no code for them. */
  createRenderer(stage: Stage): InstancedMeshRenderer {
    return new InstancedMeshRenderer(stage);
  }

  #checkRange(name: string, value: number, max: number): void {
    if (Number.isInteger(value) && value >= 0 && value <= max) return;
    throw new RangeError(
      formatMessage`instancedMesh(): ${name} must be an integer from 0 to ${max} for a capacity of ${this.capacity}, got ${value}.`,
    );
  }

  #invalidateInstances(): this {
    this.#instanceRevision++;
    this.#boundedGeometry = undefined;
    return this.notifyChanged();
  }

  /** Grows the sphere around each instance in turn, which takes one pass. */
  #updateSphere(): void {
    const sphere = this.#sphere;
    const instance = this.#instanceSphere;
    this.#boundedGeometry = this.geometry;
    for (let index = 0; index < this.#count; index++) {
      const matrix = this.getMatrix(index, this.#scratchMatrix);
      transformSphere(instance, 0, matrix, this.geometry.sphere);
      const x = instance[0]! - sphere.x;
      const y = instance[1]! - sphere.y;
      const z = instance[2]! - sphere.z;
      const radius = instance[3]!;
      const distance = Math.sqrt(x * x + y * y + z * z);
      const isReplaced = index === 0 || distance + sphere.radius <= radius;
      if (!isReplaced && distance + radius <= sphere.radius) continue;
      const mergedRadius = isReplaced ? radius : (distance + radius + sphere.radius) / 2;
      const fraction = isReplaced ? 1 : (mergedRadius - sphere.radius) / distance;
      sphere.x += x * fraction;
      sphere.y += y * fraction;
      sphere.z += z * fraction;
      sphere.radius = mergedRadius;
    }
  }
}

function checkProgram(program: Mesh["program"]): Mesh["program"] {
  if (SCENE_PROGRAM in Object(program)) return program;
  throw new TypeError(
    formatMessage`instancedMesh(): program must be a program(). For a surface material, add one mesh() per ` +
      formatMessage`instance: meshes with the same geometry and shader share a draw call.`,
  );
}

export function instancedMesh(
  geometry: Geometry,
  program: SceneMaterial,
  options: InstanceOptions,
): InstancedMesh {
  return new InstancedMesh(geometry, program, options);
}
