import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { mat4, quat, vec3 } from "wgpu-matrix";
import { group, mesh, orthographicCamera, plane } from "../../renderer/index.ts";
import { recordCalls } from "../support/gpu.ts";
import { expectNear, normalizeVector } from "../support/vectors.ts";
import { createMaterial, createQuad, createUnlitMaterial } from "./test-materials.ts";
import { createTestView, SIZE } from "./test-view.ts";

const SEED = { seed: 4, numRuns: 50 };
const createVec3Arbitrary = (min: number, max: number) =>
  fc.tuple(
    ...Array(3).fill(fc.integer({ min: min * 8, max: max * 8 }).map((eighths) => eighths / 8)),
  );
const transformArbitrary = fc.record({
  position: createVec3Arbitrary(-5, 5),
  rotation: createVec3Arbitrary(-4, 4),
  scale: createVec3Arbitrary(1, 2),
});

describe("nodes", () => {
  const composeMatrix = ({ position, rotation, scale }) => {
    const rotationMatrix = mat4.fromQuat(quat.fromEuler(...rotation, "yxz"));
    return mat4.scale(mat4.multiply(mat4.translation(position), rotationMatrix), scale);
  };

  test("a world matrix is the product of the ancestors' local transforms", async () => {
    const property = fc.property(
      transformArbitrary,
      transformArbitrary,
      transformArbitrary,
      (first, second, local) => {
        const node = group(local);
        const parent = group(first).add(node);
        expectNear(
          [...node.worldMatrix],
          [...mat4.multiply(composeMatrix(first), composeMatrix(local))],
        );
        parent
          .setPosition(...second.position)
          .setRotation(...second.rotation)
          .setScale(...second.scale);
        expectNear(
          [...node.worldMatrix],
          [...mat4.multiply(composeMatrix(second), composeMatrix(local))],
        );
        expectNear([...node.remove().worldMatrix], [...composeMatrix(local)]);
      },
    );
    await fc.assert(property, SEED);
  });

  test("lookAt points -Z at a world position, under any parent", async () => {
    const property = fc.property(
      transformArbitrary,
      transformArbitrary,
      createVec3Arbitrary(30, 40),
      (ancestry, local, target) => {
        const node = group(local);
        group(ancestry).add(node);
        const world = node.lookAt(...target).worldMatrix;
        const back = vec3.subtract(world.subarray(12, 15), target);
        expectNear(normalizeVector([...world.subarray(8, 11)]), normalizeVector([...back]));
      },
    );
    await fc.assert(property, SEED);
  });

  test("a node cannot be added to its own descendant", () => {
    const [top, bottom] = [group(), group()];
    top.add(bottom);
    expect(() => bottom.add(top)).toThrow("cannot be its own descendant");
  });

  test("a tree has at most 1,000 levels, whichever subtrees are joined", () => {
    const createChain = (levels: number) => {
      const nodes = Array.from({ length: levels }, () => group({ position: [1, 0, 0] }));
      for (let level = 1; level < levels; level++) nodes[level - 1].add(nodes[level]);
      return { top: nodes[0], bottom: nodes.at(-1) };
    };
    const [upper, lower] = [createChain(600), createChain(400)];
    upper.bottom.add(lower.top);
    expect(lower.bottom.worldMatrix[12]).toBe(1000);

    expect(() => lower.bottom.add(group())).toThrow("maximum depth of 1000 levels");
    expect(() => group().add(upper.top)).toThrow("maximum depth of 1000 levels");
    expect([lower.bottom.children, upper.top.parent]).toEqual([[], undefined]);

    lower.bottom.remove();
    expect(group().add(upper.top).children).toHaveLength(1);
  });
});

describe("a view", () => {
  test("renders the current tree after any sequence of edits", async () => {
    // Each mesh covers one pixel in a separate row, so the expected image follows from the tree.
    const shapes = [
      plane({ width: 2 / SIZE, height: 2 / SIZE }),
      plane({ width: 1.5 / SIZE, height: 1.5 / SIZE }),
    ];
    const body = "s.baseColor = vec3f(); s.emission = in.color.rgb * params.gain;";
    const families = ["opaque", "mask", "blend", "add"].map(
      (blend) =>
        createMaterial(["model: unlit", `blend: ${blend}`, "param gain: f32 = 1"], body).family,
    );
    const materials = families.flatMap((family) => [1, 2].map((gain) => family.material({ gain })));
    const camera = orthographicCamera({ position: [0, 0, 5] });
    const { view, hdr, runtime } = await createTestView([], { camera });
    const parents = [view.root, group(), group()];
    view.root.add(parents[1].add(parents[2]));
    const nodes = Array.from({ length: SIZE }, (_, row) =>
      mesh(shapes[0], materials[0], { position: [1 / SIZE, 1 - (row * 2 + 1) / SIZE, 0] }),
    );
    const tints = new Map();
    const moveAlongX = (node, n) =>
      node.setPosition(
        ((n % 48) - 24) / 16 + (nodes.includes(node) ? 1 / SIZE : 0),
        ...node.position.slice(1),
      );
    const edits = [
      (node, n) => parents[n % 3].add(node),
      (node, n) => parents[n % 3].add(node),
      (node) => node.remove(),
      moveAlongX,
      (node, n) => node.setScale(n % 2 ? -1 : 1, 1, 1),
      (node, n) => Object.assign(node, { material: materials[n % 8] }),
      (node, n) => Object.assign(node, { geometry: shapes[n % 2] }),
      (node, n) => Object.assign(node, { visible: n % 4 > 0 }),
      (node, n) => tints.set(node.setTint([n, 0, 0]), n),
      (_, n) => n % 4 || moveAlongX(n % 8 ? camera : parents[2], 16 + (n % 17)),
      (_, n) => n % 4 || Object.assign(parents[1], { visible: n % 24 > 0 }),
      (_, n) => n % 8 || materials[(n / 8) % 8].dispose(),
    ];
    const getAncestry = (node) => (node ? [node, ...getAncestry(node.parent)] : []);
    const computeExpectedRow = (node) => {
      const ancestry = getAncestry(node);
      const x =
        ancestry.reduce((sum, ancestor) => sum + ancestor.position[0], 0) - camera.position[0];
      const isShown =
        ancestry.includes(view.root) && ancestry.every((ancestor) => ancestor.visible);
      const red = isShown ? (tints.get(node) ?? 1) * node.material.get("gain") : 0;
      return Array.from({ length: SIZE }, (_, column) =>
        column === Math.floor((x + 1) * 16) ? red : 0,
      );
    };
    const edit = fc.tuple(fc.nat(edits.length - 1), fc.nat(SIZE - 1), fc.nat(255));
    const frames = await fc.sample(fc.array(fc.noBias(edit), { maxLength: 12 }), {
      ...SEED,
      numRuns: 300,
    });
    for (const frame of frames) {
      for (const [kind, index, n] of frame) edits[kind](nodes[index], n);
      expect((await hdr()).all().map(([red]) => red)).toEqual(nodes.flatMap(computeExpectedRow));
    }
    expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
  });

  test("shares a tree with another view", async () => {
    const node = createQuad(createUnlitMaterial("in.color.rgb"));
    const first = await createTestView([node]);
    const second = await createTestView([], { root: first.view.root });
    for (const red of [2, 3]) {
      node.setTint([red, 0, 0]);
      expect([(await first.hdr())()[0], (await second.hdr())()[0]]).toEqual([red, red]);
    }
  });

  test("draws a fallback for a shader that was not prewarmed, until its pipeline compiles", async () => {
    const { view, hdr, runtime } = await createTestView([
      createQuad(createUnlitMaterial("vec3f(0)"), { position: [9, 0, 0] }),
    ]);
    const standIn = [0, 0.25, 0, 1, 0, 0, 0, 0.5, 0];
    view.root.add(createQuad(createUnlitMaterial("vec3f(1, 0, 0)", [], { standIn })));
    view.render();
    expectNear((await hdr())(), [0, 0.25, 0]);
    expect(runtime.stats).toMatchObject({ createdAfterLoad: 1, fallbackDraws: 2 });
    await expect.poll(async () => (await hdr())(), { timeout: 60_000 }).toEqual([1, 0, 0]);
  });

  test("frees a removed geometry's buffers, and all other resources on dispose", async () => {
    const node = createQuad(createUnlitMaterial("vec3f(1)"));
    const { view } = await createTestView([node]);
    view.render();
    node.remove();
    expect(recordCalls(view.render, "GPUBuffer.destroy").destroy).toHaveLength(2);
    const { destroy } = recordCalls(view.dispose, "GPUTexture.destroy");
    // The color and depth targets, and a placeholder for the copy of each.
    expect(destroy).toHaveLength(4);
    expect(() => view.render()).toThrow("disposed");
  });
});
