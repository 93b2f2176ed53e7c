import { writeInstanceParams } from "../../format/instance-values.ts";
import { formatMessage } from "../../format/messages.ts";
import type { Param } from "../../format/param-types.ts";
import type { BufferViews } from "../../format/write-value.ts";
import {
  type AnyMaterial,
  type Color,
  type MeshKind,
  staticMesh,
  type Values,
} from "../../runtime/index.ts";
import { type InstanceParams, setInstanceParams } from "../../runtime/materials/instance-params.ts";
import { hasInstanceParams } from "../../runtime/support/flags.ts";
import type { Geometry } from "../geometry/geometry.ts";
import type { SceneMaterial } from "../programs/types.ts";
import { writeColor } from "./color.ts";
import { type BoundingSphere, computeDeterminant } from "./matrix.ts";
import { type NodeOptions, SceneNode } from "./node.ts";
import { normalMaterial } from "./normal-material.ts";
import { SCENE_PROGRAM } from "./protocol.ts";

/** A program, or a material whose shader has these `instance` params. Excludes screen effects. */
export type MaterialWith<Params> =
  (AnyMaterial & { readonly floats?: Params; readonly isEffect?: false }) | SceneMaterial;

/** The `instance` params of a material type. It distributes over a union of materials. */
export type InferInstanceParams<MaterialType> = MaterialType extends {
  readonly floats?: infer Params;
}
  ? Params
  : unknown;

export interface MeshOptions<Params> extends NodeOptions {
  readonly tint?: Color;
  /** The values of the shader's `instance` params. */
  readonly instance?: Values<NoInfer<Params>>;
  /** The shader's `in.instanceRandom`. Default: a low-discrepancy sequence from 0 to 1. */
  readonly random?: number;
}

/** The fractional parts of its multiples form a low-discrepancy sequence. */
const GOLDEN_RATIO = 0.6180339887498949;

let meshCount = 0;

/** A node that draws one geometry with a material or a program. */
export class Mesh<Params = unknown> extends SceneNode {
  readonly kind: MeshKind = staticMesh;
  readonly random: number;

  #geometry: Geometry;
  #program: AnyMaterial | SceneMaterial;
  /** Undefined until `setTint` is called, which means opaque white. */
  #tint: Float32Array | undefined;
  #instanceParams: InstanceParams | undefined;

  constructor(geometry: Geometry, material: MaterialWith<unknown>, options: MeshOptions<Params>) {
    super(options);
    // Untyped callers may pass a shader, a screen effect, or JSON that no plugin has compiled.
    if ("family" in material ? material.family.record.kind : !(SCENE_PROGRAM in material)) {
      throw new Error(
        formatMessage`mesh(): material must be a surface's material() or a program().`,
      );
    }
    this.#geometry = geometry;
    this.#program = material;
    this.random = options.random ?? (++meshCount * GOLDEN_RATIO) % 1;
    if (options.tint) this.setTint(options.tint);
    if (options.instance) this.set(options.instance);
  }

  get geometry(): Geometry {
    return this.#geometry;
  }

  set geometry(geometry: Geometry) {
    this.#geometry = geometry;
    this.notifyChanged();
  }

  /** The assigned material or program. */
  get program(): AnyMaterial | SceneMaterial {
    return this.#program;
  }

  set program(program: AnyMaterial | SceneMaterial) {
    this.#program = program;
    this.notifyChanged();
  }

  /** Undefined while a program is assigned. */
  get material(): AnyMaterial | undefined {
    return SCENE_PROGRAM in this.#program ? undefined : this.#program;
  }

  set material(material: AnyMaterial) {
    this.program = material;
  }

  /** The bounding sphere in local space, before any displacement by `vertex()`. */
  get sphere(): BoundingSphere {
    return this.#geometry.sphere;
  }

  /** Whether the vertices' transform has a negative determinant, which reverses their winding. */
  get isMirrored(): boolean {
    return computeDeterminant(this.worldMatrix) < 0;
  }

  /** The shader's `in.color` is this tint times the vertex color. */
  setTint(color: Color, alpha = 1): this {
    this.#tint ??= new Float32Array(4).fill(1);
    writeColor(this.#tint, 0, color);
    this.#tint[3] = alpha;
    return this.notifyChanged();
  }

  /**
   * Sets `instance` params for this mesh only. If a name is unknown or a value is out of range, the
   * call changes nothing and is reported. NaN and infinities throw.
   */
  set(values: Values<Params>): this {
    this.#instanceParams ??= new Map();
    setInstanceParams(this.#instanceParams, this.material, values);
    return this.notifyChanged();
  }

  /** Writes the tint at word `offset`, followed by the `instance` params declared in `instances`. */
  writeValues(out: BufferViews, offset: number, instances: readonly Param[] | undefined): void {
    const { floats } = out;
    const tint = this.#tint;
    for (let channel = 0; channel < 4; channel++)
      floats[offset + channel] = tint ? tint[channel]! : 1;
    if (hasInstanceParams && instances)
      writeInstanceParams(floats, offset + 4, instances, this.#instanceParams);
  }
}

export function mesh<MaterialType extends MaterialWith<unknown>>(
  geometry: Geometry,
  material?: MaterialType,
  options: MeshOptions<InferInstanceParams<MaterialType>> = {},
): Mesh<InferInstanceParams<MaterialType>> {
  return new Mesh(geometry, material ?? normalMaterial(), options);
}
