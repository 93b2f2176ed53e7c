/** The inputs of a shader that computes its own lighting or edges: shadows, normals and custom data. */

import { describe, expect, test } from "vitest";
import { compileShader } from "../../compiler/index.ts";
import {
  geometry,
  localLights,
  mesh,
  msaa,
  orthographicCamera,
  perspectiveCamera,
  plane,
  pointLight,
  screenEffects,
  shadows,
} from "../../renderer/index.ts";
import { createEffect } from "../effects/effects.ts";
import { compileAndValidate } from "../support/compile.ts";
import {
  createLightingFunctions,
  createPostShader,
  createSurfaceShader,
  createUnlitShader,
  createVertexFunction,
  createVertexOutputFunction,
  formatHeader,
} from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import {
  createMaterial,
  createQuad,
  createStylizedMaterial,
  createUnlitMaterial,
} from "./test-materials.ts";
import {
  createSunOptions,
  createTestView,
  getWorldPosition,
  renderHdrFrame,
  SIZE,
} from "./test-view.ts";

const black = createUnlitMaterial("vec3f(0)");
const getDiagnostics = (source: string) => compileShader(source).diagnostics;

describe("sun_shadow()", () => {
  const SHADOW = "vec3f(sun_shadow(in.worldPos, in.normal))";
  // The sun is at 45 degrees, so this quad shadows X from -1 to 0 on the plane Z = 0.
  const createCaster = () => mesh(plane({ width: 1, height: 4 }), black, { position: [2.5, 0, 3] });
  const getOptions = (...use) => ({ ...createSunOptions([1, 0, 1]), use });

  test.for(["opaque", "mask"])("is 0 in shadow and 1 outside it, with blend: %s", async (blend) => {
    const nodes = [createQuad(createUnlitMaterial(SHADOW, [`blend: ${blend}`])), createCaster()];
    const getPixel = await renderHdrFrame(nodes, getOptions(shadows({ size: 256, distance: 8 })));
    expectNear(getPixel(8, 16), [0, 0, 0]);
    expectNear(getPixel(24, 16), [1, 1, 1]);
  });

  test("is 1 in a view without shadows", async () => {
    const nodes = [createQuad(createUnlitMaterial(SHADOW)), createCaster()];
    expectNear((await renderHdrFrame(nodes, getOptions()))(8, 16), [1, 1, 1]);
  });

  test("takes a point in the air, in a screen effect", async () => {
    const effect = createEffect("vec3f(sun_shadow(vec3f(in.uv.x * 2 - 1, 0, 0), vec3f()))");
    const options = getOptions(shadows({ size: 256, distance: 8 }), screenEffects([effect]));
    const getPixel = await (await createTestView([createCaster()], options)).display();
    expect(getPixel(8, 16)).toEqual([0, 0, 0]);
    expect(getPixel(24, 16)[0]).toBeGreaterThan(200);
  });

  test("counts as a fetch, and is an error in vertex()", () => {
    const loop = `for (var i = 0; i < 5; i++) { s.emission += ${SHADOW}; }`;
    expect(getDiagnostics(createSurfaceShader(loop))).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining("5 texture fetches") }),
    );
    const displaced = createSurfaceShader("", `//! bounds: 1\n${createVertexFunction(SHADOW)}`);
    expect(getDiagnostics(displaced)).toMatchObject([
      { message: expect.stringContaining("`sun_shadow` requires the fragment stage") },
    ]);
  });
});

describe("scene_normal()", () => {
  const YAW = 0.6;
  const NORMAL = "scene_normal(in.screenUv) + 1";
  const pane = createUnlitMaterial(NORMAL, [
    "blend: blend",
    "reads: depth",
    "depthCompare: always",
  ]);
  const createScene = () => [
    mesh(plane({ width: 40, height: 40 }), black, { position: [0, 0, -3], rotation: [0, YAW, 0] }),
    mesh(plane({ width: 0.7, height: 0.7 }), black, { position: [0, 0, 0] }),
    mesh(plane({ width: 40, height: 40 }), pane, { position: [0, 0, 1] }),
  ];
  const eye = { position: [1, 0.5, 5], lookAt: [0, 0, 0] };

  test.for([
    ["a perspective camera", () => ({ camera: perspectiveCamera({ ...eye, fov: 25 }) })],
    ["an orthographic camera", () => ({ camera: orthographicCamera(eye) })],
    ["MSAA", () => ({ use: [msaa()] })],
  ])("is exact up to silhouettes and the screen's border, with %s", async ([, getOptions]) => {
    const getPixel = await renderHdrFrame(createScene(), getOptions());
    const [front, wall] = [
      [1, 1, 2],
      [1 + Math.sin(YAW), 1, 1 + Math.cos(YAW)],
    ];
    expectNear(getPixel(), front);
    expectNear(getPixel(0, 0), wall);
    for (const pixel of getPixel.all()) expectNear(pixel, pixel[0] < 1.25 ? front : wall);
  });

  test.for([100, Infinity])(
    "faces the camera where nothing was drawn, with far = %d",
    async (far) => {
      const camera = perspectiveCamera({ position: [0, 0, 5], far });
      expectNear((await renderHdrFrame(createScene().slice(2), { camera }))(3, 7), [1, 1, 2]);
    },
  );

  test("follows the render scale in an effect after the tonemap", async () => {
    const effect = createEffect("scene_normal(in.uv)", "slot: afterTonemap");
    const options = { use: [screenEffects([effect])], renderScale: 0.5 };
    const { display } = await createTestView(createScene().slice(0, 2), options);
    const expected = [Math.sin(YAW), 0, Math.cos(YAW)].map((value) => Math.round(value * 255));
    expect((await display())(3, 3)).toEqual(expected);
  });

  test("needs `reads: depth` in a surface", () => {
    expect(getDiagnostics(createUnlitShader("blend: blend", NORMAL))).toMatchObject([
      { code: "shader-cost-high" },
      { message: "`scene_normal` needs `//! reads: depth`" },
    ]);
  });

  test("passes Tint and naga in an effect", async () => {
    await compileAndValidate(
      createPostShader("scene_normal(in.uv) * sun_shadow(in.color, vec3f())"),
    );
  });
});

describe("custom", () => {
  const BODY = "s.custom = vec4f(in.uv, -2, 0);";
  const LIGHT = "vec3f(p.custom.xy, 0)";
  const AMBIENT = "vec3f(0, 0, -p.custom.z)";

  test("reaches light() for each light, and ambient()", async () => {
    const nodes = [
      createQuad(createStylizedMaterial(LIGHT, AMBIENT, BODY)),
      pointLight({ position: [0, 0, 1] }),
    ];
    const getPixel = await renderHdrFrame(nodes, { use: [localLights()] });
    expectNear(getPixel(8, 4), [(2 * 8.5) / SIZE, (2 * 4.5) / SIZE, 2]);
  });

  test("is 0 if surface() does not set it", async () => {
    const material = createStylizedMaterial("p.custom.xyz + 1", "vec3f()");
    expectNear((await renderHdrFrame([createQuad(material)]))(), [1, 1, 1]);
  });

  test("passes Tint and naga in every HD variant", async () => {
    const code = formatHeader(["model: stylized"]) + createLightingFunctions(LIGHT, AMBIENT);
    const body = `${BODY} s.ao = sun_shadow(in.worldPos, in.normal);`;
    await compileAndValidate(createSurfaceShader(body, code), { profile: "hd" });
  });

  test("is reported in a shader that is not stylized", () => {
    expect(getDiagnostics(createSurfaceShader(BODY))).toMatchObject([
      { code: "shader-code-ignored", hint: expect.stringContaining("model: stylized") },
    ]);
  });
});

test("tangent_to_world() follows the mesh's rotation", async () => {
  const material = createMaterial(
    ["model: unlit"],
    "s.baseColor = tangent_to_world(in, vec3f(0.25, 0.5, 0.75)) + 1;",
  );
  const getPixel = await renderHdrFrame([createQuad(material, { rotation: [0, 0, Math.PI / 2] })]);
  expectNear(getPixel(), [0.5, 1.25, 1.75]);
});

test("a linear varying is interpolated in screen space", async () => {
  const vertex = createVertexOutputFunction("v.affine = in.uv.x;");
  const material = createUnlitMaterial(
    "vec3f(in.affine)",
    ["bounds: 0", "varying affine: f32 linear"],
    {},
    vertex,
  );
  // With a 90 degree field of view, both edges project to the screen's borders.
  const slanted = geometry({
    positions: [-1, -1, -1, 4, -4, -4, 4, 4, -4, -1, 1, -1],
    uvs: [0, 1, 1, 1, 1, 0, 0, 0],
    indices: [0, 1, 2, 0, 2, 3],
  });
  const camera = perspectiveCamera({ position: [0, 0, 0], fov: 90 });
  const [x] = getWorldPosition(20, 9);
  expectNear((await renderHdrFrame([mesh(slanted, material)], { camera }))(20, 9), (x + 1) / 2);
});
