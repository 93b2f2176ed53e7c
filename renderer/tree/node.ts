/**
 * The scene graph. A change marks a node and its descendants dirty and notifies the observing
 * views. World matrices are computed lazily, so a frame's cost is proportional to what changed.
 */

import { formatMessage } from "../../format/messages.ts";
import type { Vec3 } from "../../runtime/index.ts";
import { LocalTransform } from "./local-transform.ts";
import { createIdentity, invertAffine, type Matrix, multiplyMatrices } from "./matrix.ts";

export interface NodeOptions {
  readonly position?: Vec3;
  /** Euler angles in radians, as for `setRotation`. */
  readonly rotation?: Vec3;
  readonly scale?: Vec3 | number;
  /** A world-space point, as for `lookAt`. */
  readonly lookAt?: Vec3;
}

/** Is notified when a node of the observed subtree is added, changed or removed. */
export interface TreeObserver {
  entered(node: SceneNode): void;
  /** After a transform change, it is not called for another until `worldMatrix` has been read. */
  changed(node: SceneNode): void;
  left(node: SceneNode): void;
}

/** Tree traversal is recursive, and a few thousand levels would overflow the stack. */
const MAX_DEPTH = 1000;

const NO_OBSERVERS: readonly TreeObserver[] = [];

export class SceneNode {
  /** The name of the extension that a view must use to draw this node. */
  declare readonly needs?: string;

  #parent: SceneNode | undefined;
  #children: Set<SceneNode> | undefined;
  #directObservers = NO_OBSERVERS;
  /** The observers of this node and its ancestors. Most nodes share their parent's array. */
  #observers = NO_OBSERVERS;
  readonly #transform = new LocalTransform();
  readonly #world = createIdentity();
  /** Invariant: every descendant of a dirty node is dirty. */
  #isDirty = true;
  #visible = true;
  #shown = true;
  #revision = 0;

  constructor({ position, rotation, scale = 1, lookAt }: NodeOptions = {}) {
    if (position) this.setPosition(...position);
    if (rotation) this.setRotation(...rotation);
    if (lookAt) this.lookAt(...lookAt);
    if (typeof scale === "number") this.setScale(scale);
    else this.setScale(...scale);
  }

  get parent(): SceneNode | undefined {
    return this.#parent;
  }

  get children(): SceneNode[] {
    return [...(this.#children ?? [])];
  }

  /** In the parent's space. */
  get position(): Vec3 {
    return [this.#transform.x, this.#transform.y, this.#transform.z];
  }

  /** The local-to-world matrix. Callers must not modify it. */
  get worldMatrix(): Matrix {
    if (this.#isDirty) this.#updateWorldMatrix();
    return this.#world;
  }

  /** Increases whenever `worldMatrix` or `shown` may have changed. */
  get revision(): number {
    if (this.#isDirty) this.#updateWorldMatrix();
    return this.#revision;
  }

  /** `false` hides this node and its descendants. */
  get visible(): boolean {
    return this.#visible;
  }

  set visible(visible: boolean) {
    this.#visible = visible;
    this.#markDirty();
  }

  /** Whether this node and all its ancestors are visible. */
  get shown(): boolean {
    if (this.#isDirty) this.#updateWorldMatrix();
    return this.#shown;
  }

  /** Adds `nodes` as children, removing each from its current parent. */
  add(...nodes: SceneNode[]): this {
    for (const node of nodes) {
      let depth = node.#computeHeight();
      for (let ancestor: SceneNode | undefined = this; ancestor; ancestor = ancestor.#parent) {
        if (ancestor === node)
          throw new Error(formatMessage`add(): a node cannot be its own descendant.`);
        if (++depth > MAX_DEPTH) {
          throw new Error(
            formatMessage`add(): the tree would exceed the maximum depth of ${MAX_DEPTH} levels.`,
          );
        }
      }
      node.#setParent(this);
    }
    return this;
  }

  /** Detaches this node and its descendants from its parent. */
  remove(): this {
    return this.#setParent(undefined);
  }

  setPosition(x: number, y: number, z: number): this {
    const transform = this.#transform;
    transform.x = x;
    transform.y = y;
    transform.z = z;
    return this.#markDirty();
  }

  /** In radians: a roll about Z, then a pitch about X, then a yaw about Y. */
  setRotation(x: number, y: number, z: number): this {
    const sinX = Math.sin(x / 2);
    const cosX = Math.cos(x / 2);
    const sinY = Math.sin(y / 2);
    const cosY = Math.cos(y / 2);
    const sinZ = Math.sin(z / 2);
    const cosZ = Math.cos(z / 2);
    return this.setQuaternion(
      sinX * cosY * cosZ + cosX * sinY * sinZ,
      cosX * sinY * cosZ - sinX * cosY * sinZ,
      cosX * cosY * sinZ - sinX * sinY * cosZ,
      cosX * cosY * cosZ + sinX * sinY * sinZ,
    );
  }

  /** The quaternion need not be normalized. */
  setQuaternion(x: number, y: number, z: number, w: number): this {
    const transform = this.#transform;
    transform.rotationX = x;
    transform.rotationY = y;
    transform.rotationZ = z;
    transform.rotationW = w;
    return this.#markDirty();
  }

  /** A negative scale mirrors. */
  setScale(x: number, y: number = x, z: number = x): this {
    const transform = this.#transform;
    transform.scaleX = x;
    transform.scaleY = y;
    transform.scaleZ = z;
    return this.#markDirty();
  }

  /** Rotates local -Z, the forward axis of cameras and spot lights, toward a world-space point. */
  lookAt(x: number, y: number, z: number): this {
    const target = createIdentity();
    target.set([x, y, z], 12);
    if (this.#parent)
      multiplyMatrices(target, invertAffine(createIdentity(), this.#parent.worldMatrix), target);
    const transform = this.#transform;
    const backX = transform.x - target[12];
    const backY = transform.y - target[13];
    const backZ = transform.z - target[14];
    const pitch = -Math.atan2(backY, Math.hypot(backX, backZ));
    return this.setRotation(pitch, Math.atan2(backX, backZ), 0);
  }

  /** Subscribes `observer` to this node and all its current and future descendants. */
  watch(observer: TreeObserver): void {
    this.#directObservers = [...this.#directObservers, observer];
    this.#updateObservers();
  }

  unwatch(observer: TreeObserver): void {
    this.#directObservers = this.#directObservers.filter((other) => other !== observer);
    this.#updateObservers();
  }

  /** Notifies the observers of a change that affects this node but not its descendants. */
  protected notifyChanged(): this {
    for (const observer of this.#observers) observer.changed(this);
    return this;
  }

  /** Returns the number of levels in this subtree. A leaf has height 1. */
  #computeHeight(): number {
    let maxChildHeight = 0;
    for (const child of this.#children ?? [])
      maxChildHeight = Math.max(maxChildHeight, child.#computeHeight());
    return maxChildHeight + 1;
  }

  #setParent(parent: SceneNode | undefined): this {
    if (this.#parent) this.#parent.#children?.delete(this);
    if (parent) parent.#children = (parent.#children ?? new Set()).add(this);
    this.#parent = parent;
    this.#markDirty().#updateObservers();
    return this;
  }

  #updateObservers(): void {
    const previous = this.#observers;
    const inherited = this.#parent ? this.#parent.#observers : NO_OBSERVERS;
    const current = this.#directObservers.length
      ? [...inherited, ...this.#directObservers]
      : inherited;
    if (current === previous) return;
    this.#observers = current;
    for (const observer of previous) if (!current.includes(observer)) observer.left(this);
    for (const observer of current) if (!previous.includes(observer)) observer.entered(this);
    for (const child of this.#children ?? []) child.#updateObservers();
  }

  #markDirty(): this {
    if (this.#isDirty) return this;
    this.#isDirty = true;
    if (this.#children) for (const child of this.#children) child.#markDirty();
    return this.notifyChanged();
  }

  #updateWorldMatrix(): void {
    const parent = this.#parent;
    this.#transform.writeMatrix(this.#world);
    if (parent) multiplyMatrices(this.#world, parent.worldMatrix, this.#world);
    this.#shown = this.#visible && (!parent || parent.#shown);
    this.#isDirty = false;
    this.#revision++;
  }
}

/** Creates a node that only has a transform and children. */
export function group(options?: NodeOptions): SceneNode {
  return new SceneNode(options);
}
