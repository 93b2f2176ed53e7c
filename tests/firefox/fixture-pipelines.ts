/** Lists a pipeline for each variant of each fixture shader, as plain data for the page. */

import { globSync } from "node:fs";
import { join } from "node:path";
import { assemble } from "../../compiler/index.ts";
import { checkPortability } from "../../compiler/wgsl/analysis/portability.ts";
import { printModule } from "../../compiler/wgsl/print/print.ts";
import { openProject } from "../../project/project.ts";
import { particlesMesh } from "../../runtime/meshes/particles.ts";
import { skinnedMesh } from "../../runtime/meshes/skinned.ts";
import { staticMesh } from "../../runtime/meshes/static.ts";
import { PACKAGE_ROOT } from "../support/directory.ts";
import { parseAndCheck, readFixtures } from "../support/wgsl.ts";

const FIXTURES_ROOT = join(PACKAGE_ROOT, "fixtures");

/** These are whole projects with their own configs, and some have deliberate errors. */
const EXCLUDED_DIRECTORIES = ["projects", "released"];

const STOCK_SHADERS = [
  "stock:pbr:maps+mask",
  "stock:car:maps+flakes+peel+flip+radial",
  "stock:terrain:normal+orm+index",
];

/** A pipeline, unlike a shader module alone, also runs naga's SPIR-V writer and the driver. */
function createRenderState(variant: string, code: string) {
  const mesh =
    [skinnedMesh, particlesMesh].find(({ name }) => variant.endsWith(name)) ?? staticMesh;
  const targets = variant.startsWith("shadow") ? [] : [{ format: "rgba16float" }];
  return {
    vertex: { buffers: mesh.buffers },
    fragment: code.includes("@fragment") ? { targets } : undefined,
    depthStencil: { format: "depth32float", depthWriteEnabled: true, depthCompare: "less" },
    multisample: { count: variant.startsWith("coverage") ? 4 : 1 },
  };
}

/** Only a host can complete an HD variant's pipeline, so those are compiled as modules. */
async function listShaderPipelines() {
  const files = globSync("**/*.shader.wgsl", { cwd: FIXTURES_ROOT, exclude: EXCLUDED_DIRECTORIES });
  const standardProject = await openProject(FIXTURES_ROOT, { cache: false });
  const hdProject = await openProject(FIXTURES_ROOT, { cache: false, profile: "hd" });
  return [...files.sort(), ...STOCK_SHADERS].flatMap((name) => {
    const path = STOCK_SHADERS.includes(name) ? name : join(FIXTURES_ROOT, name);
    const build = standardProject.check(path);
    const family = standardProject.getFamily(build);
    if (!family) throw new Error(`${name} has errors: ${JSON.stringify(build.diagnostics)}`);
    const pipelines = family.variants.map((variant) => {
      const code = assemble(family, variant);
      return { name: `${name} ${variant}`, code, state: createRenderState(variant, code) };
    });
    // A shader that the HD profile rejects has no family.
    const hdFamily = hdProject.getFamily(hdProject.check(path));
    const hdModules = (hdFamily?.variants ?? [])
      .filter((variant) => !family.variants.includes(variant))
      .map((variant) => ({ name: `${name} ${variant}`, code: assemble(hdFamily, variant) }));
    return [...pipelines, ...hdModules];
  });
}

/** Omits the modules that a build rejects: those with an extension or with unportable code. */
function listModulePipelines() {
  return [...readFixtures("wgsl")].flatMap(([file, text]) => {
    const module = parseAndCheck(text);
    let isPortable = !module.directives.some(({ kind }) => kind === "enable");
    checkPortability(module, () => {
      isPortable = false;
    });
    const code = printModule(module);
    const state = code.includes("@compute") ? { compute: {} } : undefined;
    return isPortable ? [{ name: `wgsl/${file}`, code, state }] : [];
  });
}

export async function listFixturePipelines() {
  return [...(await listShaderPipelines()), ...listModulePipelines()];
}
