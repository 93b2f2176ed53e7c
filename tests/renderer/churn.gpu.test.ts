/** A view caches state across frames. After any sequence of changes, it must match a model. */

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { group, mesh, plane } from "../../renderer/index.ts";
import { expectNear } from "../support/vectors.ts";
import { createFamily } from "./test-materials.ts";
import { createTestView, SIZE } from "./test-view.ts";

const SIDE = 8;
const CELLS = SIDE * SIDE;
const STEP = 2 / SIDE;
const BRIGHTNESS = { white: 1, black: 0 };

const HEADER = ["model: unlit", "param red: f32 = 0", "instance green: f32 = 0"];
const TEXTURED = [...HEADER, 'texture blue: data = "white"'];
const createSurfaceBody = (blue: string) =>
  `s.baseColor = vec3f(params.red, instance.green, ${blue});`;

test("random changes to meshes, materials and the camera all appear in the next frame", async () => {
  const families = [
    createFamily(HEADER, createSurfaceBody("1")),
    createFamily(TEXTURED, createSurfaceBody("tex_blue(in.uv).r")),
    createFamily([...TEXTURED, "blend: blend"], createSurfaceBody("tex_blue(in.uv).r")),
  ];
  const shapes = [1, 2, 3].map((segments) => plane({ width: STEP, height: STEP, segments }));
  const createMaterialState = (choice: number) => ({
    material: families[choice % 3].material(),
    red: 0,
    blue: 1,
  });
  const materialStates = [0, 1, 2, 3, 4, 5].map(createMaterialState);
  const parents = [group(), group()];
  const cells = Array.from({ length: CELLS }, (_, index) => {
    const position = [((index % SIDE) + 0.5) * STEP - 1, 1 - ((index >> 3) + 0.5) * STEP, 0];
    const materialState = materialStates[index % 6];
    return { node: mesh(shapes[0], materialState.material, { position }), materialState, green: 0 };
  });
  parents[0].add(...cells.slice(0, 6).map(({ node }) => node));
  const { view, hdr, runtime } = await createTestView(parents);
  let pan = 0;

  const changes = [
    ({ node }, choice) => parents[choice % 2].add(node),
    ({ node }, choice) => parents[choice % 2].add(node),
    ({ node }) => node.remove(),
    ({ node }, choice) => Object.assign(node, { visible: choice % 4 > 0 }),
    ({ node }, choice) => Object.assign(node, { geometry: shapes[choice % 3] }),
    ({ node }, choice) => node.setScale(choice % 2 ? 1 : -1, 1, 1),
    (_, choice) => Object.assign(parents[1], { visible: choice % 3 > 0 }),
    (_, choice) => (choice % 3 ? view.root.add(parents[1]) : parents[1].remove()),
    (cell, choice) => {
      cell.green = choice / CELLS;
      cell.node.set({ green: cell.green });
    },
    ({ materialState }, choice) => {
      materialState.red = choice / CELLS;
      materialState.material.set({ red: materialState.red });
    },
    ({ materialState }) => materialState.material.dispose(),
    (cell, choice) => {
      const other = cells[choice].materialState;
      const copy = { ...other, material: other.material.clone() };
      cell.materialState = [createMaterialState(choice), other, copy, other][choice % 4];
      cell.node.material = cell.materialState.material;
    },
    ({ materialState }, choice) => {
      if (materialState.material.family === families[0]) return;
      const blue = choice % 2 ? "white" : "black";
      materialState.material.set({ blue });
      materialState.blue = BRIGHTNESS[blue];
    },
    (_, choice) => {
      pan = choice % 4;
      view.camera.setPosition(pan * STEP, 0, 5);
    },
  ];

  const createIndexArbitrary = (count: number) => fc.noBias(fc.nat(count - 1));
  const change = fc.tuple(
    createIndexArbitrary(changes.length),
    createIndexArbitrary(CELLS),
    createIndexArbitrary(CELLS),
  );
  for (const frame of await fc.sample(fc.array(change, { maxLength: 12 }), {
    seed: 1,
    numRuns: 100,
  })) {
    for (const [kind, cell, choice] of frame) changes[kind](cells[cell], choice);
    const getPixel = await hdr();
    cells.forEach(({ node, materialState, green }, index) => {
      const column = (index % SIDE) - pan;
      if (column < 0) return;
      const isDrawn = node.shown && node.parent?.parent === view.root;
      const actual = getPixel((column + 0.5) * (SIZE / SIDE), ((index >> 3) + 0.5) * (SIZE / SIDE));
      expectNear(actual, isDrawn ? [materialState.red, green, materialState.blue] : 0);
    });
  }
  expect(runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 0 });
});
