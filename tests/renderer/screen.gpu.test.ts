import { describe, expect, test } from "vitest";
import { fxaa, mesh, msaa, plane, screenFilter } from "../../renderer/index.ts";
import { toSrgbByte } from "../support/color.ts";
import { recordCalls } from "../support/gpu.ts";
import { expectNear } from "../support/vectors.ts";
import { createMaterial, createQuad, createUnlitMaterial } from "./test-materials.ts";
import { createTestView, SIZE } from "./test-view.ts";

/** The reference tonemap: identity up to 0.8, then the peak approaches 1 and desaturates. */
function applyTonemap(color: number[]) {
  const peak = Math.max(...color);
  if (peak <= 0.8) return color;
  const newPeak = 1 - 0.04 / (peak - 0.6);
  const saturation = 1 / (0.15 * (peak - newPeak) + 1);
  return color.map(
    (channel) => ((channel * newPeak) / peak) * saturation + newPeak * (1 - saturation),
  );
}

function expectBytes(actual: number[], linear: number[]) {
  const errors = actual.map((byte, channel) => Math.abs(byte - toSrgbByte(linear[channel])));
  expect(Math.max(...errors), `${actual} against ${linear.map(toSrgbByte)}`).toBeLessThan(1);
}

const renderDisplayFrame = async (nodes, options = {}) =>
  (await createTestView(nodes, options)).display();

describe("the tonemap", () => {
  test.each([[[0.5, 0.3, 0.2]], [[0.02, 0.05, 0.1]], [[6, 2, 0.5]]])("maps %j", async (color) => {
    expectBytes(
      (await renderDisplayFrame([createQuad(createUnlitMaterial(`vec3f(${color})`))]))(),
      applyTonemap(color),
    );
  });

  test("preserves a background color below the threshold", async () => {
    expect((await renderDisplayFrame([], { background: "#1b1ae4" }))()).toEqual([0x1b, 0x1a, 0xe4]);
  });

  test("applies exposure, also to the background, and encodes an sRGB target once", async () => {
    const options = { background: [0.1, 0.2, 0.3], format: "rgba8unorm-srgb" };
    const { view, display } = await createTestView([], options);
    expectBytes((await display())(), applyTonemap([0.1, 0.2, 0.3]));
    view.exposure = 4;
    expectBytes((await display())(), applyTonemap([0.4, 0.8, 1.2]));
  });

  test.each(["opaque", "mask", "blend", "add"])(
    "can be disabled for a single %s surface",
    async (blend) => {
      const body = "s.baseColor = vec3f(); s.emission = vec3f(2, 0.9, 0.1);";
      const [off, on] = ["off", "on"].map((tonemap) =>
        createMaterial(["model: unlit", `blend: ${blend}`, `tonemap: ${tonemap}`], body),
      );
      const nodes = [
        createQuad(off, { position: [-1, 0, 0] }),
        createQuad(on, { position: [1, 0, 0] }),
      ];
      const getPixel = await renderDisplayFrame(nodes, { use: [msaa()] });
      expectBytes(getPixel(8), [2, 0.9, 0.1]);
      expectBytes(getPixel(24), applyTonemap([2, 0.9, 0.1]));
    },
  );

  test("additive light that overflows a half float stays white", async () => {
    const glow = createMaterial(["model: unlit", "blend: add"], "s.emission = vec3f(6e4);");
    expect((await renderDisplayFrame([createQuad(glow), createQuad(glow)]))()).toEqual([
      255, 255, 255,
    ]);
  });
});

describe("antialiasing and render scale", () => {
  const SLOPE = 0.15;
  /** Creates a mesh that is white below a shallow line through the center. */
  const createHalfPlane = (rotation: number) => {
    const angle = Math.atan(SLOPE) + rotation;
    const position = [4 * Math.sin(angle), -4 * Math.cos(angle), 0];
    const white = createUnlitMaterial("vec3f(1)", ["tonemap: off"]);
    return mesh(plane({ width: 8, height: 8 }), white, { position, rotation: [0, 0, angle] });
  };
  /** The mean absolute coverage error of the pixel lines that cross the edge. */
  function computeCoverageError(getValue: (along: number, across: number) => number) {
    let total = 0;
    for (let along = 4; along < SIZE - 4; along++) {
      let white = 0;
      for (let across = 0; across < SIZE; across++) white += getValue(along, across);
      total += Math.abs(white - SIZE / 2 - (along + 0.5 - SIZE / 2) * SLOPE);
    }
    return total / (SIZE - 8);
  }

  test("MSAA and FXAA each bring an edge closer to its true coverage", async () => {
    const plain = await renderDisplayFrame([createHalfPlane(0)]);
    const sampled = await (await createTestView([createHalfPlane(0)], { use: [msaa()] })).hdr();
    const horizontal = await renderDisplayFrame([createHalfPlane(0)], { use: [fxaa()] });
    const vertical = await renderDisplayFrame([createHalfPlane(Math.PI / 2)], { use: [fxaa()] });
    expect(computeCoverageError((x, y) => plain(x, y)[0] / 255)).toBeGreaterThan(0.2);
    expect(computeCoverageError((x, y) => sampled(x, y)[0])).toBeLessThan(0.1);
    expect(computeCoverageError((x, y) => horizontal(x, y)[0] / 255)).toBeLessThan(0.1);
    expect(computeCoverageError((y, x) => vertical(x, SIZE - 1 - y)[0] / 255)).toBeLessThan(0.1);
  });

  test("a render scale below 1 draws fewer pixels and upscales them to the target", async () => {
    const ramp = createQuad(createUnlitMaterial("vec3f(in.screenUv, 0)", ["tonemap: off"]));
    const { view, hdr, display, runtime } = await createTestView([ramp]);
    view.renderScale = 0.25;
    expect((await hdr()).width).toBe(SIZE / 4);
    expectBytes((await display())(21, 10), [21.5 / SIZE, 10.5 / SIZE, 0]);
    expect(runtime.stats.createdAfterLoad).toBe(0);
  });
});

describe("extensions", () => {
  const createFilterExtension = (at: string, expression: string) => ({
    name: at,
    install(stage) {
      const code = `@group(0) @binding(0) var image: texture_2d<f32>;
        @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
          let c = textureLoad(image, vec2u(at.xy), 0);
          return vec4f(${expression}, 0);
        }`;
      return { steps: [screenFilter(stage, { name: at, at, code })] };
    },
  });

  test("without extensions, a static frame has two passes and creates no texture", async () => {
    const { view } = await createTestView([createQuad(createMaterial([], ""))]);
    view.render();
    const calls = recordCalls(
      view.render,
      "GPUCommandEncoder.beginRenderPass",
      "GPUCommandEncoder.beginComputePass",
      "GPUDevice.createTexture",
    );
    expect(Object.values(calls).map((list) => list.length)).toEqual([2, 0, 0]);
  });

  test("steps run in insertion point order, then in `use` order", async () => {
    const use = [
      createFilterExtension("afterTonemap", "c.gbr"),
      createFilterExtension("beforeTonemap", "c.rgb + vec3f(0.25, 0, 0)"),
      createFilterExtension("beforeTonemap", "c.rgb * vec3f(0.5, 1, 1)"),
      createFilterExtension("afterTonemap", "vec3f(c.rb, c.g)"),
      createFilterExtension("bloom", "c.rgb * 2"),
      fxaa(),
    ];
    expectBytes(
      (await renderDisplayFrame([], { use, background: [0.1, 0.2, 0.3] }))(),
      [0.4, 0.225, 0.6],
    );
  });

  test("hooks run in frame order, and an inPlace step draws on the target", async () => {
    const log = [];
    const createLogger = (name: string) => () => log.push(name);
    const overlay = {
      at: "overlay",
      inPlace: true,
      isReady: () => true,
      draw: (_, source, target) => log.push(source === target && target.texture.format),
    };
    const hooks = {
      ...Object.fromEntries(
        ["entered", "left", "update", "prepare", "afterOpaque", "dispose"].map((name) => [
          name,
          createLogger(name),
        ]),
      ),
      draw: (_, queue) => log.push(queue),
      steps: [overlay, { at: "bloom", isReady: () => false, draw: createLogger("skipped") }],
    };
    const { view } = await createTestView([], { use: [{ name: "log", install: () => hooks }] });
    view.render();
    view.dispose();
    expect(log.join(" ")).toBe(
      "entered update prepare opaque afterOpaque blend add rgba8unorm left dispose",
    );
  });

  test("the style hook draws an entity with a custom pipeline and bind group 0", async () => {
    const code = `struct Model { matrix: mat4x4f, normalMatrix: mat4x4f }
      @group(0) @binding(0) var<uniform> model: Model;
      @vertex fn vertex_main(@location(0) p: vec3f) -> @builtin(position) vec4f { return model.matrix * vec4f(p, 1); }
      @fragment fn fragment_main() -> @location(0) vec4f { return vec4f(model.normalMatrix[0].x, -model.normalMatrix[0].w, 0, 1); }`;
    const custom = mesh(plane(), createUnlitMaterial("vec3f(0)"), {
      position: [-0.5, 0, 0],
      scale: 0.5,
    });
    const installExtension = ({ runtime, device, entities }) => {
      const layout = runtime.layout([{ binding: 0, visibility: 3, buffer: {} }]);
      const state = {
        vertex: { buffers: custom.kind.buffers.slice(0, 1) },
        fragment: { targets: [{ format: "rgba16float" }] },
        depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" },
      };
      const handle = runtime.pipeline({ name: "custom", code, layouts: [layout], state });
      const getStyle = ({ mesh, slot }) => {
        if (mesh !== custom) return undefined;
        const resource = { buffer: entities.table.buffer, offset: slot * 256, size: 128 };
        const group = device.createBindGroup({ layout, entries: [{ binding: 0, resource }] });
        const bindModel = (encoder) => encoder.setBindGroup(0, group);
        return { draw: { pipeline: handle.get(), row: 0 }, queue: "opaque", bind: bindModel };
      };
      return { style: getStyle };
    };
    const { hdr } = await createTestView(
      [custom, createQuad(createUnlitMaterial("vec3f(0, 0, 1)"))],
      {
        use: [{ name: "custom", install: installExtension }],
      },
    );
    const getPixel = await hdr();
    expectNear(getPixel(8), [2, -1, 0]);
    expectNear(getPixel(24), [0, 0, 1]);
  });
});
