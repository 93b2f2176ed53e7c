/** The fuzz targets: an input generator and a failure criterion for each. */

import { generateShaders } from "../../bench/workloads/shaders.ts";
import { isError } from "../../compiler/diagnostics/collector.ts";
import { TYPED_ENTRIES } from "../../compiler/family.ts";
import { assemble, checkWgsl, compileShader } from "../../compiler/index.ts";
import { sortCalleesFirst } from "../../compiler/wgsl/analysis/call-graph.ts";
import { getExtendedDevice, getNagaError, getTintError } from "../support/oracles.ts";
import {
  parseAndCheck,
  printAllDeclarations,
  readFixtures,
  WITH_EXTENSIONS,
} from "../support/wgsl.ts";
import { generateControlFlow } from "./control-flow.ts";
import type { FuzzResult, FuzzTarget } from "./fuzz.ts";
import { createMutantGenerator } from "./mutants.ts";

function createFailure(stage: string, error: string): FuzzResult {
  const line = error.split("\n").find((candidate) => candidate.includes("error")) ?? error;
  return { outcome: "failure", detail: `${stage}: ${line}` };
}

/** Tint must accept every module that `checkWgsl` accepts, both as written and as printed. */
async function checkModuleInput(text: string, extensions = false): Promise<FuzzResult> {
  const device = extensions ? await getExtendedDevice() : undefined;
  const compilerError = checkWgsl(text, { extensions }).find(isError);
  const sourceError = await getTintError(text, device);
  if (compilerError)
    return sourceError
      ? { outcome: "rejected" }
      : { outcome: "stricter", detail: compilerError.message };
  if (sourceError) return createFailure("Tint rejects the source", sourceError);
  const printed = printAllDeclarations(text, extensions ? WITH_EXTENSIONS : undefined);
  const printedError = await getTintError(printed, device);
  return printedError
    ? createFailure("Tint rejects the printed code", printedError)
    : { outcome: "accepted" };
}

/** Raises the cost caps, which are unrelated to whether a browser accepts the code. */
function compileFamily(text: string) {
  return compileShader(text, { costCapUnits: 1e6, costCapFetches: 1e3 }).family;
}

/** Each shader that `compileShader` accepts must assemble to a module that Tint and naga accept. */
async function checkShaderInput(text: string): Promise<FuzzResult> {
  const family = compileFamily(text);
  if (!family) return { outcome: "rejected" };
  const code = assemble(family, family.variants[0]);
  const tintMessage = await getTintError(code);
  if (tintMessage) return createFailure("Tint rejects a variant", tintMessage);
  const nagaMessage = getNagaError(code);
  return nagaMessage
    ? createFailure("naga rejects a variant", nagaMessage)
    : { outcome: "accepted" };
}

function loadSurfaceShaders(): string[] {
  const generated = generateShaders(6, 1).map(({ source }) => source);
  const sources = [...readFixtures("shaders").values(), ...generated];
  return sources.filter((text) => !/^import|kind: (?!surface)/m.test(text));
}

function getShaderFunctions(text: string) {
  const functions = sortCalleesFirst(TYPED_ENTRIES.get(compileFamily(text)).values());
  return functions.filter(({ source }) => source.text === text);
}

export const TARGETS: Record<string, FuzzTarget> = {
  modules: {
    createGenerator: (random) =>
      createMutantGenerator(
        [...readFixtures("wgsl").values()],
        (text) => parseAndCheck(text).declarations,
        random,
      ),
    checkInput: checkModuleInput,
  },
  extensions: {
    createGenerator: (random) =>
      createMutantGenerator(
        [...readFixtures("wgsl-extensions").values()],
        (text) => parseAndCheck(text, WITH_EXTENSIONS).declarations,
        random,
      ),
    checkInput: (text) => checkModuleInput(text, true),
  },
  shaders: {
    createGenerator: (random) =>
      createMutantGenerator(loadSurfaceShaders(), getShaderFunctions, random),
    checkInput: checkShaderInput,
  },
  flow: {
    createGenerator: (random) => ({ generateInput: () => generateControlFlow(random) }),
    // Tint can abort while formatting a uniformity error, so it gets only inputs that we accept.
    checkInput: async (text) =>
      checkWgsl(text).some(isError) ? { outcome: "rejected" } : checkModuleInput(text),
  },
};
