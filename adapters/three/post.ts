/** Wraps a `kind: post` shader in a three.js post-processing node. */

import {
  convertToTexture,
  depthToViewZ,
  float,
  reference,
  rtt,
  screenCoordinate,
  screenSize,
  vec2,
} from "three/tsl";
import {
  NearestFilter,
  type Node,
  type NodeMaterial,
  type PassNode,
  type RTTNode,
} from "three/webgpu";
import { formatMessage } from "../../format/messages.ts";
import { threeScreen } from "../../prelude/generated/chunks.ts";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import { reportToAllRuntimes, watchMaterials } from "../../runtime/registry.ts";
import { createFunctionProvider, createWebGpuNode } from "./calls.ts";
import { isSupported, reportMissingCapabilities } from "./capabilities.ts";
import { windAndTime } from "./frame.ts";
import type { ThreeNodeBuilder } from "./internals.ts";
import { trackMaterial } from "./ownership.ts";
import { createSharedNodes } from "./shared-nodes.ts";

/**
 * Applies `effect` to the color node `picture` in a separate pass. `scenePass` provides the depth,
 * and is needed only if `picture` is not the scene pass.
 */
export function toPostNode(
  effect: AnyMaterial,
  picture: Node,
  scenePass: PassNode = picture as PassNode,
): RTTNode {
  const { kind, name, readsDepth } = effect.family.record;
  if (kind !== "post")
    throw new Error(
      formatMessage`toPostNode(): "${name}" must have kind: post, got kind: ${kind ?? "surface"}.`,
    );
  if (readsDepth && !scenePass.isPassNode) {
    throw new Error(
      formatMessage`toPostNode(): "${name}" reads depth, so scenePass must be the scene's pass() node.`,
    );
  }
  const inputTexture = convertToTexture(picture);
  // Inside a TSL function, three.js can sample only a texture with linear filtering.
  const colorTexture =
    inputTexture.value.magFilter === NearestFilter ? rtt(inputTexture) : inputTexture;
  let passMaterial: NodeMaterial | undefined;

  function sampleViewDepth(uv: Node<"vec2">): Node {
    const { camera } = scenePass;
    const getClipPlane = (property: string): Node => reference(property, "float", camera);
    const depthTexture = scenePass.getTextureNode("depth");
    const size = vec2(depthTexture.size(float()) as Node as Node<"vec2">);
    const depth = depthTexture.load(uv.mul(size).clamp(0, size.sub(1)));
    return depthToViewZ(depth, getClipPlane("near"), getClipPlane("far"), camera).negate();
  }

  function buildEffectNode(builder: ThreeNodeBuilder): Node {
    const { record } = effect.family;
    passMaterial = builder.material as NodeMaterial;
    reportMissingCapabilities(effect);
    if (!isSupported(effect)) return colorTexture;
    if (record.slot === "afterTonemap" && builder.renderPipeline?.outputColorTransform) {
      reportToAllRuntimes(
        "render.screen-effect",
        name,
        formatMessage`slot: afterTonemap requires a renderOutput() input and outputColorTransform = false`,
      );
    }
    const providers = [
      createFunctionProvider("pl_screen_color", "vec4", ["vec2"], ([uv]) =>
        colorTexture.sample(uv).level(float()),
      ),
      createFunctionProvider("pl_screen_depth", "float", ["vec2"], ([uv]) => sampleViewDepth(uv)),
    ];
    const { createCallNode, objectUniform } = createSharedNodes(
      { ...record, wrapper: [] },
      threeScreen,
      providers,
      () => effect,
    );
    objectUniform.toStack();
    return createCallNode("vec4", "pl_three_screen", screenCoordinate, screenSize, windAndTime.w);
  }

  const node = rtt(createWebGpuNode(buildEffectNode, colorTexture));
  const unwatch = watchMaterials((material, change) => {
    if (material !== effect || change !== "reset" || !passMaterial) return;
    node.node = passMaterial.fragmentNode = createWebGpuNode(buildEffectNode, colorTexture);
    passMaterial.needsUpdate = true;
  });
  node.addEventListener("dispose", unwatch);
  node.addEventListener("dispose", trackMaterial(effect));
  return node;
}
