import { describe, expect, test } from "vitest";
import {
  box,
  environment,
  fog,
  ground,
  group,
  localLights,
  mesh,
  orthographicCamera,
  perspectiveCamera,
  plane,
  renderTree,
  shadows,
  skinnedGeometry,
  skinnedMesh,
  skinning,
  sky,
} from "../../renderer/index.ts";
import { recordCalls } from "../support/gpu.ts";
import { createVertexFunction } from "../support/shaders.ts";
import { expectNear } from "../support/vectors.ts";
import {
  createMaterial,
  createMatteMaterial,
  createQuad,
  createUnlitMaterial,
} from "./test-materials.ts";
import { createTestView, device, getWorldPosition, NO_LIGHT, renderHdrFrame } from "./test-view.ts";

const createDisplacedMaterial = (offset: string, bounds: number, color = "vec3f(1)") =>
  createUnlitMaterial(color, [`bounds: ${bounds}`], {}, createVertexFunction(offset));

/** A square from -0.5 to 0.5, with its left edge bound to joint 0 and its right to joint 1. */
const createSkinnedQuad = () =>
  skinnedGeometry({
    positions: [-0.5, 0.5, 0, -0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0],
    indices: [0, 1, 2, 0, 2, 3],
    joints: [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 9],
    weights: [1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 2, 0],
  });

function createSkinnedMesh(meshMaterial, options = {}, shape = createSkinnedQuad()) {
  const joints = [group(), group({ position: [0.5, 0, 0] })];
  return skinnedMesh(shape, meshMaterial, { joints, ...options }).add(joints[0].add(joints[1]));
}

describe("vertex()", () => {
  test.each([
    ["vec3f(0, 0, 0.25)", 1.25],
    ["vec3f(0, 0, 9)", 3],
    ["vec3f(0, 0, 1e30)", 3],
    ["vec3f(0, 0, 1 / (in.time - 0.5))", 1],
    ["vec3f(0, 0, in.worldOrigin.z * in.time)", 1.5],
    ["in.normal * in.wind.x * in.color.g", 1.375],
    ["vec3f(0, 0, (in.cameraPos.z - in.worldPos.z + in.objectPos.z) / 4)", 2],
  ])("%s moves a surface from 1 to %d", async (offset, expected) => {
    const node = createQuad(createDisplacedMaterial(offset, 2, "in.worldPos.zzz"), {
      position: [0, 0, 1],
      tint: [0, 0.5, 0],
    });
    const { hdr } = await createTestView([node], { wind: [0.75, 0, 0] });
    expectNear((await hdr(0.5))(), expected);
  });

  test("bounds clamps the offset's length and preserves its direction", async () => {
    const node = createQuad(
      createDisplacedMaterial("vec3f(3, 0, 4)", 0.5, "in.worldPos - in.objectPos"),
    );
    expectNear((await renderHdrFrame([node]))(), [0.3, 0, 0.4]);
  });

  test("a mesh outside the frustum is drawn if its bounds intersect it", async () => {
    const node = mesh(plane(), createDisplacedMaterial("vec3f(-5, 0, 0)", 5), {
      position: [5, 0, 0],
      scale: 0.5,
    });
    expectNear((await renderHdrFrame([node]))(), 1);
  });
});

describe("skinning", () => {
  const use = [skinning()];

  test("vertices follow their joints, and objectPos is the rest position", async () => {
    const node = createSkinnedMesh(createUnlitMaterial("in.objectPos + 1"));
    const { hdr } = await createTestView([node], { use });
    expectNear((await hdr())(28), 0);
    node.joints[1].setPosition(1, 0, 0);
    const [x, y] = getWorldPosition(28, 16);
    expectNear((await hdr())(28), [(x + 0.5) / 1.5 + 0.5, y + 1, 1]);
  });

  test("normals rotate with the joints", async () => {
    const node = createSkinnedMesh(createUnlitMaterial("in.normal"));
    node.joints[0].setRotation(0, Math.PI / 6, 0);
    expectNear((await renderHdrFrame([node], { use }))(), [0.5, 0, Math.sqrt(0.75)]);
  });

  test("explicit inverse bind matrices are used", async () => {
    const shift = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 2, 1];
    const node = createSkinnedMesh(createUnlitMaterial("in.worldPos.zzz"), {
      inverseBindMatrices: [...shift, ...shift],
    });
    expectNear((await renderHdrFrame([node], { use }))(), 2);
  });

  test("each mesh has its own pose, and culling follows it", async () => {
    const [meshMaterial, shape] = [createUnlitMaterial("in.color.rgb"), createSkinnedQuad()];
    const [removed, red, blue] = [
      [0, 1, 0],
      [1, 0, 0],
      [0, 0, 1],
    ].map((tint) => createSkinnedMesh(meshMaterial, { tint, position: [20, 0, 0] }, shape));
    const { hdr } = await createTestView([removed, red, blue], { use });
    expectNear((await hdr())(8), 0);
    red.joints[0].setPosition(-20.5, 0, 0);
    blue.joints[0].setPosition(-19.5, 0, 0);
    await hdr();
    removed.remove();
    const getPixel = await hdr();
    expect([getPixel(8), getPixel(24)]).toEqual([
      [1, 0, 0],
      [0, 0, 1],
    ]);
  });

  test("a view without skinning() builds no skinned pipeline, even if another view has it", async () => {
    const meshMaterial = createUnlitMaterial("vec3f(0.5)");
    const { runtime, reports, hdr } = await createTestView([createSkinnedMesh(meshMaterial)], {
      use,
    });
    const size = [8, 8];
    const usage = GPUTextureUsage.RENDER_ATTACHMENT;
    const target = device.createTexture({ size, format: "rgba8unorm", usage });
    renderTree(runtime, target, { use: [shadows({ size: 16 })] });
    await runtime.prewarm();
    expectNear((await hdr())(), 0.5);
    expect(reports).toEqual([]);
    expect(runtime.stats).toMatchObject({ failedPipelines: 0, createdAfterLoad: 0 });
  });

  test("vertices next to a zero-scale joint keep their normal", async () => {
    const node = createSkinnedMesh(createUnlitMaterial("in.normal * 0.5 + 0.5"));
    const { hdr } = await createTestView([node], { use });
    node.joints[1].setScale(0);
    expectNear((await hdr())(), [0.5, 0.5, 1]);
  });

  test("too few joints, or a view without skinning(), is rejected", async () => {
    expect(() =>
      skinnedMesh(createSkinnedQuad(), createMatteMaterial(), { joints: [group()] }),
    ).toThrow("needs 2 joints");
    await expect(createTestView([createSkinnedMesh(createMatteMaterial())])).rejects.toThrow(
      "add skinning()",
    );
  });
});

describe("shadows", () => {
  // The sun is at 45 degrees, so a caster offset by 2 m in X and Z shadows the quad's center.
  const createShadowOptions = (...extensions) => ({
    ...NO_LIGHT,
    sun: { direction: [1, 0, 1], intensity: Math.SQRT2 },
    use: [shadows({ size: 256, distance: 10 }), ...extensions],
  });
  const CASTER_OPTIONS = { position: [2, 0, 2] };

  test("a caster outside the frustum casts a shadow, and a surface does not self-shadow", async () => {
    const caster = mesh(plane(), createMatteMaterial(), CASTER_OPTIONS);
    const { hdr } = await createTestView(
      [createQuad(createMatteMaterial()), caster],
      createShadowOptions(),
    );
    const getPixel = await hdr();
    expectNear(
      [10, 16, 21].map((column) => getPixel(column)[0]),
      0,
    );
    expectNear(
      [5, 26].map((column) => getPixel(column)[0]),
      1,
    );
    caster.visible = false;
    expectNear((await hdr()).all().flat(), 1);
  });

  test.each([
    ["castShadows: false", () => createMatteMaterial({ castShadows: false })],
    ["blend: blend", () => createMaterial(["blend: blend"], "")],
  ])("%s casts no shadow", async (_, createCasterMaterial) => {
    expectNear(
      (
        await renderHdrFrame(
          [
            createQuad(createMatteMaterial()),
            mesh(plane(), createCasterMaterial(), CASTER_OPTIONS),
          ],
          createShadowOptions(),
        )
      )(),
      1,
    );
  });

  test("a mask material's shadow has its cutouts, with other extensions installed", async () => {
    const maskMaterial = createMaterial(
      ["blend: mask"],
      "s.opacity = in.uv.x + env_specular(in.normal, 0).r;",
    );
    const black = sky({ zenith: [0, 0, 0], horizon: [0, 0, 0], ground: [0, 0, 0] });
    const others = [
      fog({ density: 0 }),
      localLights(),
      skinning(),
      environment(black, { size: 16 }),
    ];
    const getPixel = await renderHdrFrame(
      [createQuad(createMatteMaterial()), mesh(plane(), maskMaterial, CASTER_OPTIONS)],
      createShadowOptions(...others),
    );
    expectNear([getPixel(12)[0], getPixel(20)[0]], [1, 0]);
  });

  test("vertex() displaces the shadow, and reads the main camera in the shadow pass", async () => {
    const caster = mesh(
      plane(),
      createDisplacedMaterial("vec3f(0, in.cameraPos.z / 5, 0)", 2),
      CASTER_OPTIONS,
    );
    const getPixel = await renderHdrFrame(
      [createQuad(createMatteMaterial()), caster],
      createShadowOptions(),
    );
    expectNear([getPixel(16, 2)[0], getPixel(16, 16)[0]], [0, 1]);
  });

  test("a skinned mesh casts the shadow of its current pose", async () => {
    const caster = createSkinnedMesh(createMatteMaterial(), CASTER_OPTIONS);
    caster.joints[0].setPosition(0, 1, 0);
    const getPixel = await renderHdrFrame(
      [createQuad(createMatteMaterial()), caster],
      createShadowOptions(skinning()),
    );
    expectNear([getPixel(16, 2)[0], getPixel(16, 16)[0]], [0, 1]);
  });

  test("a backlit transmissive surface does not self-shadow", async () => {
    const leaf = createMaterial([], "s.baseColor = vec3f(1); s.transmission = 1;");
    const getPixel = await renderHdrFrame([createQuad(leaf)], {
      ...createShadowOptions(),
      sun: { direction: [3, 0, -4] },
    });
    expectNear(getPixel.all().flat(), 0.8);
  });

  test("every cascade shadows its depth range, and nothing is shadowed beyond the last", async () => {
    const camera = perspectiveCamera({ position: [0, 1, 0], fov: 1 });
    const floor = mesh(ground({ width: 400, depth: 400 }), createMatteMaterial());
    const roof = mesh(box({ width: 4, height: 0.1, depth: 200 }), createMatteMaterial(), {
      position: [0, 30, -100],
    });
    const use = [shadows({ size: 256, cascades: 4, distance: 60 })];
    const { hdr } = await createTestView([floor, roof], {
      ...NO_LIGHT,
      sun: { direction: [0, 1, 0] },
      camera,
      use,
    });
    const measureLight = async (x: number, depth: number) => {
      camera.lookAt(x, 0, -depth);
      return (await hdr())()[0];
    };
    for (const depth of [1, 5, 12, 40]) {
      expectNear([await measureLight(0, depth), await measureLight(4, depth)], [0, 1]);
    }
    expectNear([await measureLight(0, 90)], 1);
  });

  test("families that run no author code in the shadow pass share one draw call", async () => {
    const shape = box();
    const nodes = [
      createMatteMaterial(),
      createUnlitMaterial("vec3f(1)", [], { doubleSided: true }),
    ].map((meshMaterial) => mesh(shape, meshMaterial));
    const use = [shadows({ size: 64, cascades: 1 })];
    const { view } = await createTestView(nodes, { use, camera: orthographicCamera() });
    const calls = recordCalls(view.render, "GPURenderBundleEncoder.drawIndexedIndirect");
    expect(calls.drawIndexedIndirect).toHaveLength(1 + 2);
    expect(view.stats).toEqual({ draws: 2, shadowDraws: 1 });
  });
});
