import { RectAreaLightTexturesLib } from "three/addons/lights/RectAreaLightTexturesLib.js";
import {
  ACESFilmicToneMapping,
  AmbientLight,
  DataTexture,
  DirectionalLight,
  EquirectangularReflectionMapping,
  HemisphereLight,
  LinearFilter,
  Mesh,
  MeshPhysicalNodeMaterial,
  PlaneGeometry,
  PointLight,
  RectAreaLight,
  RectAreaLightNode,
  SphereGeometry,
} from "three/webgpu";
import { expect, test } from "vitest";
import { toNodeMaterial } from "../../adapters/three/index.ts";
import { defineFamily, defineMaterial } from "../../runtime/internal.ts";
import {
  createFamily,
  createMaterial,
  createMatteMaterial,
  createStylizedMaterial,
  createUnlitMaterial,
} from "../renderer/test-materials.ts";
import { expectNear } from "../support/vectors.ts";
import {
  createQuad,
  createTestScene,
  loggedMessages,
  renderObjects,
  setPosition,
} from "./harness.ts";

/** Creates a light that matches a sun of intensity 1 in the scene renderer. */
const createSun = (...position) =>
  setPosition(new DirectionalLight(0xffffff, Math.PI), ...position);

test.each([
  ["a plain surface", {}, {}],
  ["a clear coat", { clearcoat: 1, clearcoatRoughness: 0.3 }, {}],
  ["sheen", { sheen: 0.5 }, { sheenColor: 0xffffff }],
])("%s is lit like the built-in three.js material", async (_, lobes, extraOptions) => {
  const body =
    "s.baseColor = vec3f(1, 0, 0); s.roughness = 0.4; s.metallic = 0.3; s.emission = vec3f(0, 0, 1);";
  const reference = new MeshPhysicalNodeMaterial({
    color: 0xff0000,
    roughness: 0.4,
    metalness: 0.3,
    emissive: 0x0000ff,
    ...lobes,
    ...extraOptions,
  });
  const [actualObjects, expectedObjects] = [
    toNodeMaterial(createMaterial([], body, lobes)),
    reference,
  ].map((meshMaterial) => [
    new Mesh(new SphereGeometry(1.5), meshMaterial),
    createSun(1, 1, 1),
    setPosition(new PointLight(0x00ff00, 8), -1, 0, 3),
    new HemisphereLight(0xffffff, 0x000000),
  ]);
  expectNear(
    (await renderObjects(actualObjects)).all().flat(),
    (await renderObjects(expectedObjects)).all().flat(),
    0.005,
  );
});

test.each([false, true])(
  "a tangent-space normal's +Y points to the top of the texture (tangents: %s)",
  async (hasTangents) => {
    const tiltedMaterial = createMaterial(
      [],
      "s.baseColor = vec3f(1); s.specular = 0; s.normal = vec3f(0.48, 0.6, 0.64);",
    );
    const renderBrightness = async (scaleX, ...direction) => {
      const mesh = createQuad(tiltedMaterial);
      mesh.scale.x = scaleX;
      if (hasTangents) mesh.geometry.computeTangents();
      return (await renderObjects([mesh, createSun(...direction)]))()[0];
    };
    expectNear(
      [
        await renderBrightness(1, 1, 0, 0),
        await renderBrightness(-1, -1, 0, 0),
        await renderBrightness(-1, 0, 1, 0),
      ],
      [0.48, 0.48, 0.6],
    );
  },
);

test("transmission adds light from behind the surface", async () => {
  const leaf = createMaterial([], "s.baseColor = vec3f(0, 1, 0); s.transmission = 0.5;");
  expectNear((await renderObjects([createQuad(leaf), createSun(0, 0, -1)]))(), [0, 0.5, 0]);
});

test("light() receives each light's direction, color and distance, and ambient() the irradiance", async () => {
  expectNear(
    (
      await renderObjects([
        createQuad(createStylizedMaterial("l.direction * l.color")),
        createSun(3, 0, 4),
      ])
    )(),
    [0.6, 0, 0.8],
  );
  const pointLight = setPosition(new PointLight(0xffffff, Math.PI), 0, 0, 2);
  const probeMaterial = createStylizedMaterial(
    "vec3f(l.distance, l.color.r, 0)",
    "vec3f(0, 0, irradiance.b)",
  );
  const createAmbientLight = () => new AmbientLight(0xffffff, Math.PI / 2);
  expectNear(
    (await renderObjects([createQuad(probeMaterial), pointLight, createAmbientLight()]))(),
    [2, 0.25, 0.5],
  );
  expectNear(
    (await renderObjects([createQuad(createStylizedMaterial("vec3f()", "vec3f(1)"))]))(),
    1,
  );
});

test("the environment helpers include hemisphere lights and the scene's environment", async () => {
  const testMaterial = createUnlitMaterial(
    "vec3f(ambient_irradiance(vec3f(0, 1, 0)).r, ambient_irradiance(in.normal).r, env_specular(vec3f(0, -1, 0), 0.2).b)",
  );
  const sky = new HemisphereLight(0xff0000, 0x0000ff, Math.PI);
  expectNear((await renderObjects([createQuad(testMaterial), sky]))(), [1, 0.5, 1]);
  const environment = new DataTexture(new Uint8Array(64 * 32 * 4).fill(255), 64, 32);
  Object.assign(environment, {
    mapping: EquirectangularReflectionMapping,
    magFilter: LinearFilter,
    needsUpdate: true,
  });
  const onSetup = ({ scene }) =>
    void Object.assign(scene, { environment, environmentIntensity: 0.5 });
  expectNear((await renderObjects([createQuad(testMaterial)], { onSetup }))(), 0.5, 0.01);
});

/** Creates an off-screen caster, a floor that receives its shadow in the center, and a light. */
function createShadowScene(caster, floor = createMatteMaterial()) {
  const light = Object.assign(createSun(4, 0, 4), { castShadow: true });
  const mesh = new Mesh(new PlaneGeometry(1, 1), toNodeMaterial(caster));
  return [
    Object.assign(setPosition(mesh, 2, 0, 2), { castShadow: true }),
    createQuad(floor, { receiveShadow: true }),
    light,
  ];
}

const getShadowFlags = (pixels) => [2, 12, 20, 29].map((column) => +(pixels(column)[0] < 0.1));
const DOUBLE_SIDED = { doubleSided: true };

test("opaque materials cast shadows unless `castShadows` is false, and blended ones cast none", async () => {
  expect(
    getShadowFlags(await renderObjects(createShadowScene(createMatteMaterial(DOUBLE_SIDED)))),
  ).toEqual([0, 1, 1, 0]);
  expect(
    getShadowFlags(
      await renderObjects(
        createShadowScene(createMatteMaterial({ ...DOUBLE_SIDED, castShadows: false })),
      ),
    ),
  ).toEqual([0, 0, 0, 0]);
  expect(
    getShadowFlags(
      await renderObjects(createShadowScene(createMaterial(["blend: blend"], "", DOUBLE_SIDED))),
    ),
  ).toEqual([0, 0, 0, 0]);
});

test("a shadow applies the alpha mask, with each material's params and textures", async () => {
  const header = ["blend: mask", "param isLeft: bool = true", 'texture holes: data = "white"'];
  const maskedMaterial = createMaterial(
    header,
    "s.opacity = f32((in.uv.x < 0.5) == params.isLeft) * tex_holes(in.uv).r;",
    DOUBLE_SIDED,
  );
  const { renderHdr, countLatePipelines } = await createTestScene(
    createShadowScene(maskedMaterial),
  );
  expect(getShadowFlags(await renderHdr())).toEqual([0, 1, 0, 0]);
  maskedMaterial.set({ isLeft: false });
  expect(getShadowFlags(await renderHdr())).toEqual([0, 0, 1, 0]);
  maskedMaterial.set({ holes: "black" });
  expect(getShadowFlags(await renderHdr())).toEqual([0, 0, 0, 0]);
  expect(countLatePipelines()).toBe(0);
});

test("a shadow applies vertex(), which reads the main camera in the shadow pass", async () => {
  const vertex =
    "fn vertex(in: VertexInput) -> vec3f { return vec3f(params.push * in.cameraPos.z, 0, 0); }";
  const displacedMaterial = createMaterial(
    ["bounds: 1", "param push: f32 = 0.1"],
    "",
    DOUBLE_SIDED,
    vertex,
  );
  const pixels = await renderObjects(createShadowScene(displacedMaterial));
  expect([...getShadowFlags(pixels), +(pixels(15)[0] < 0.1)]).toEqual([0, 0, 1, 1, 0]);
});

test("light() receives the shadow separately from the color", async () => {
  const pixels = await renderObjects(
    createShadowScene(
      createMatteMaterial(DOUBLE_SIDED),
      createStylizedMaterial("vec3f(l.shadow, l.color.g, 0)"),
    ),
  );
  expectNear([...pixels(16), ...pixels(2)], [0, 1, 0, 1, 1, 0]);
});

test("light() receives a point light's shadow", async () => {
  const [caster, floor] = createShadowScene(
    createMatteMaterial(DOUBLE_SIDED),
    createStylizedMaterial("vec3f(l.shadow, f32(l.color.g > 0), 0)"),
  );
  const pointLight = Object.assign(setPosition(new PointLight(0xffffff, 50), 8, 0, 8), {
    castShadow: true,
  });
  const pixels = await renderObjects([caster, floor, pointLight]);
  expectNear([...pixels(16), ...pixels(1)], [0, 1, 0, 1, 1, 0]);
});

test("features that three.js does not support are reported", async () => {
  const raw = createFamily(["model: unlit", "tonemap: off"], "").material();
  await renderObjects([createQuad(raw)]);
  expect(loggedMessages).toEqual([]);
  const toneMapping = ACESFilmicToneMapping;
  await renderObjects([createQuad(raw)], {
    onSetup: ({ renderer }) => void Object.assign(renderer, { toneMapping }),
  });
  expect(loggedMessages.splice(0)).toEqual([expect.stringMatching(/downgraded.*tonemap: off/)]);

  RectAreaLightNode.setLTC(RectAreaLightTexturesLib.init());
  const toon = defineFamily({
    ...createStylizedMaterial("vec3f()").family.record,
    name: "toon",
  }).material();
  await renderObjects([createQuad(toon), new RectAreaLight()]);
  expect(loggedMessages.splice(0)).toEqual([
    expect.stringMatching(/downgraded. toon.*RectAreaLight/),
  ]);

  const sparks = defineMaterial(raw.family, { name: "sparks" }, [{ name: "particles" }]);
  expect(() => toNodeMaterial(sparks)).toThrow(/three.js cannot draw particles/);
});
