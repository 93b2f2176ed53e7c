import { expect, test } from "vitest";
import { assemble, capsFor, compileShader, stockFamily } from "../../compiler/index.ts";
import { assembleStockSource } from "../../compiler/stock/modules.ts";
import { toStockName } from "../../compiler/stock/names.ts";
import { expectErrors, expectValidWgsl } from "../support/compile.ts";
import { createSurfaceShader } from "../support/shaders.ts";

/** Returns the module name of every combination with at most one feature from each group. */
function listModuleNames(family, ...groups: string[][]) {
  const sets = groups.reduce(
    (partial, group) =>
      partial.flatMap((set) => [set, ...group.map((feature) => [...set, feature])]),
    [[]],
  );
  return sets.map((features) => toStockName({ family, features }));
}

const MAPS = ["color", "maps"];
const PLAIN = listModuleNames("pbr", MAPS, ["mask", "blend"], ["unlit"]);
const FULL = listModuleNames(
  "car",
  MAPS,
  ["flakes"],
  ["peel"],
  ["flip"],
  ["brushed", "radial", "circular"],
);
const LITE = listModuleNames("car", MAPS, ["speckle"], ["lite"]).filter((name) =>
  name.endsWith("lite"),
);
const TERRAIN = listModuleNames("terrain", ["normal"], ["orm"], ["index"]);

const CAPS = [
  [PLAIN, capsFor({}).hard],
  [LITE, capsFor({}).hard],
  [FULL, capsFor({ targets: ["desktop"] }).hard],
  [TERRAIN, { units: 40_000, fetches: 192 }],
] as const;

const validatedCode = new Set<string>();

test.each(CAPS.flatMap(([names, cap]) => names.map((name) => [name, cap] as const)))(
  "%s is within its cap, and passes Tint and naga",
  async (name, cap) => {
    const family = stockFamily(name);
    expect(family.cost.units + 2 * family.cost.lightUnits).toBeLessThanOrEqual(cap.units);
    expect(family.cost.fetches).toBeLessThanOrEqual(cap.fetches);
    for (const variant of family.variants) {
      const code = assemble(family, variant);
      if (validatedCode.has(code)) continue;
      await expectValidWgsl(code, variant);
      validatedCode.add(code);
    }
  },
);

test.each([PLAIN, FULL, LITE, TERRAIN].map((names) => names.at(-1)))(
  "%s compiles for HD without a warning, and passes Tint and naga",
  async (name) => {
    const options = { file: name, profile: "hd" } as const;
    expect(compileShader(assembleStockSource(name).text, options).diagnostics).toEqual([]);
    const family = stockFamily(name, options);
    expect(family.variants).toContain("bake");
    for (const variant of family.variants) {
      const code = assemble(family, variant);
      await expectValidWgsl(code, variant);
    }
  },
);

test("the plain car module has no flake code or cost", () => {
  const [plain, flaked] = ["plain", "flakes"].map((set) => stockFamily(`stock:car:${set}`));
  expect(plain.cost.units).toBeLessThan(flaked.cost.units / 2);
  expect(assemble(plain, "main")).not.toContain("pl_pcg");
});

test("a user shader cannot use stock-only header keys or wrapper names, whatever its file name", () => {
  const compileText = (text) => compileShader(text, { file: "stock:car:plain.shader.wgsl" });
  for (const line of ["«paramBytes»: 512", "«costCap»: 9000 90"]) {
    expectErrors(
      createSurfaceShader("", `//! ${line}`),
      "shader-header-invalid",
      "stock modules",
      compileText,
    );
  }
  expectErrors(
    createSurfaceShader("s.ao = «pl_lobes»().x;"),
    "shader-forbidden",
    "wrapper",
    compileText,
  );
});

test("a stock module is checked against the limits that its header sets", () => {
  const compileText = (text) => compileShader(text, { file: "stock:car:test" });
  const params = Array.from(
    { length: 17 },
    (_, index) => `//! param p${index}: vec4f = (0, 0, 0, 0)`,
  );
  const large = ["//! paramBytes: 272", ...params].join("\n");
  expect(compileText(createSurfaceShader("", large)).family.totalBytes).toBe(272);
  const larger = createSurfaceShader("", `${large}\n//! param «more»: f32 = 0`);
  expectErrors(larger, "shader-param-invalid", "272 bytes", compileText);
  for (const bytes of [256, 300, 2064]) {
    const text = createSurfaceShader("", `//! paramBytes: «${bytes}»`);
    expectErrors(text, "shader-header-invalid", "multiple of 16", compileText);
  }
  const overCapResult = compileText(
    createSurfaceShader("s.ao = noise3(in.worldPos);", "//! costCap: 10 1"),
  );
  expect(overCapResult.diagnostics).toMatchObject([{ code: "shader-cost-over-cap" }]);
});
