/** Passes three.js lights to shader code. A shader's light is the three.js radiance over pi. */

import {
  cameraWorldMatrix,
  expression,
  float,
  materialEnvIntensity,
  overrideNode,
  PI,
  pmremTexture,
  reference,
  vec3,
} from "three/tsl";
import { LightingModel, type Node, type Texture } from "three/webgpu";
import { formatMessage } from "../../format/messages.ts";
import { reportToAllRuntimes } from "../../runtime/registry.ts";
import { type ChunkProvider, createFunctionProvider, type WgslCallFactory } from "./calls.ts";
import type { ThreeNodeBuilder } from "./internals.ts";

/** One light, in view space. */
interface IncidentLight {
  readonly lightColor: Node<"vec3">;
  readonly lightDirection: Node<"vec3">;
  readonly lightNode: {
    /** Only positional lights have a `distance`. */
    readonly light?: { readonly distance?: number };
    /** Equals `baseColorNode`, except on a mesh that receives shadows. */
    readonly colorNode: Node;
    readonly baseColorNode: Node | null;
    readonly shadowNode: Node<"float"> | null;
    getLightVector(builder: ThreeNodeBuilder): Node<"vec3">;
  };
}

const SUN_DISTANCE = 1e6;

/** References `field` of the `ShadePoint` from `surface()`, or by default the whole struct. */
export const getShadePointNode = <Type extends string>(type: Type, field = ""): Node<Type> =>
  expression(`pl_point${field}`, type) as Node as Node<Type>;

/** A stylized surface has no `physical` model, and is lit only by `light()` and `ambient()`. */
export function createLightingModel(
  createCallNode: WgslCallFactory,
  name: string,
  physical?: LightingModel,
): LightingModel {
  const model = physical ?? new LightingModel();
  const { direct } = model;
  const directFunctionName = physical ? "pl_transmitted" : "light";
  model.direct = (input, builder: ThreeNodeBuilder) => {
    direct.call(model, input, builder);
    const { lightNode: node, lightColor, lightDirection } = input as unknown as IncidentLight;
    // three.js multiplies the shadow into `lightColor`, but `light()` takes them separately.
    const shadow = !physical && node.colorNode !== node.baseColorNode && node.shadowNode;
    const color = shadow
      ? (overrideNode(shadow, float(1), lightColor) as Node as Node<"vec3">)
      : lightColor;
    const distance =
      node.light?.distance === undefined
        ? float(SUN_DISTANCE)
        : node.getLightVector(builder).length();
    const light = createCallNode(
      "Light",
      "Light",
      lightDirection.transformDirection(cameraWorldMatrix),
      color.div(PI),
      shadow || float(1),
      distance,
    );
    const point = getShadePointNode("ShadePoint");
    const radiance = createCallNode("vec3", directFunctionName, point, light);
    builder.context.reflectedLight.directDiffuse.addAssign(radiance);
  };
  if (physical) return physical;
  return Object.assign(model, {
    isRequired: () => true,
    directRectArea: () =>
      reportToAllRuntimes(
        "render.shader.downgraded",
        name,
        formatMessage`light() does not support RectAreaLight, so that light is ignored`,
      ),
    indirect({ context }: ThreeNodeBuilder) {
      const point = getShadePointNode("ShadePoint");
      const radiance = createCallNode("vec3", "ambient", point, context.irradiance.div(PI));
      context.reflectedLight.indirectDiffuse.addAssign(radiance);
    },
  });
}

/** Provides `pl_reflection` from the scene's environment and its ambient and hemisphere lights. */
export const reflectionProvider: ChunkProvider = createFunctionProvider(
  "pl_reflection",
  "vec3",
  ["vec3", "float"],
  ([direction, roughness], builder) => {
    const environmentMap = builder.environmentNode?.value as Texture | undefined;
    let sum = environmentMap
      ? pmremTexture(environmentMap, direction, roughness).mul(materialEnvIntensity)
      : vec3();
    const skyWeight = direction.normalize().y.div(roughness.max(0.02)).mul(0.5).add(0.5).clamp();
    for (const light of builder.lightsNode.getLights()) {
      const isHemisphereLight = "groundColor" in light;
      if (!isHemisphereLight && !("isAmbientLight" in light)) continue;
      const groundColorKey = isHemisphereLight ? "groundColor" : "color";
      const color = skyWeight.mix(
        reference(groundColorKey, "color", light).rgb,
        reference("color", "color", light).rgb,
      );
      sum = sum.add(color.mul(reference("intensity", "float", light)).div(PI));
    }
    return sum;
  },
);
