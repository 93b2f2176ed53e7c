import { expect, test } from "vitest";
import { defineFamily, defineMaterial } from "../../runtime/internal.ts";
import { BLUE, RED } from "../support/color.ts";
import { compileRecord } from "../support/records.ts";
import { createUnlitShader } from "../support/shaders.ts";
import { openHarness } from "./support/node.ts";

const RECORD = compileRecord(
  createUnlitShader("param tint: color = (1, 0, 0)", "params.tint"),
  "a",
);
const BLUE_FALLBACK = [0, 0, 1, 1, 0, 0, 0, 1, 0];
const DEPTH = { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" };
const requires = ["cameraMatrices"];

const plainFamily = defineFamily(RECORD);
const demandingFamily = defineFamily({ ...RECORD, name: "matcap", hash: "matcap", requires });
const createMaterial = (family, fields = {}) =>
  defineMaterial(family, { name: "material", standIn: BLUE_FALLBACK, ...fields });

test.for([
  ["family", "matcap", createMaterial(demandingFamily)],
  ["material", "a", createMaterial(plainFamily, { requires })],
])("a %s that requires a missing capability is reported, and draws its fallback", async (row) => {
  const [, subject, material] = row;
  const harness = await openHarness();
  await harness.prewarm(material, plainFamily);
  expect(await harness.renderColors(material, plainFamily.defaults)).toEqual([BLUE, RED]);
  expect(harness.getReportSummaries()).toEqual([`render.shader.fallback ${subject}`]);
  expect(harness.reports[0].message).toMatch(/does not supply: cameraMatrices$/);
  expect(harness.runtime.stats).toMatchObject({ createdAfterLoad: 0, fallbackDraws: 1 });
});

test("a pass that supplies the capability, or runs no user code, draws without a report", async () => {
  const { runtime, group0, pass, prewarm, reports } = await openHarness();
  pass.dispose();
  const passes = [
    runtime.addPass({ ...group0, targets: [{ format: "rgba8unorm" }], supplies: requires }),
    runtime.addPass({ ...group0, depthStencil: DEPTH }),
  ];
  await prewarm(demandingFamily);
  runtime.update();
  const draws = passes.map((pass) => pass.draw(demandingFamily.defaults));
  expect(draws.map((draw) => draw.isStandIn)).toEqual([false, false]);
  expect(reports).toEqual([]);
});

test.for([
  [undefined, true],
  ["depth32float", true],
  ["depth24plus-stencil8", false],
])(
  "a pass that lists stencil with depth format %s is reported: %s",
  async ([format, isMissing]) => {
    const { runtime, group0, pass, prewarm, reports } = await openHarness();
    pass.dispose();
    const stencil = { stencilFront: { compare: "equal" } };
    const material = createMaterial(plainFamily, { requires: ["stencil"], stencil });
    const stencilPass = runtime.addPass({
      ...group0,
      targets: [{ format: "rgba8unorm" }],
      depthStencil: format && { ...DEPTH, format },
      supplies: ["stencil"],
    });
    await prewarm(material);
    runtime.update();
    expect(stencilPass.draw(material).isStandIn).toBe(isMissing);
    expect(reports.map(({ message }) => message)).toEqual(
      isMissing ? [expect.stringContaining(`(${format}) has no stencil aspect`)] : [],
    );
  },
);
