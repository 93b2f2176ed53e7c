// Cube, volume and `hdr` slots.

import { describe, expect, test } from "vitest";
import { getBuiltinVolume } from "../../format/builtin-volumes.ts";
import { serveImages } from "../runtime/support/image-server.ts";
import { openHarness } from "../runtime/support/node.ts";
import { BLACK, BLUE, GREEN, RED, WHITE } from "../support/color.ts";
import { stubImageDecoder } from "../support/image-decoder.ts";
import { compileFamily } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { createTexels, expectColors, uploadTexels } from "./support.ts";

stubImageDecoder();

const YELLOW = [255, 255, 0];
const FACE_COLORS = [RED, GREEN, BLUE, WHITE, YELLOW, BLACK];
const AXES = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 1, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** Prewarms a shader with the slot `t`. `render` draws `source` with each of `points` as `at`. */
async function openSlot(type, color = "tex_t_lod(params.at, params.lod).rgb") {
  const harness = await openHarness();
  const header = `param at: vec3f = (0, 0, 1); param lod: f32 = 0; texture t: ${type}`;
  const family = compileFamily(createUnlitShader(header, color), "slot");
  await harness.prewarm(family);
  const render = (t, points = [[0, 0, 1]], lod = 0) =>
    harness.renderColors(...points.map((at) => family.material({ t, at, lod })));
  return { ...harness, family, render };
}

describe("a cube", () => {
  test.for([
    "tex_t(params.at).rgb",
    "tex_t_grad(params.at, vec3f(), vec3f()).rgb * f32(tex_t_size().y)",
  ])("%s reads a GPUTexture's layers in WebGPU's order", async (color) => {
    const { device, render, runtime } = await openSlot('cube(data) = "black"', color);
    const texture = uploadTexels(device, createTexels([1, 1, 6], FACE_COLORS));
    expect(await render(texture, AXES)).toEqual(FACE_COLORS);
    expect(await render("white")).toEqual([WHITE]);
    expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  });

  test("six images are not mirrored from the inside, and have mipmaps", async () => {
    const { render } = await openSlot('cube(data) = "black" nearest');
    const faces = new Array(6).fill(createTexels([2, 2], [RED, GREEN, BLUE, BLACK]));
    // Each view lists its forward and right vectors. Up is +Y.
    const views = [
      [
        [0, 0, -1],
        [1, 0, 0],
      ],
      [
        [0, 0, 1],
        [-1, 0, 0],
      ],
      [
        [1, 0, 0],
        [0, 0, 1],
      ],
      [
        [-1, 0, 0],
        [0, 0, -1],
      ],
    ];
    for (const [forward, right] of views) {
      const corners = [
        [-0.5, 0.5],
        [0.5, 0.5],
        [-0.5, -0.5],
        [0.5, -0.5],
      ].map(([x, y]) =>
        forward.map((value, axis) => value + x * right[axis] + (axis === 1 ? y : 0)),
      );
      expect(await render(faces, corners)).toEqual([RED, GREEN, BLUE, BLACK]);
    }
    expectColors(await render(faces, [AXES[2]], 1), [[64, 64, 64]]);
  });

  test("faces load from URLs, are placed as in three.js, and are freed", async () => {
    const { getUrl } = await serveImages();
    const { family, prewarm, renderColors, getTextureSizes } =
      await openSlot('cube(color) = "black"');
    const t = ["black", ...["00ff00", "0000ff", "ffffff", "ffff00", "ff0000"].map(getUrl)];
    const materials = AXES.map((at) => family.material({ t, at }));
    await prewarm(...materials);
    expect(await renderColors(...materials)).toEqual([GREEN, BLACK, BLUE, WHITE, YELLOW, RED]);
    expect(getTextureSizes()).toEqual(["1x1x6", "8x8x6"]);
    for (const material of materials) material.dispose();
    await renderColors();
    expect(getTextureSizes()).toEqual(["1x1x6"]);
  });
});

describe("a volume", () => {
  const COLORS = [RED, GREEN, BLUE, WHITE, YELLOW, BLACK, RED, BLUE];
  const CENTERS = COLORS.map((_, index) => [1, 2, 4].map((bit) => (index & bit ? 0.75 : 0.25)));
  const volume = createTexels([2, 2, 2], COLORS);

  test.for([
    "tex_t(params.at).rgb",
    "tex_t_grad(params.at, vec3f(), vec3f()).rgb",
    "tex_t_load(vec3i(params.at * vec3f(tex_t_size())) * 9).rgb",
  ])("%s reads texel data and a GPUTexture", async (color) => {
    const { device, render } = await openSlot('volume(data) = "black"', color);
    expect(await render(volume, CENTERS)).toEqual(COLORS);
    expect(await render(uploadTexels(device, volume, "3d"), CENTERS)).toEqual(COLORS);
  });

  test("depth is filtered and clamped, and set() copies the texels again", async () => {
    const { family, render, renderColors } = await openSlot('volume(data) = "black" clamp');
    const t = createTexels([1, 1, 2], [RED, BLUE]);
    expectColors(
      await render(t, [
        [0, 0, 0],
        [0, 0, 0.5],
        [0, 0, 1],
      ]),
      [RED, [128, 0, 128], BLUE],
    );
    const material = family.material({ t });
    await renderColors(material);
    t.data.set(GREEN, 4);
    material.set({ t });
    expect(await renderColors(material)).toEqual([GREEN]);
  });

  test("the last mip level of an odd size is the mean of the linear colors", async () => {
    const { render } = await openSlot('volume(color) = "black"');
    const colors = Array.from({ length: 5 * 3 * 7 }, (_, index) => [
      index % 5 === 4 ? 255 : 0,
      index < 15 ? 255 : 0,
      128,
    ]);
    expectColors(await render(createTexels([5, 3, 7], colors), undefined, 9), [[51, 255 / 7, 55]]);
  });

  test("the built-in noise varies smoothly with depth, and tiles", async () => {
    const { render } = await openSlot('volume(data) = "builtin:noise"');
    const { size, bytes } = getBuiltinVolume("builtin:noise");
    const getTexel = (z) => [...bytes.subarray(((z * size + 5) * size + 3) * 4).subarray(0, 3)];
    const points = [0, 20].map((z) => [3, 5, z].map((texel) => (texel + 0.5) / size));
    expect(await render(undefined, points)).toEqual([getTexel(0), getTexel(20)]);
    const reds = Array.from({ length: size }, (_, z) => getTexel(z)[0]);
    const steps = reds.map((red, z) => Math.abs(red - reds[(z + 1) % size]));
    expect(Math.max(...steps)).toBeLessThan(40);
    expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(40);
  });
});

describe("an hdr slot", () => {
  const BRIGHT = [
    [8, 0, 2],
    [0, 4, 2],
  ];
  const flat = createTexels([2], BRIGHT, Float32Array);
  const square = createTexels([2, 2], [...BRIGHT, ...BRIGHT], Float16Array);

  test.for([
    ["hdr", "params.at.xy, params.lod", flat, [0.25, 0.5, 0]],
    ["array(hdr)", "params.at.xy, params.lod, 1", [square, flat], [0.25, 0.5, 0]],
    ["cube(hdr)", "params.at, params.lod", new Array(6).fill(square), [-0.5, 0, -1]],
    ["volume(hdr)", "params.at, params.lod", flat, [0.25, 0.5, 0.5]],
  ])("%s keeps values above 1 in every mip level", async ([type, args, source, point]) => {
    const { render, runtime } = await openSlot(`${type} = "white"`, `tex_t_lod(${args}).rgb / 10`);
    expectColors(await render(undefined), [[25.5, 25.5, 25.5]]);
    expectColors(await render(source, [point]), [[204, 0, 51]]);
    expectColors(await render(source, [point], 1), [[102, 51, 51]]);
    expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  });

  test("a value that half floats cannot hold is clamped", async () => {
    const { render } = await openSlot('hdr = "black"', "tex_t_load(vec2i()).rgb / 65504 / 5");
    const texels = createTexels([1], [[1e9, Number.POSITIVE_INFINITY, Number.NaN]], Float32Array);
    expect(await render(texels)).toEqual([[51, 51, 0]]);
  });
});

test.for([
  [
    "cube(data)",
    "list of 6 faces",
    (device) => [
      "a.png",
      "builtin:noise",
      ["white"],
      uploadTexels(device, createTexels([1], [RED])),
    ],
  ],
  [
    "volume(data)",
    "3d GPUTexture",
    (device) => [
      "a.png",
      ["white"],
      createTexels([2, 2, 2], [RED]),
      uploadTexels(device, createTexels([1], [RED])),
    ],
  ],
  ["volume(hdr)", "Float32Array", () => [createTexels([1], [RED]), null]],
])("a %s slot refuses a value of another shape", async ([type, expectedText, createValues]) => {
  const { device, render, reports } = await openSlot(`${type} = "white"`);
  for (const value of createValues(device)) expect(await render(value)).toEqual([WHITE]);
  expect(reports[0]).toMatchObject({
    code: "render.param.refused",
    message: expect.stringContaining(expectedText),
  });
});
