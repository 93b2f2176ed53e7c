/** Passes three.js mesh data to `vertex()` and `surface()`. See `three-host.wgsl` for the WGSL. */

import {
  attribute,
  cameraFar,
  cameraNear,
  cameraWorldMatrix,
  depthToViewZ,
  float,
  frontFacing,
  instanceColor,
  instanceIndex,
  modelNormalMatrix,
  modelWorldMatrix,
  normalLocal,
  normalViewGeometry,
  positionGeometry,
  positionLocal,
  positionWorld,
  referenceAttribute,
  screenUV,
  tangentGeometry,
  tangentLocal,
  uint,
  uv,
  varying,
  vec2,
  vec4,
  vertexColor,
  viewportDepthTexture,
} from "three/tsl";
import type { Material, Node } from "three/webgpu";
import { decodeDeclarations } from "../../format/decode.ts";
import type { FamilyRecord } from "../../format/record.ts";
import { getBlendMode, isBlended } from "../../format/render-state.ts";
import { emissionOnly, pl_transmitted } from "../../prelude/generated/chunks.ts";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import { createWebGpuNode, type WgslCallFactory } from "./calls.ts";
import { mainCameraMatrix, windAndTime } from "./frame.ts";
import type { ThreeNodeBuilder, ThreeNodeFrame } from "./internals.ts";
import { reflectionProvider } from "./lighting.ts";
import { createSharedNodes } from "./shared-nodes.ts";

interface MaterialOwner {
  readonly source: AnyMaterial;
}

export interface SurfaceNodes {
  readonly createCallNode: WgslCallFactory;
  /** Runs `surface()`, applies the alpha test for `blend: mask`, and evaluates to the alpha. */
  readonly opacity: Node<"float">;
  /** `opacity` as the boolean condition that shadow passes require. */
  readonly mask: Node;
  /** The local position, after `vertex()`. */
  readonly position: Node;
}

/** The fractional parts of its multiples form a low-discrepancy sequence. */
const GOLDEN_RATIO = 0.618034;

const COMPONENT_NAMES = ["x", "y", "z", "w"] as const;

/** A single shared node, so that the depth buffer is copied once per render. */
const sceneDepth = viewportDepthTexture();

const worldTangent = varying(
  vec4(
    tangentLocal.transformDirection(modelWorldMatrix),
    tangentGeometry.w.mul(modelWorldMatrix.determinant().sign()),
  ),
);

export function createSurfaceNodes(record: FamilyRecord): SurfaceNodes {
  // three.js computes the lighting, except for an unlit surface.
  const shading = record.model === "unlit" ? [] : [...emissionOnly, pl_transmitted];
  const { createCallNode, objectUniform, instanceParams } = createSharedNodes(
    record,
    shading,
    [reflectionProvider],
    getSourceMaterial,
  );

  /** Initializes the wrapper's globals for one shader stage, and returns its varyings. */
  function initializeStage(
    { object, geometry, camera }: ThreeNodeBuilder,
    screen: Node<"vec2">,
    worldPos: Node,
    normal: Node,
    tangent: Node,
  ): Node {
    const [baseFloats, ...moreFloats] = instanceParams.map((uniformNode, vectorIndex) => {
      const components = COMPONENT_NAMES.map(
        (component, index) =>
          getInstanceAttribute(record, geometry, vectorIndex * 4 + index) ?? uniformNode[component],
      );
      return createCallNode("vec4", "vec4f", ...components);
    });
    moreFloats.forEach((floats, index) => {
      createCallNode("void", "pl_three_set_floats", uint(index), floats).toStack();
    });
    const index = objectUniform.x.add(object.instanceMatrix ? instanceIndex : 0);
    const isOrthographic = float(camera.isOrthographicCamera ? 1 : 0);
    createCallNode(
      "void",
      "pl_three_enter",
      mainCameraMatrix,
      isOrthographic,
      windAndTime,
      baseFloats as Node,
      index.mul(GOLDEN_RATIO).fract(),
    ).toStack();

    const geometryUv = geometry.hasAttribute("uv") ? uv() : vec2();
    const color = vertexColor().mul(object.instanceColor ? vec4(instanceColor, 1) : 1);
    return createCallNode(
      "pl_Varyings",
      "pl_Varyings",
      vec4(screen, 0, 0),
      worldPos,
      positionGeometry,
      normal,
      tangent,
      objectUniform.y.mix(geometryUv, geometryUv.flipY()),
      color,
      uint(),
    );
  }

  function buildOpacityNode(builder: ThreeNodeBuilder): Node {
    const { geometry, camera } = builder;
    const normal = cameraWorldMatrix.mul(vec4(normalViewGeometry, 0)).xyz;
    const tangent = geometry.hasAttribute("tangent") ? worldTangent : vec4(0);
    const varyings = initializeStage(builder, screenUV, positionWorld, normal, tangent);
    // A depth of exactly 0 or 1 is the clear value, and maps to 0.
    const sceneViewZ = record.readsDepth
      ? depthToViewZ(sceneDepth, cameraNear, cameraFar, camera).mul(sceneDepth.x.fract().sign())
      : float();
    const opacity = createCallNode(
      "float",
      "pl_three_surface",
      varyings,
      frontFacing,
      sceneViewZ,
    ).toVar();
    if (getBlendMode(record).alphaTest) opacity.lessThan(objectUniform.z).discard();
    return isBlended(record) ? opacity : opacity.max(1);
  }

  function buildPositionNode(builder: ThreeNodeBuilder): Node {
    const worldPos = modelWorldMatrix.mul(positionLocal).xyz;
    const normal = modelNormalMatrix.mul(normalLocal).normalize();
    const varyings = initializeStage(builder, vec2(), worldPos, normal, vec4(0));
    const matrix = builder.object.instanceMatrix
      ? modelWorldMatrix.mul(referenceAttribute("instanceMatrix", "mat4") as Node as Node<"mat4">)
      : modelWorldMatrix;
    // Multiplying a row vector by the normal matrix (inverse transpose) applies the inverse.
    return createCallNode("vec3", "pl_three_offset", varyings, matrix)
      .mul(modelNormalMatrix)
      .add(positionLocal);
  }

  const opacity = createWebGpuNode(buildOpacityNode, float(1));
  return {
    createCallNode,
    opacity,
    mask: opacity.greaterThan(0),
    position: createWebGpuNode(buildPositionNode, positionLocal),
  };
}

/** Returns float `floatIndex` of the `instance` params, if the geometry has its param's attribute. */
function getInstanceAttribute(
  record: FamilyRecord,
  geometry: ThreeNodeBuilder["geometry"],
  floatIndex: number,
): Node | undefined {
  const param = decodeDeclarations(record).instances.findLast(
    ({ offset }) => offset / 4 <= floatIndex,
  );
  const name = `instance_${param?.name}`;
  if (!param || !geometry.hasAttribute(name)) return undefined;
  const { itemSize } = geometry.getAttribute(name);
  const index = floatIndex - param.offset / 4;
  const component = COMPONENT_NAMES[index];
  if (!component || index >= itemSize) return undefined;
  return itemSize === 1 ? attribute(name) : (attribute(name) as Node<"vec4">)[component];
}

/** Shadow passes override `material`, and replayed render bundles do not provide it. */
function getSourceMaterial({ material, renderer, object }: ThreeNodeFrame): AnyMaterial {
  const owner = renderer._currentSourceMaterial ?? material;
  return (
    (owner as Partial<MaterialOwner>).source ?? (object.material as Material & MaterialOwner).source
  );
}
