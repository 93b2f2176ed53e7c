/** The programs, raw material and passes that 0.2.0 stored. */

import { expect, test } from "vitest";
import {
  customPass,
  group,
  instancedMesh,
  mesh,
  plane,
  program,
  withAttributes,
} from "../../renderer/index.ts";
import { createQuad, createUnlitMaterial } from "../renderer/test-materials.ts";
import { createTestView, device, renderHdrFrame } from "../renderer/test-view.ts";
import { toSrgbByte } from "../support/color.ts";
import { readBuffer } from "../support/gpu.ts";
import { uploadBuffer, uploadTexture } from "../support/uploads.ts";
import { expectNear } from "../support/vectors.ts";
import { expectColumns } from "./colors.ts";
import { describePacks } from "./packs.ts";

const COLOR = [0.5, 0.25, 0.125];

const createColoredQuad = () => createQuad(createUnlitMaterial(`vec3f(${COLOR})`));

const createPass = (pack, name: string, values = {}) =>
  customPass(pack.pass(`programs/${name}.shader.wgsl`), values);

describePacks("0.2.0", (load) => {
  test("set() writes each kind of binding at its stored layout", async () => {
    const material = program((await load()).program("programs/bindings.program.wgsl"));
    const { hdr, reports } = await createTestView([createQuad(material)]);
    expectColumns(await hdr(), [...Array(6).fill([0, 0, 0]), [1, 1, 1]]);

    material.set({
      settings: {
        offset: -2,
        count: 3,
        scale: [4, 5],
        basis: [1, 2, 3, 4, 5, 6, 7, 8, 9],
        stops: [
          { weight: 10, color: [11, 12, 13] },
          { weight: 14, color: [15, 16, 17] },
        ],
        shear: [18, 19, 20, 21],
      },
      palette: [[22, 23, 24], "#ff00ff"],
      image: uploadTexture(device, 2, [51, 102, 153, 255, 204, 0, 255, 255]),
      gain: 0.5,
    });
    const unchangedColumns = [
      [4, 5, 14],
      [7, 8, 9],
      [15, 16, 17],
      [20, 21, 0],
      [1, 0, 1],
    ];
    // U is 1.25: the left texel if the sampler repeats, and the right one if it clamps.
    expectColumns(await hdr(), [[2, 3, 0.5], ...unchangedColumns, [0.2, 0.4, 0.6]]);

    material.set({ settings: { count: 6 }, imageSampler: { addressModeU: "clamp-to-edge" } });
    expectColumns(await hdr(), [[2, 6, 0.5], ...unchangedColumns, [0.8, 0, 1]]);
    expect(reports).toEqual([]);
  });

  test("the standard vertex stage draws an instanced mesh", async () => {
    const material = program((await load()).program("programs/bindings.program.wgsl"));
    const matrices = group({ scale: [2, 2, 1] }).worldMatrix;
    const readPixel = await renderHdrFrame([instancedMesh(plane(), material, { matrices })]);
    expectColumns(readPixel, [...Array(6).fill([0, 0, 0]), [1, 1, 1]]);
  });

  test("a vertex stage gets the camera, the model, a named attribute and an override", async () => {
    const source = (await load()).program("programs/vertex.program.wgsl");
    const geometry = withAttributes(plane({ width: 2, height: 2 }), {
      shade: Array(4).fill([0.25, 0.5]).flat(),
    });
    const material = program(source, { constants: { blue: 0.75 } });
    const readPixel = await renderHdrFrame([mesh(geometry, material, { position: [1, 0, 0] })]);
    expectNear([...readPixel(15), ...readPixel(16)], [0, 0, 0, 0.25, 0.5, 0.75]);
  });

  test("a raw material reads the frame, its model and its binding", async () => {
    const material = program((await load()).program("programs/raw.shader.wgsl"));
    const quad = createQuad(material.set({ color: COLOR }), { position: [1, 0, 0] });
    const readPixel = await renderHdrFrame([quad], { sun: { intensity: 2 } });
    expectNear([...readPixel(15), ...readPixel(16)], [0, 0, 0, 1, 0.5, 0.25]);
  });

  test("fragment passes read their inputs, and run in the order of their points", async () => {
    const pack = await load();
    const inputs = createPass(pack, "inputs", { range: 10 });
    const use = [createPass(pack, "overlay"), createPass(pack, "swizzle"), inputs];
    const { display } = await createTestView([createColoredQuad()], { use });
    const getExpectedBytes = (range: number) => {
      // `inputs` swaps red and green, and writes the quad's distance of 5 over `range` to blue.
      const [red, green, blue] = [COLOR[1], COLOR[0], 5 / range].map(toSrgbByte);
      const swizzled = [blue, green, red / 2];
      return [swizzled[0] / 2 + 255 / 4, swizzled[1] / 2, swizzled[2] / 2];
    };
    expectNear((await display())(), getExpectedBytes(10), 0.025);
    inputs.set({ range: 40 });
    expectNear((await display())(), getExpectedBytes(40), 0.025);
  });

  test("a compute pass writes to a storage buffer", async () => {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC;
    const result = uploadBuffer(device, usage, new Float32Array(4));
    const pass = createPass(await load(), "compute", { source: [1, 2, 3], result });
    pass.setDispatch(1, 1, 1);
    await renderHdrFrame([createColoredQuad()], { use: [pass] });
    expect([...new Float32Array(await readBuffer(device, result))]).toEqual([3, 2, 1, 0]);
  });
});
