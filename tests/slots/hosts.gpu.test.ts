// Sampler options and cube, volume and `hdr` slots in a pack, a view and the HD variants.

import { describe, expect, test } from "vitest";
import { exportPack } from "../../exporter/export.ts";
import { openProject } from "../../project/project.ts";
import { emitter, mesh, particles, plane, screenEffects, shadows } from "../../renderer/index.ts";
import { loadPack } from "../../runtime/index.ts";
import { createTestHost } from "../hd/host.ts";
import { createShaderSource, createTestFamily, SIZE } from "../hd/shaders.ts";
import { createMatteMaterial, createQuad } from "../renderer/test-materials.ts";
import { createSunOptions, createTestView } from "../renderer/test-view.ts";
import { BLUE, RED } from "../support/color.ts";
import { createTestDirectory } from "../support/directory.ts";
import { stubImageDecoder } from "../support/image-decoder.ts";
import { createSolidImage } from "../support/images.ts";
import { compileFamily } from "../support/records.ts";
import { serveDirectory } from "../support/serve.ts";
import { createPostShader, createUnlitShader } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import { createFileMaterial, createTexels } from "./support.ts";

stubImageDecoder();

const RAMP = createTexels([2], [RED, BLUE]);

test("a pack keeps an imported file's options, a material's override and its faces", async () => {
  const directory = createTestDirectory({
    "ramps.wgsl": `//! texture a: data = "white" clamp
      //! texture b: data = "white" clamp
      fn read_ramps() -> vec2f { return vec2f(tex_a(vec2f(1.25)).b, tex_b(vec2f(1.25)).r); }`,
    "a.shader.wgsl": createUnlitShader(
      'texture sky: cube(color) = "black"',
      "vec3f(read_ramps(), tex_sky(vec3f(0, 1, 0)).g)",
    ).replace("fn surface", 'import { read_ramps } from "./ramps.wgsl";\nfn surface'),
    "a.material.json": {
      shader: "a.shader.wgsl",
      params: { sky: ["black", "black", "up.png", "black", "black", "black"] },
      samplers: { b: { wrap: "repeat" } },
    },
    "up.png": await createSolidImage("#00ff00"),
  });
  await exportPack(await openProject(directory.root, { cache: false }), directory.path("site"));
  const { url } = await serveDirectory(directory.path("site"));
  const { hdr, view, runtime } = await createTestView([]);
  const material = (await loadPack(`${url}/shader-pack`)).material("a.material.json");
  material.set({ a: RAMP, b: RAMP });
  await runtime.prewarm({ materials: [material] });
  view.root.add(createQuad(material));
  expect((await hdr())()).toEqual([1, 1, 1]);
  expect(runtime.stats.createdAfterLoad).toBe(0);
});

test("every HD path reads each slot type, with each material's own samplers", async () => {
  const host = await createTestHost(plane({ width: 2, height: 2 }));
  const family = createTestFamily(
    createShaderSource(
      `model: unlit; texture ramp: data = "white"; texture sky: cube(hdr) = "black";
      texture fog: volume(data) = "black"`,
      "s.baseColor = vec3f(tex_ramp(vec2f(1.25)).r, tex_sky(in.normal).r, tex_fog(vec3f(1.25)).r);",
    ),
  );
  const values = {
    ramp: RAMP,
    sky: new Array(6).fill(createTexels([1], [[3, 0, 0]], Float32Array)),
    fog: createTexels([1, 1, 2], [RED, BLUE]),
  };
  for (const [samplers, expected] of [
    [{}, [1, 3, 1]],
    [{ ramp: { wrap: "clamp" } }, [0, 3, 1]],
    [{ fog: { wrapW: "mirror" } }, [1, 3, 0]],
  ]) {
    const material = createFileMaterial(family, { samplers }, values);
    const images = [
      await host.renderStandard([{ material }]),
      await host.renderDeferred([{ material }]),
      await host.traceRays({ material }),
    ];
    for (const image of images)
      expectNear(image[(SIZE / 2) * SIZE + SIZE / 2].slice(0, 3), expected);
  }
  expect(host.reports).toEqual([]);
});

describe("in a view", () => {
  const SLOTS = 'texture ramp: data = "white" clamp; texture fog: volume(data) = "black"';
  /** 1 where the ramp clamps and the volume repeats, and 0 with any other wrap modes. */
  const SAMPLE = "tex_ramp(vec2f(1.25)).b * tex_fog(vec3f(1.25)).r";
  const VALUES = { ramp: RAMP, fog: createTexels([1, 1, 2], [RED, BLUE]) };

  test("a mask's shadow follows the material's samplers", async () => {
    const family = compileFamily(
      createUnlitShader(`${SLOTS}; blend: mask`, "vec3f()", `s.opacity = ${SAMPLE};`),
    );
    const casters = [{}, { ramp: { wrap: "repeat" } }].map((samplers, index) =>
      mesh(plane(), createFileMaterial(family, { samplers }, VALUES), {
        position: [index - 0.5, 2, 2],
      }),
    );
    const { hdr } = await createTestView([createQuad(createMatteMaterial()), ...casters], {
      ...createSunOptions([0, 1, 1]),
      use: [shadows({ size: 256, distance: 10 })],
    });
    const getPixel = await hdr();
    expectNear([getPixel(8)[0], getPixel(24)[0]], [0, Math.SQRT1_2]);
  });

  test("a sprite and a screen effect read the slots", async () => {
    const sprite = compileFamily(
      createUnlitShader(
        `${SLOTS}; blend: add; tonemap: off`,
        "vec3f()",
        `s.emission.r = ${SAMPLE};`,
      ),
    );
    const material = createFileMaterial(sprite, { meshes: ["particles"] }, VALUES);
    const effect = compileFamily(
      createPostShader(`vec3f(in.color.r, ${SAMPLE}, 0)`, `${SLOTS}; slot: afterTonemap`),
    );
    const options = { start: 0, bursts: [{ count: 1 }], velocity: [0, 0, 0], size: 2 };
    const { display } = await createTestView([emitter({ ...options, material })], {
      background: [0, 0, 0],
      use: [particles(), screenEffects([effect.material(VALUES)])],
    });
    expect((await display(0))()).toEqual([255, 255, 0]);
  });
});
