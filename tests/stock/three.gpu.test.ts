import { DirectionalLight } from "three/webgpu";
import { test } from "vitest";
import { createQuad } from "../renderer/test-materials.ts";
import { createSunOptions, renderHdrFrame } from "../renderer/test-view.ts";
import { expectNear } from "../support/vectors.ts";
import { createQuad as createThreeQuad, renderObjects, setPosition } from "../three/harness.ts";
import { compileValidStock, compileValidTerrain } from "./compile.ts";
import { createStockMaterial } from "./draw.ts";

const SUN = [0.4, 0.2, 1];

const renderInThree = (material) =>
  renderObjects([
    createThreeQuad(material),
    setPosition(new DirectionalLight(0xffffff, Math.PI), ...SUN),
  ]);

test("three.js lights car paint like the scene renderer", async () => {
  const paint = createStockMaterial(
    compileValidStock({
      preset: "carPaint",
      flakeSize: 0.2,
      anisotropyAxis: "z",
      flipColor: [0, 0, 1],
    }),
  );
  const expected = await renderHdrFrame([createQuad(paint)], createSunOptions(SUN));
  expectNear((await renderInThree(paint)).all().flat(), expected.all().flat(), 0.01);
});

test("three.js draws a terrain's layers", async () => {
  const layers = [
    { baseColor: [1, 0, 0] },
    { baseColor: [0, 1, 0], at: { height: [0, 9], heightFade: 0 } },
  ];
  const pixels = await renderInThree(
    createStockMaterial(compileValidTerrain(layers, { macroStrength: 0 })),
  );
  const lambert = 1 / Math.hypot(...SUN);
  expectNear([...pixels(16, 4), ...pixels(16, 28)], [0, lambert, 0, lambert, 0, 0], 0.04);
});
