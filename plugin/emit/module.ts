/**
 * Emits a built source file as a JS module that passes its record to the runtime in one call. The
 * call is annotated as pure, so an unused shader or material is tree-shaken and not prewarmed. A
 * scene's call is not annotated: importing a scene is a side effect.
 */

import type { StoredFeature, StoredRecord } from "../../compiler/record/store.ts";
import { getSourceKind } from "../../compiler/source-kinds.ts";
import { decodeDeclarations } from "../../format/decode.ts";
import { listRequiredSupport, type SupportFields } from "../../format/runtime-support.ts";
import { isExtendedSlot } from "../../format/texture-formats.ts";
import {
  getModuleRecord,
  type MaterialOutput,
  type SceneOutput,
  type ShaderOutput,
  type SourceBuild,
} from "../../project/build.ts";
import type { Project } from "../../project/project.ts";
import { mapFamilyTextures, mapMaterialTextures } from "../../project/textures.ts";
import type { BundlerHost } from "../host.ts";
import type { ModuleId } from "../ids.ts";
import { JsExpression, toLiteral } from "./literal.ts";
import { emitWgslModule, WGSL_MODULE_EXPORTS } from "./wgsl-module.ts";
import { ModuleWriter } from "./writer.ts";

export const PURE_ANNOTATION = "/* @__PURE__ */ ";

/** Returns the module's code, or `undefined` if `build` has no output. */
export function emitModule(
  build: SourceBuild,
  { path, query }: ModuleId,
  project: Project,
  host: BundlerHost,
): string | undefined {
  if (!build.output) return undefined;
  const writer = new ModuleWriter(host, { name: build.name, path }, project);
  switch (build.kind) {
    case "module":
      return emitWgslModule(build.output, writer, host);
    case "shader": {
      const module = getModuleRecord(build);
      if (!query) {
        const value = module
          ? writer.importFamily(build.name).code
          : emitFamilyRegistration(build.name, writer);
        return writer.emitCode(value);
      }
      return writer.emitCode(
        PURE_ANNOTATION +
          (module
            ? emitModuleDefinition(module, writer)
            : emitFamilyDefinition(build.output, writer)),
      );
    }
    case "program":
      return writer.emitCode(PURE_ANNOTATION + emitModuleDefinition(build.output.record, writer));
    case "material":
      return writer.emitCode(PURE_ANNOTATION + emitMaterialDefinition(build.output, writer));
    case "scene":
      return writer.emitCode(emitSceneDefinition(build.output, writer));
    case "lighting":
      // Render passes are already built with the previous lighting, so updates go to the importers.
      return writer.emitCode(toLiteral(linkFeature(build.output, writer)), { selfAccept: false });
  }
}

/** Emits a module that throws but has its usual exports, so that its importers still link. */
export function emitErrorModule({ kind, name }: SourceBuild): string {
  const namedExports = kind === "module" ? `export let ${WGSL_MODULE_EXPORTS.join(", ")};\n` : "";
  const message = `${name} failed to build. See the bundler's output for the errors.`;
  return `${namedExports}export default undefined;\nthrow new Error(${toLiteral(message)});\n`;
}

export function emitReexport(specifier: string): string {
  const literal = toLiteral(specifier);
  return `export { default } from ${literal}; export * from ${literal};`;
}

function linkFeature(feature: StoredFeature, writer: ModuleWriter): unknown {
  if (typeof feature === "string") return writer.importChunk(feature);
  return feature.map(({ name, code, siblings, imports }) => ({
    name,
    code,
    uses: [...siblings, ...imports.map((chunkName) => writer.importChunk(chunkName))],
  }));
}

function emitFamilyDefinition({ record }: ShaderOutput, writer: ModuleWriter): string {
  const linkToWriter = (feature: StoredFeature): unknown => linkFeature(feature, writer);
  writer.addFallbackListener();
  const linked = {
    ...mapFamilyTextures(record, (name) => writer.importTextureUrl(name)),
    wrapper: record.wrapper.map(linkToWriter),
    code: record.code.map(linkToWriter),
  };
  const isExtended = decodeDeclarations(record).textures.some(isExtendedSlot);
  const supported = emitSupport(linked, writer);
  return writer.emitDefinition(writer.isHot ? "defineFamily" : "createFamily", [
    record.globals ? emitPureCall("declareGlobals", [supported], writer) : supported,
    record.textures &&
      writer.importRuntimeMember(isExtended ? "extendedTextureSupport" : "textureSupport"),
  ]);
}

/** Emits the definition of a program, a raw material or a custom pass. */
export function emitModuleDefinition(record: StoredRecord, writer: ModuleWriter): string {
  const code = record.code.map((feature) => linkFeature(feature, writer));
  const values = [{ ...record, code }];
  if (record.kind === "pass") return writer.emitDefinition("definePass", values);
  const source = writer.emitDefinition("defineProgram", values);
  return `${writer.importProgramMember("withProgramExtension").code}(${source})`;
}

function emitFamilyRegistration(name: string, writer: ModuleWriter): string {
  return PURE_ANNOTATION + writer.emitCall("registerFamily", [writer.importFamily(name)]);
}

function emitMaterialDefinition(
  { record, shader, surfaceBase, nextPass }: MaterialOutput,
  writer: ModuleWriter,
  keySuffix?: string,
): string {
  const imported = writer.importFamily(shader);
  const family = surfaceBase
    ? emitPureCall("withSurfaceBase", [imported, writer.importFamily(surfaceBase)], writer)
    : imported;
  const { alphaMode } = record;
  const linked = {
    ...mapMaterialTextures(record, (name) => writer.importTextureUrl(name)),
    nextPass: nextPass && emitPureCall("asNextPass", [writer.importSource(nextPass)], writer),
  };
  return writer.emitDefinition(
    writer.isHot ? "defineMaterial" : "createMaterial",
    [
      alphaMode ? emitPureCall("withAlphaMode", [family, alphaMode], writer) : family,
      emitSupport(linked, writer),
      record.meshes?.map((kind) => writer.importRuntimeMember(`${kind}Mesh`)),
    ],
    keySuffix,
  );
}

/** Imports the optional code that `record` requires. With HMR, `define*` enables it at run time. */
function emitSupport(record: SupportFields, writer: ModuleWriter): unknown {
  const names = writer.isHot ? [] : listRequiredSupport(record);
  const enableFunctions = names.map((name) => writer.importRuntimeMember(name));
  return names.length > 0 ? emitPureCall("withSupport", [record, enableFunctions], writer) : record;
}

function emitPureCall(name: string, values: unknown[], writer: ModuleWriter): JsExpression {
  return new JsExpression(PURE_ANNOTATION + writer.emitCall(name, values));
}

function emitSceneDefinition(
  { name, draws, screenEffects }: SceneOutput,
  writer: ModuleWriter,
): string {
  const uses = draws.map((file) => {
    const value = writer.importSource(file);
    return [getSourceKind(file) === "shader" ? new JsExpression(`${value.code}.defaults`) : value];
  });
  const effects = screenEffects.map((effect, index) => {
    // The HMR key is the shader and its occurrence index, so an effect keeps its identity and its
    // runtime values when `screenEffects` is edited.
    const earlierOccurrences = screenEffects
      .slice(0, index)
      .filter(({ shader }) => shader === effect.shader);
    const definition = emitMaterialDefinition(
      effect,
      writer,
      `#${effect.shader}#${earlierOccurrences.length}`,
    );
    return writer.declareConstant(`effect${index}`, definition);
  });
  return writer.emitDefinition("defineScene", [
    { name, uses: [...uses, ...effects.map((effect) => [effect])], screenEffects: effects },
  ]);
}
