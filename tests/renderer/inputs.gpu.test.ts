import { describe, expect, test } from "vitest";
import {
  box,
  capsule,
  cone,
  cylinder,
  geometry,
  ground,
  group,
  mesh,
  perspectiveCamera,
  plane,
  sphere,
  torus,
} from "../../renderer/index.ts";
import { dot, expectNear, normalizeVector } from "../support/vectors.ts";
import { createQuad, createUnlitMaterial } from "./test-materials.ts";
import { createTestView, getWorldPosition, renderHdrFrame, SIZE } from "./test-view.ts";

/** Outputs a direction plus 1, so that negative components survive the output clamp. */
const createDirectionMaterial = (expression: string, record = {}) =>
  createUnlitMaterial(`${expression} + 1`, [], record);
const decodeDirection = (pixel: number[]) => pixel.map((component) => component - 1);

const SQUARE = { positions: [-1, 1, 0, -1, -1, 0, 1, -1, 0, 1, 1, 0], indices: [0, 1, 2, 0, 2, 3] };
const UVS = [0, 0, 0, 1, 1, 1, 1, 0];

describe("SurfaceInput", () => {
  const [x, y] = getWorldPosition(24, 4);
  const uv = [24.5 / SIZE, 4.5 / SIZE];

  test.each([
    ["vec3f(in.uv, 0)", [...uv, 0]],
    ["vec3f(in.uv1, 0)", [...uv, 0]],
    ["vec3f(in.screenUv, 0)", [...uv, 0]],
    ["in.worldPos", [x, y, 0.5]],
    ["in.objectPos", [x, y, 0]],
    ["in.normal", [0, 0, 1]],
    ["in.viewDir", [0, 0, 1]],
    ["in.tangent.xyw", [1, 0, 1]],
    ["in.color.rgb", [0.25, 0.5, 2]],
    ["in.particleColor.rgb", [0.25, 0.5, 2]],
    ["vec3f(in.instanceRandom, in.particleRandom, in.particleAge)", [0.375, 0.375, 0]],
    ["vec3f(in.time, f32(in.frontFacing), in.color.a)", [1.5, 1, 1]],
    ["in.wind", [1, 2, 3]],
    ["in.worldDdx * 16", [1, 0, 0]],
    ["-in.worldDdy * 16", [0, 1, 0]],
  ])("%s", async (expression, expected) => {
    const options = { position: [0, 0, 0.5], tint: [0.25, 0.5, 2], random: 0.375 };
    const { hdr } = await createTestView([createQuad(createUnlitMaterial(expression), options)], {
      wind: [1, 2, 3],
    });
    expectNear((await hdr(2 * 4096 + 1.5))(24, 4), expected);
  });

  test("viewDir points to a perspective camera", async () => {
    const camera = perspectiveCamera({ position: [0, 0, 1], fov: 90 });
    const getPixel = await renderHdrFrame([createQuad(createDirectionMaterial("in.viewDir"))], {
      camera,
    });
    expectNear(decodeDirection(getPixel(24, 4)), normalizeVector([-x, -y, 1]));
  });

  test("color is the vertex color times the tint", async () => {
    const colors = Array(4).fill([1, 0.2, 0, 0.4]).flat();
    const node = mesh(geometry({ ...SQUARE, colors }), createUnlitMaterial("in.color.rga"));
    expectNear((await renderHdrFrame([node.setTint("#808080", 0.5)]))(), [
      0.2159,
      0.2159 * 0.2,
      0.2,
    ]);
  });

  test("each entity has a distinct instanceRandom that survives re-adding", async () => {
    const material = createUnlitMaterial("vec3f(in.instanceRandom)");
    const nodes = [-1, 1].map((index) => createQuad(material, { position: [index, 0, 0] }));
    const { hdr, view } = await createTestView(nodes);
    const first = await hdr();
    expect(first(4)).not.toEqual(first(28));
    view.root.add(...nodes.toReversed());
    expect((await hdr()).all()).toEqual(first.all());
  });
});

describe("normals and tangents", () => {
  test("a normal stays perpendicular to a non-uniformly scaled surface", async () => {
    const slope = createQuad(createDirectionMaterial("in.normal"), {
      rotation: [0, Math.PI / 4, 0],
    });
    const getPixel = await renderHdrFrame([group({ scale: [3, 1, 1] }).add(slope)]);
    expectNear(decodeDirection(getPixel()), normalizeVector([1 / 3, 0, 1]));
  });

  test("a flattened mesh keeps its normal", async () => {
    const getPixel = await renderHdrFrame([
      mesh(box(), createDirectionMaterial("in.normal"), { scale: [2, 2, 0] }),
    ]);
    expectNear(decodeDirection(getPixel()), [0, 0, 1]);
  });

  const bitangent = "cross(in.normal, in.tangent.xyz) * in.tangent.w";
  const shapes = {
    supplied: plane({ width: 2, height: 2 }),
    derived: geometry({ ...SQUARE, uvs: UVS }),
  };
  const transforms = {
    plain: [{}, [1, 0, 0], [0, 1, 0], 1],
    rolled: [{ rotation: [0, 0, Math.PI / 2] }, [0, 1, 0], [-1, 0, 0], 1],
    mirrored: [{ scale: [-1, 1, 1] }, [-1, 0, 0], [0, 1, 0], 1],
    "upside down": [{ scale: [2, -1, 1] }, [1, 0, 0], [0, -1, 0], 1],
    "from behind": [{ rotation: [0, Math.PI, 0] }, [1, 0, 0], [0, -1, 0], 0],
    "mirrored, from behind": [{ scale: [1, 1, -1] }, [-1, 0, 0], [0, -1, 0], 0],
  };

  test.each(Object.keys(shapes))(
    "a %s tangent frame follows the UVs under every transform, negated on a back face",
    async (kind) => {
      const expressions = ["in.tangent.xyz", bitangent, "in.normal", "vec3f(f32(in.frontFacing))"];
      const materials = expressions.map((expression) =>
        createDirectionMaterial(expression, { doubleSided: true }),
      );
      const { hdr, view } = await createTestView([]);
      for (const [options, right, up, front] of Object.values(transforms)) {
        for (const [index, expected] of [right, up, [0, 0, 1], front].entries()) {
          const node = mesh(shapes[kind], materials[index], options);
          view.root.add(node);
          expectNear(decodeDirection((await hdr())()), expected);
          node.remove();
        }
      }
    },
  );

  test("mirrored UVs reverse a derived tangent", async () => {
    const shape = geometry({ ...SQUARE, uvs: [1, 0, 1, 1, 0, 1, 0, 0] });
    expectNear(
      decodeDirection(
        (await renderHdrFrame([mesh(shape, createDirectionMaterial("in.tangent.xyw"))]))(),
      ),
      [-1, 0, -1],
    );
  });

  test("without UVs the tangent frame is still orthonormal", async () => {
    const measures =
      "vec3f(length(in.tangent.xyz), dot(in.tangent.xyz, in.normal), abs(in.tangent.w))";
    const node = mesh(geometry(SQUARE), createDirectionMaterial(measures), {
      rotation: [0.4, 0.3, 0],
    });
    expectNear(decodeDirection((await renderHdrFrame([node]))()), [1, 0, 1]);
  });

  test("a mirrored mesh shows its front faces, and a single-sided back face is culled", async () => {
    const material = createUnlitMaterial("vec3f(in.worldPos.z)");
    const cube = mesh(box(), material, { position: [-0.5, 0, 1], scale: [-1, 1, 1] });
    const back = mesh(plane(), material, { position: [0.5, 0, 1], rotation: [0, Math.PI, 0] });
    const getPixel = await renderHdrFrame([cube, back]);
    expectNear(getPixel(8), 1.5);
    expectNear(getPixel(24), 0);
  });
});

describe("shapes", () => {
  const round = { segments: 96 };
  const subtractVectors = (a, b) => a.map((component, index) => component - b[index]);
  const cross = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];

  test.each([
    ["box", box({ width: 1, height: 2, depth: 3, segments: 2 }), 6],
    ["plane", plane(), 0],
    ["ground", ground(), 0],
    ["sphere", sphere({ radius: 1, ...round }), (4 / 3) * Math.PI],
    ["capsule", capsule({ radius: 1, height: 5, ...round }), (4 / 3 + 3) * Math.PI],
    ["cylinder", cylinder({ radius: 1, height: 2, ...round }), 2 * Math.PI],
    ["cone", cone({ radius: 1, height: 3, ...round }), Math.PI],
    ["torus", torus({ radius: 2, tube: 1, ...round }), 4 * Math.PI ** 2],
  ])(
    "a %s has the expected volume, and tangent frames that match its triangles",
    (_, shape, volume) => {
      const readAttribute = (vertex, word, count) => [
        ...shape.vertices.subarray(vertex * 13 + word).subarray(0, count),
      ];
      let total = 0;
      let minAlignment = 1;
      for (let first = 0; first < shape.indices.length; first += 3) {
        const corners = [...shape.indices.subarray(first, first + 3)];
        const [a, b, c] = corners.map((vertex) => readAttribute(vertex, 0, 3));
        const [ab, ac] = [subtractVectors(b, a), subtractVectors(c, a)];
        total += dot(a, cross(b, c)) / 6;
        if (Math.hypot(...cross(ab, ac)) < 1e-7) continue;
        const [uvA, uvB, uvC] = corners.map((vertex) => readAttribute(vertex, 10, 2));
        const [du, dv] = [0, 1].map((component) => [
          uvB[component] - uvA[component],
          uvC[component] - uvA[component],
        ]);
        const uvWinding = Math.sign(du[0] * dv[1] - du[1] * dv[0]);
        const right = ab.map(
          (component, index) => (component * dv[1] - ac[index] * dv[0]) * uvWinding,
        );
        const facing = dot(normalizeVector(cross(ab, ac)), readAttribute(corners[0], 3, 3));
        // Counterclockwise triangles are clockwise in UV space, where V points down.
        minAlignment = Math.min(
          minAlignment,
          facing,
          dot(normalizeVector(right), readAttribute(corners[0], 6, 3)),
          -uvWinding,
        );
      }
      expect(minAlignment).toBeGreaterThan(0.98);
      expectNear([total], [volume], 0.01);
    },
  );

  test.each([
    [{ positions: [0, 0] }, "positions must have 3 numbers (3 per vertex), got 2"],
    [{ ...SQUARE, uvs: [0, 0] }, "uvs must have 8 numbers (2 per vertex), got 2"],
    [{ ...SQUARE, indices: [0, 1, 4] }, "from 0 to 3"],
    [{ ...SQUARE, indices: [0, 1, -1] }, "from 0 to 3"],
    [{ positions: SQUARE.positions }, "three indices"],
    [{ positions: [0, 0, 0, 1, Number.NaN, 0, 0, 1, 0] }, "positions[4] must be finite, got NaN"],
  ])("invalid arrays are rejected: %#", (data, message) => {
    expect(() => geometry(data)).toThrow(message);
  });

  test("an empty geometry draws nothing", async () => {
    const getPixel = await renderHdrFrame([
      mesh(geometry({ positions: [] }), createUnlitMaterial("vec3f(1)")),
    ]);
    expectNear(getPixel(), 0);
  });
});
