/** The three.js members used by the adapter that its published types omit or declare nullable. */

import type {
  BufferGeometry,
  Camera,
  Light,
  LightingModelReflectedLight,
  Mesh,
  Node,
  NodeBuilder,
  NodeFrame,
  Renderer,
} from "three/webgpu";

export type ThreeRenderer = Renderer & {
  /** The WebGL2 fallback has no device. */
  readonly backend: { readonly device?: GPUDevice };
  /** In a shadow pass, the object's material, which the shadow material overrides. */
  readonly _currentSourceMaterial: object | null;
};

export type ThreeNodeBuilder = NodeBuilder & {
  readonly renderer: ThreeRenderer;
  readonly camera: Camera & { readonly isOrthographicCamera?: true };
  readonly geometry: BufferGeometry;
  readonly object: { readonly instanceMatrix?: object; readonly instanceColor?: object | null };
  readonly shaderStage: "vertex" | "fragment";
  readonly context: {
    readonly irradiance: Node<"vec3">;
    readonly reflectedLight: Record<keyof LightingModelReflectedLight, Node<"vec3">>;
  };
  readonly lightsNode: { getLights(): Light[] };
  readonly fogNode: Node | null;
  readonly environmentNode: (Node & { readonly value?: unknown }) | null;
  /** Returns an object that is unique per `node` and shader stage of this build. */
  getDataFromNode(node: Node): object;
  getUniformFromNode(node: Node, type: string, stage: string, name: string): unknown;
  getDirectives(stage: string): string;
  addLineFlowCode(code: string): void;
};

export type ThreeNodeFrame = NodeFrame & {
  readonly renderer: ThreeRenderer;
  readonly object: Mesh;
};
