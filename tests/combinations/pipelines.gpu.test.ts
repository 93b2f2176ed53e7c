/** Every combination of the surface language creates valid pipelines, or is a build error. */

import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { Random } from "../../bench/support/random.ts";
import { assemble, compileMaterial, compileShader } from "../../compiler/index.ts";
import { QUALITY_TIERS } from "../../format/quality.ts";
import * as scene from "../../renderer/index.ts";
import { createRuntime } from "../../runtime/index.ts";
import { registry } from "../../runtime/registry.ts";
import { defineMaterialFile } from "../renderer/material-files.ts";
import { createMemoryFiles, expectValidWgsl } from "../support/compile.ts";
import "../support/gpu.ts";
import { getNagaError, nullDevice } from "../support/oracles.ts";
import { defineFamilyFromRecord } from "../support/records.ts";
import { generateCombination, LIBRARY } from "./generator.ts";

const FIRST_SEED = Number(process.env.SHADERKILN_SEED ?? 1);
const SEED_COUNT = Number(process.env.SHADERKILN_SEED_COUNT ?? 16);
const SEEDS = Array.from({ length: SEED_COUNT }, (_, index) => FIRST_SEED + index);

const COMPILE_OPTIONS = {
  files: createMemoryFiles({ "library.wgsl": LIBRARY }),
  targets: ["desktop"],
  profile: "hd",
  costCapUnits: 8000,
  costCapFetches: 64,
};

/** The errors that name a combination which exceeds a limit, or whose parts contradict each other. */
const COMBINATION_ERROR =
  /prepass"?` is only for a blended|reads `uv1` in a pixel|`alphaMode` cannot be|at most 6 `texture` lines/;

const createShaderModule = vi.spyOn(nullDevice, "createShaderModule");
afterAll(() => createShaderModule.mockRestore());

/** Returns whether `diagnostics` has errors, each of which must name a combination. */
function isRejected(diagnostics): boolean {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  for (const { message } of errors) expect(message).toMatch(COMBINATION_ERROR);
  return errors.length > 0;
}

/** Prewarms and draws `material` in a view with the extensions that take the most bindings. */
async function drawMaterial(material, quality, extensions) {
  const reports = [];
  const runtime = createRuntime(nullDevice, { quality, onReport: (it) => reports.push(it) });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT;
  const target = nullDevice.createTexture({ size: [8, 8], format: "rgba8unorm", usage });
  const view = scene.renderTree(runtime, target, {
    root: scene.group().add(scene.mesh(scene.plane(), material)),
    camera: scene.orthographicCamera({ position: [0, 0, 5] }),
    use: [scene.skinning(), scene.particles(), scene.shadows({ size: 16 }), ...extensions],
  });
  onTestFinished(() => {
    view.dispose();
    runtime.dispose();
    registry.imported.materials.clear();
  });
  nullDevice.pushErrorScope("validation");
  await runtime.prewarm();
  view.render(0);
  expect((await nullDevice.popErrorScope())?.message).toBeUndefined();
  expect(reports).toEqual([]);
  expect(runtime.stats).toMatchObject({ failedPipelines: 0, fallbackDraws: 0 });
}

test.each(SEEDS)("combination %i", async (seed) => {
  const random = new Random(seed);
  const { shader, material: keys } = generateCombination(random);
  const quality = random.pickItem(QUALITY_TIERS);
  const { family, diagnostics } = compileShader(shader, COMPILE_OPTIONS);
  if (isRejected(diagnostics)) return;
  for (const variant of family.variants)
    await expectValidWgsl(assemble(family, variant, quality), `${variant} of\n${shader}`);

  const text = JSON.stringify({ shader: "test.shader.wgsl", ...keys });
  if (isRejected(compileMaterial(text, { family: () => family.record }).diagnostics)) return;
  const extensions = [scene.msaa, scene.fog, scene.localLights]
    .filter(() => random.nextBoolean(0.7))
    .map((createExtension) => createExtension());
  if (random.nextBoolean(0.5)) extensions.push(scene.environment(scene.sky(), { size: 16 }));
  createShaderModule.mockClear();
  const material = defineMaterialFile(defineFamilyFromRecord(family.record), keys);
  await drawMaterial(material, quality, extensions);
  const linkedCodes = createShaderModule.mock.calls.map(([{ code }]) => code);
  for (const code of new Set(linkedCodes.filter((code) => code.includes("fn surface("))))
    expect(getNagaError(code), shader).toBeUndefined();
});
