/** Tests for custom renderers: lighting files, and the `packFrame` and `packModel` helpers. */

import { expect, onTestFinished, test } from "vitest";
import { compileLighting } from "../../compiler/index.ts";
import { assembleVariant } from "../../format/assemble.ts";
import { openProject } from "../../project/project.ts";
import { plane } from "../../renderer/index.ts";
import { createRuntime, packFrame, packModel } from "../../runtime/index.ts";
import { createMaterial, createUnlitMaterial } from "../renderer/test-materials.ts";
import { device, readPixels, SIZE } from "../renderer/test-view.ts";
import { createGroup0, IDENTITY } from "../runtime/support/harness.ts";
import { createTestDirectory } from "../support/directory.ts";
import { getNagaError } from "../support/oracles.ts";
import { uploadBuffer } from "../support/uploads.ts";
import { expectNear } from "../support/vectors.ts";

const LIGHT = "fn light(p: ShadePoint, l: Light) -> vec3f";
const AMBIENT = "fn ambient(p: ShadePoint, irradiance: vec3f) -> vec3f";

/** Renders a quad that faces a red sun under a blue sky, and returns the center pixel. */
async function renderCenterPixel(
  testMaterial,
  lightingText?: string,
  frameValues = {},
  modelValues = {},
) {
  const features = lightingText ? [compileLighting(lightingText).lighting] : [];
  expect(getNagaError(assembleVariant(testMaterial.family.record, { features }))).toBeUndefined();
  const camera = {
    viewProjection: IDENTITY,
    position: [0, 0, 5],
    forward: [0, 0, -1],
    parallel: true,
    resolution: [SIZE, SIZE],
  };
  const lights = { sunDirection: [0, 0, 1], sunColor: [1, 0, 0], sky: [0, 0, 1] };
  const frame = uploadBuffer(
    device,
    GPUBufferUsage.UNIFORM,
    packFrame({ ...camera, ...lights, ...frameValues }),
  );
  const models = uploadBuffer(
    device,
    GPUBufferUsage.STORAGE,
    packModel(testMaterial, 0, { matrix: IDENTITY }),
  );

  const runtime = createRuntime(device);
  onTestFinished(() => runtime.dispose());
  const group0 = createGroup0(runtime, frame, models);
  const format = "rgba16float";
  const pass = runtime.addPass({ ...group0, targets: [{ format }], features });
  await runtime.prewarm();
  runtime.update();
  const draw = pass.draw(testMaterial);
  expect(draw.isStandIn).toBe(false);
  device.queue.writeBuffer(
    models,
    0,
    packModel(testMaterial, draw.row, { matrix: IDENTITY, ...modelValues }),
  );

  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const target = device.createTexture({ size: [SIZE, SIZE], format, usage });
  const { vertices, indices } = plane({ width: 2, height: 2 });
  const encoder = device.createCommandEncoder();
  const renderPass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
  });
  renderPass.setBindGroup(0, group0.bindGroup());
  runtime.bind(renderPass, draw);
  renderPass.setVertexBuffer(0, uploadBuffer(device, GPUBufferUsage.VERTEX, vertices));
  renderPass.setVertexBuffer(1, uploadBuffer(device, GPUBufferUsage.VERTEX, Uint32Array.of(0)));
  renderPass.setIndexBuffer(uploadBuffer(device, GPUBufferUsage.INDEX, indices), "uint32");
  renderPass.drawIndexed(indices.length);
  renderPass.end();
  device.queue.submit([encoder.finish()]);
  return (await readPixels(target))();
}

/** Its helper gets the same minified name as a lighting file's first helper would, unprefixed. */
const createWhiteMaterial = () =>
  createMaterial(
    [],
    "s.baseColor = paint(in.uv); s.specular = 0;",
    {},
    "fn paint(uv: vec2f) -> vec3f { return vec3f(step(0, uv.x)); }",
  );

test("light() replaces the response to each light, and leaves the ambient term", async () => {
  expectNear(await renderCenterPixel(createWhiteMaterial()), [1, 0, 0.5]);
  const swapped = `fn paint(c: vec3f) -> vec3f { return c.grb * luminance(vec3f(c.r)); } ${LIGHT} { return paint(l.color) * p.baseColor; }`;
  expectNear(await renderCenterPixel(createWhiteMaterial(), swapped), [0, 1, 0.5]);
});

test("ambient() replaces the ambient term, and may call light()", async () => {
  const lightAndAmbient = `${LIGHT} { return l.color * 2; } ${AMBIENT} { return light(p, Light(p.normal, irradiance, 1, 1)); }`;
  expectNear(await renderCenterPixel(createWhiteMaterial(), lightAndAmbient), [2, 0, 1]);
});

test("stylized and unlit shaders are not affected by a lighting file", async () => {
  const stylizedLighting = `${LIGHT} { return vec3f(0.25); } ${AMBIENT} { return vec3f(0.25); }`;
  const bright = `${LIGHT} { return vec3f(9); } ${AMBIENT} { return vec3f(9); }`;
  expectNear(
    await renderCenterPixel(createMaterial(["model: stylized"], "", {}, stylizedLighting), bright),
    0.5,
  );
  expectNear(await renderCenterPixel(createUnlitMaterial("vec3f(0.5)"), bright), 0.5);
});

test("packFrame and packModel write each value at the offset that the shader reads", async () => {
  const header = ["instance heat: f32 = 0.25", "param gain: f32 = 2"];
  const testMaterial = createUnlitMaterial(
    "vec3f(in.time + in.wind.y, instance.heat * params.gain, in.color.b + in.instanceRandom)",
    header,
  );
  expectNear(await renderCenterPixel(testMaterial), [0, 0.5, 1]);
  const model = { floats: [3], tint: [1, 1, 0.5], random: 0.25 };
  expectNear(
    await renderCenterPixel(testMaterial, undefined, { time: -4095, wind: [0, 0.5, 0] }, model),
    [1.5, 6, 0.75],
  );
});

test.each([
  [`${LIGHT} {\n  return l.colour;\n}`, "shader-compile-error", 2, 12, "`color`"],
  [`${LIGHT} {\n  return params.tint;\n}`, "shader-compile-error", 2, 10, "params"],
  [`${LIGHT} {\n  while true {}\n  return l.color;\n}`, "shader-loop-unbounded", 2, 3, "for"],
  ["\nfn light(l: Light) -> vec3f { return l.color; }", "shader-compile-error", 2, 4, "ShadePoint"],
  [`${AMBIENT} { return irradiance; }`, "shader-model-mismatch", 1, 1, "fn light"],
])(
  "an invalid lighting file reports one error at its location: %j",
  (text, code, line, col, expectedText) => {
    const { diagnostics, lighting } = compileLighting(text);
    expect(lighting).toBeUndefined();
    expect(diagnostics).toMatchObject([{ code, line, col }]);
    expect(diagnostics[0].message + diagnostics[0].hint).toContain(expectedText);
  },
);

test("a project discovers, checks and generates types for lighting files, and tracks their imports", async () => {
  const directory = createTestDirectory({
    "soft.lighting.wgsl": `import { ease } from "./curve.wgsl";\n${LIGHT} { return ease(l.color); }`,
    "curve.wgsl": "fn ease(c: vec3f) -> vec3f { return c * c; }",
  });
  const file = directory.path("soft.lighting.wgsl");
  const project = await openProject(directory.root, { cache: false });
  expect(project.findSources()).toHaveLength(1);
  expect(project.writeTypes(await project.build(file))).toBe("written");
  expect(directory.read("soft.lighting.d.wgsl.ts")).toContain("shaderkiln.Feature");

  directory.edit("curve.wgsl", "c * c", "d");
  project.invalidate(directory.path("curve.wgsl"));
  expect(project.check(file).diagnostics).toMatchObject([{ file: "curve.wgsl", line: 1, col: 37 }]);
});
