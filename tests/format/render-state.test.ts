import { describe, expect, test } from "vitest";
import {
  resolveProgramRenderState,
  resolveRenderState,
  toFixedFunctionState,
} from "../../format/render-state.ts";

const DEPTH = { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" } as const;

describe("a material's render state", () => {
  test.each([
    [undefined, { queue: "opaque", alphaTest: false, depthWrite: true, castShadows: true }],
    ["mask", { queue: "opaque", alphaTest: true, depthWrite: true, castShadows: true }],
    ["blend", { queue: "blend", alphaTest: false, depthWrite: false, castShadows: false }],
    ["add", { queue: "add", alphaTest: false, depthWrite: false, castShadows: false }],
  ] as const)("follows the blend mode %s", (blend, expected) => {
    expect(resolveRenderState({ blend }, {})).toMatchObject(expected);
  });

  test("is the same object for the same records", () => {
    const [family, material] = [{}, { doubleSided: true }];
    expect(resolveRenderState(family, material)).toBe(resolveRenderState(family, material));
  });

  test("has a pipeline key that depends on culling, but not on shadow casting", () => {
    const getKey = (material) => resolveRenderState({}, material).pipelineKey;
    expect(getKey({ castShadows: false, doubleSided: false })).toBe(getKey({}));
    expect(getKey({ doubleSided: true })).not.toBe(getKey({}));
  });
});

test.each([
  [{}, undefined, { queue: "opaque", cull: "back", depthWrite: true }],
  [{ blend: "alpha" }, undefined, { queue: "blend", depthWrite: false }],
  [{ blend: "add", depthWrite: true }, undefined, { queue: "add", depthWrite: true }],
  [{ blend: { color: {}, alpha: {} } }, undefined, { queue: "blend", depthWrite: false }],
  [{ blend: "add" }, "opaque", { queue: "opaque", depthWrite: false }],
] as const)("resolves the program options %j with the queue %s", (options, queue, expected) => {
  expect(resolveProgramRenderState(options, queue)).toMatchObject(expected);
});

describe("the conversion to WebGPU state", () => {
  test("writes depth only if both the draw and the pass do", () => {
    const getDepthState = (blend, depthWriteEnabled) =>
      toFixedFunctionState(resolveRenderState({ blend }, {}), {
        depthStencil: { ...DEPTH, depthWriteEnabled },
      }).depthStencil;
    expect(getDepthState("opaque", true)).toEqual(DEPTH);
    expect(getDepthState("opaque", false)).toEqual({ ...DEPTH, depthWriteEnabled: false });
    expect(getDepthState("blend", true)).toEqual({ ...DEPTH, depthWriteEnabled: false });
  });

  test("prefers the blend state and cull mode of the pass", () => {
    const state = resolveRenderState({ blend: "add" }, {});
    const blend = { color: {}, alpha: {} };
    const { targets, primitive } = toFixedFunctionState(state, {
      targets: [{ format: "rgba16float" }, { format: "r16float", blend }],
      primitive: { cullMode: "none" },
    });
    expect(targets.map((target) => target.blend)).toEqual([state.blend, blend]);
    expect(primitive).toEqual({ cullMode: "none" });
  });
});
