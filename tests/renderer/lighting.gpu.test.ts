import { describe, expect, test } from "vitest";
import {
  environment,
  fog,
  localLights,
  orthographicCamera,
  perspectiveCamera,
  pointLight,
  sky,
  spotLight,
} from "../../renderer/index.ts";
import { dot, expectNear, normalizeVector, scaleVector } from "../support/vectors.ts";
import {
  createMaterial,
  createMatteMaterial,
  createQuad,
  createStylizedMaterial,
  createUnlitMaterial,
} from "./test-materials.ts";
import {
  createSunOptions,
  createTestView,
  getWorldPosition,
  NO_LIGHT,
  renderHdrFrame,
} from "./test-view.ts";

/** Pi times the GGX lobe with height-correlated Smith masking, viewed along the normal. */
function computeSpecular(light: number[], roughness: number) {
  const squared = roughness ** 4;
  const halfway = normalizeVector([light[0], light[1], light[2] + 1]);
  const distribution = squared / (Math.PI * (halfway[2] ** 2 * (squared - 1) + 1) ** 2);
  const visibility = 0.5 / (light[2] + Math.sqrt(light[2] ** 2 * (1 - squared) + squared));
  return Math.PI * distribution * visibility;
}

describe("lit", () => {
  const light = normalizeVector([0.3, 0.2, 1]);

  test("diffuse light follows Lambert's law, and emission is added", async () => {
    const body = "s.baseColor = vec3f(1, 0.5, 0.25); s.specular = 0; s.emission = vec3f(0, 0, 2);";
    const sun = { direction: [3, 0, 4], color: [1, 1, 0.5], intensity: 2 };
    expectNear(
      (await renderHdrFrame([createQuad(createMaterial([], body))], { ...NO_LIGHT, sun }))(),
      [1.6, 0.8, 2.2],
    );
  });

  test("a dielectric has 4% specular reflectance, and a metal reflects its base color", async () => {
    const plastic = await renderHdrFrame(
      [createQuad(createMaterial([], ""))],
      createSunOptions(light),
    );
    expectNear(plastic(), (0.5 + 0.04 * computeSpecular(light, 0.5)) * light[2]);
    const gold = createMaterial(
      [],
      "s.baseColor = vec3f(1, 0.7, 0.3); s.metallic = 1; s.roughness = 0.4;",
    );
    const expected = scaleVector([1, 0.7, 0.3], computeSpecular(light, 0.4) * light[2]);
    expectNear(
      (await renderHdrFrame([createQuad(gold)], createSunOptions(light)))(),
      expected,
      0.01,
    );
  });

  test("a tangent-space normal changes the shading", async () => {
    const body = "s.baseColor = vec3f(1); s.specular = 0; s.normal = vec3f(0, 3, 4);";
    expectNear(
      (await renderHdrFrame([createQuad(createMaterial([], body))], createSunOptions([0, 1, 0])))(),
      0.6,
    );
  });

  test("ambient light interpolates from sky to ground, times ao", async () => {
    const body = "s.baseColor = vec3f(1); s.specular = 0; s.ao = 0.5;";
    const node = createQuad(createMaterial([], body), { rotation: [-Math.PI / 6, 0, 0] });
    const ambient = { sky: [1, 0, 0], ground: [0, 1, 0] };
    expectNear((await renderHdrFrame([node], { ...NO_LIGHT, ambient }))(), [0.375, 0.125, 0]);
  });

  test("transmission passes light from behind the surface", async () => {
    const leaf = createMaterial([], "s.baseColor = vec3f(0.2, 1, 0); s.transmission = 0.5;");
    expectNear(
      (await renderHdrFrame([createQuad(leaf)], createSunOptions([3, 0, -4])))(),
      [0.08, 0.4, 0],
    );
    expectNear(
      (await renderHdrFrame([createQuad(createMatteMaterial())], createSunOptions([3, 0, -4])))(),
      0,
    );
  });

  test("a clear coat adds a specular lobe over the base", async () => {
    const coated = createMatteMaterial({ clearcoat: 1, clearcoatRoughness: 0.3 });
    const expected = (0.96 + 0.04 * computeSpecular(light, 0.3)) * light[2];
    expectNear((await renderHdrFrame([createQuad(coated)], createSunOptions(light)))(), expected);
  });

  test("sheen brightens a surface at grazing angles", async () => {
    const cloth = createMaterial([], "s.baseColor = vec3f(0); s.specular = 0;", { sheen: 0.8 });
    const node = createQuad(cloth, { rotation: [0, Math.PI / 3, 0] });
    expectNear(
      (await renderHdrFrame([node], createSunOptions([Math.sqrt(3), 0, 1])))(),
      0.8 * 0.5 ** 3,
    );
  });
});

describe("stylized", () => {
  test("sums light(), ambient() and the emission", async () => {
    const toonMaterial = createStylizedMaterial(
      "l.color * l.direction",
      "irradiance * p.baseColor",
      "s.emission.z = 1;",
    );
    const ambient = { sky: [0, 1, 0], ground: [0, 1, 0] };
    const getPixel = await renderHdrFrame([createQuad(toonMaterial)], {
      ambient,
      sun: { direction: [3, 0, 4], intensity: 2 },
    });
    expectNear(getPixel(), [1.2, 0.5, 2.6]);
  });

  test("the sun's distance is 1e6 meters, and the normal faces the viewer", async () => {
    const probe = createStylizedMaterial(
      "vec3f(l.distance / 1e6, l.shadow, step(0, dot(p.normal, p.viewDir)))",
      "vec3f()",
      "s.normal = vec3f(1, 0, -1);",
    );
    expectNear((await renderHdrFrame([createQuad(probe)]))(), 1);
  });
});

describe("local lights", () => {
  const lit = { ...NO_LIGHT, use: [localLights()] };
  /** The radiance of a matte quad at pixel `column`, lit by a white point light of intensity 1. */
  function computeRadiance(position: number[], range: number, column: number) {
    const [x, y] = getWorldPosition(column, 16);
    const toLight = [position[0] - x, position[1] - y, position[2]];
    const squared = dot(toLight, toLight);
    return (normalizeVector(toLight)[2] * (1 - (squared / range ** 2) ** 2) ** 2) / squared;
  }

  test("a point light attenuates with distance, and applies every property change", async () => {
    const light = pointLight({ position: [0, 0, 1], color: [1, 0.5, 0], intensity: 2, range: 3 });
    const { hdr } = await createTestView([createQuad(createMatteMaterial()), light], lit);
    expectNear((await hdr())(28), scaleVector([2, 1, 0], computeRadiance([0, 0, 1], 3, 28)));
    light.setPosition(1, 0, 2).color = "#0000ff";
    expectNear((await hdr())(28), scaleVector([0, 0, 2], computeRadiance([1, 0, 2], 3, 28)));
    light.visible = false;
    expectNear((await hdr())(28), 0);
    light.visible = true;
    light.remove();
    expectNear((await hdr())(28), 0);
  });

  test("a spot light illuminates only its cone", async () => {
    const spot = spotLight({ position: [0, 0, 1], lookAt: [0.5, 0, 0], angle: 20 });
    const getPixel = await renderHdrFrame([createQuad(createMatteMaterial()), spot], lit);
    expectNear(getPixel(24), computeRadiance([0, 0, 1], 10, 24));
    expectNear(getPixel(12), 0);
  });

  test("an entity gets the eight brightest lights in range", async () => {
    // Each light contributes a distinct bit to red, so the sum identifies the selected lights.
    const counter = createStylizedMaterial(
      "vec3f(select(0, exp2(round(l.distance) - 2), l.distance < 99), 1, 0)",
    );
    const near = [5, 11, 2, 9, 3, 10, 7, 4, 8, 6].map((z) =>
      pointLight({ position: [0, 0, z], range: 50 }),
    );
    const short = pointLight({ position: [0, 0, 12], range: 2, intensity: 1e4 });
    const away = spotLight({ position: [0, 0, 12], lookAt: [0, 0, 20], range: 50, intensity: 1e4 });
    const node = createQuad(counter);
    const { hdr } = await createTestView([node, short, away, ...near], lit);
    expect((await hdr())()).toEqual([255, 1 + 8, 0]);
    node.setPosition(0, 0, -100);
    expect((await hdr())()).toEqual([0, 1, 0]);
  });

  test("a view without localLights() throws an error that names the extension", async () => {
    await expect(createTestView([pointLight()])).rejects.toThrow("add localLights()");
  });
});

describe("environment", () => {
  /** A panorama whose RGB radiance is 1 plus the XYZ direction. */
  function createGradientPanorama(width = 128, height = 64) {
    const data = new Float32Array(width * height * 4);
    for (let pixel = 0; pixel < width * height; pixel++) {
      const longitude = (((pixel % width) + 0.5) / width - 0.5) * 2 * Math.PI;
      const polarAngle = ((Math.floor(pixel / width) + 0.5) / height) * Math.PI;
      const [x, z] = scaleVector([Math.sin(longitude), -Math.cos(longitude)], Math.sin(polarAngle));
      data.set([1 + x, 1 + Math.cos(polarAngle), 1 + z], pixel * 4);
    }
    return { width, height, data };
  }
  const createEnvironmentOptions = (options = {}) => ({
    ...NO_LIGHT,
    use: [environment(createGradientPanorama(), { size: 64, ...options })],
  });

  test("reflections and irradiance are correct in every direction", async () => {
    const header = ["param way: vec3f = (0, 0, 1)", "param diffuse: bool = false"];
    const expression =
      "select(env_specular(params.way, 0), ambient_irradiance(params.way), params.diffuse)";
    const probe = createUnlitMaterial(expression, header);
    const { hdr } = await createTestView([createQuad(probe)], createEnvironmentOptions());
    const directions = [
      [3, 1, 2],
      [-3, 2, 1],
      [1, 3, -2],
      [2, -3, 1],
      [-1, 2, 3],
      [2, -1, -3],
    ].map(normalizeVector);
    for (const way of directions) {
      probe.set({ way, diffuse: false });
      expectNear(
        (await hdr())(),
        way.map((component) => 1 + component),
        0.01,
      );
      // The cosine lobe keeps two thirds of a linear term.
      probe.set({ diffuse: true });
      expectNear(
        (await hdr())(),
        way.map((component) => 1 + (component * 2) / 3),
        0.05,
      );
    }
  });

  test("a mirror reflects the environment behind the camera", async () => {
    const mirror = createMaterial([], "s.baseColor = vec3f(1); s.metallic = 1; s.roughness = 0;");
    expectNear(
      (await renderHdrFrame([createQuad(mirror)], createEnvironmentOptions({ intensity: 2 })))(),
      [2, 2, 4],
      0.01,
    );
  });

  test("the panorama is drawn behind the scene, unless backdrop is false", async () => {
    const camera = perspectiveCamera({ fov: 90 });
    const expected = normalizeVector([...getWorldPosition(28, 6), -1]).map(
      (component) => 1 + component,
    );
    expectNear(
      (await renderHdrFrame([], { ...createEnvironmentOptions(), camera }))(28, 6),
      expected,
      0.01,
    );
    expectNear(
      (await renderHdrFrame([], { ...createEnvironmentOptions({ backdrop: false }), camera }))(),
      0,
    );
  });

  test("sky() has the zenith color above and the ground color below", async () => {
    const use = [environment(sky({ zenith: [0, 0, 1], ground: [0, 1, 0] }), { size: 16 })];
    const probe = createUnlitMaterial("env_specular(vec3f(0, in.worldPos.y, 0), 0)");
    const getPixel = await renderHdrFrame([createQuad(probe)], { use });
    expectNear(getPixel(16, 0), [0, 0, 1]);
    expectNear(getPixel(16, 31), [0, 1, 0]);
  });
});

describe("fog", () => {
  const createCamera = () => perspectiveCamera({ position: [0, 0, 5], fov: 1 });

  test("attenuates a surface by distance, and applies a density change", async () => {
    const fogExtension = fog({ color: [0, 0, 1], density: 0.2, start: 1 });
    const { hdr } = await createTestView([createQuad(createUnlitMaterial("vec3f(1, 0, 0)"))], {
      camera: createCamera(),
      use: [fogExtension],
    });
    expectNear((await hdr())(), [Math.exp(-0.8), 0, 1 - Math.exp(-0.8)]);
    fogExtension.density = 0;
    expectNear((await hdr())(), [1, 0, 0]);
  });

  test("is uniform across a wall that faces an orthographic camera", async () => {
    const wall = createQuad(createUnlitMaterial("vec3f(1)"), { scale: 20 });
    const wide = orthographicCamera({ position: [0, 0, 5], height: 30 });
    const getPixel = await renderHdrFrame([wall], {
      camera: wide,
      use: [fog({ density: 0.2, start: 1 })],
    });
    expectNear(getPixel.all().flat(), Math.exp(-0.8));
  });

  test("integrates each ray of an orthographic camera at that ray's height", async () => {
    const getPixel = await renderHdrFrame([createQuad(createUnlitMaterial("vec3f(1)"))], {
      use: [fog({ density: 0.2, falloff: 1 })],
    });
    for (const row of [0, 31]) {
      const [, height] = getWorldPosition(16, row);
      expectNear(getPixel(16, row), Math.exp(-0.2 * Math.exp(-height) * 5));
    }
  });

  test("density decreases with height", async () => {
    const above = perspectiveCamera({ position: [0, 3, 4], lookAt: [0, 0, 0], fov: 0.1 });
    const use = [fog({ density: 0.3, falloff: 0.5 })];
    let depth = 0;
    for (let step = 0.5; step < 100; step++) depth += 0.3 * Math.exp(-0.5 * 0.03 * step) * 0.05;
    expectNear(
      (
        await renderHdrFrame([createQuad(createUnlitMaterial("vec3f(1)"))], { camera: above, use })
      )(),
      Math.exp(-depth),
    );
  });

  test("attenuates additive surfaces without adding the fog color", async () => {
    const glow = createMaterial(["model: unlit", "blend: add"], "s.emission = vec3f(1, 0, 0);");
    const use = [fog({ color: [0, 0, 1], density: 0.2 })];
    expectNear((await renderHdrFrame([createQuad(glow)], { camera: createCamera(), use }))(), [
      Math.exp(-1),
      0,
      0,
    ]);
  });
});
