/** Lists what a device and a browser must support to run a module. */

import { READ_WRITE_FORMATS, STORAGE_FORMATS } from "../reflect/resources.ts";
import { EXTENSIONS, type Extension, getEnabledExtensions } from "../wgsl/extensions.ts";
import type { Type } from "../wgsl/types.ts";
import type { LinkedModule } from "./link.ts";

export function listFeatures(module: LinkedModule): GPUFeatureName[] {
  const features = [
    ...listExtensions(module, "enable").map((name) => EXTENSIONS.get(name)?.deviceFeature),
    ...module.bindings.map(({ variable }) => getStorageTextureFeature(variable.type)),
  ];
  return [
    ...new Set(features.filter((feature) => feature !== undefined)),
  ].sort() as GPUFeatureName[];
}

export function listLanguageFeatures(module: LinkedModule): string[] {
  const names = new Set(listExtensions(module, "requires"));
  if (module.bindings.some(({ variable }) => hasTier1Format(variable.type)))
    names.add("texture_formats_tier1");
  return [...names].sort();
}

function listExtensions({ directives }: LinkedModule, directive: Extension["directive"]): string[] {
  return [...getEnabledExtensions(directives, true)].filter(
    (name) => EXTENSIONS.get(name)?.directive === directive,
  );
}

function hasTier1Format(type: Type): boolean {
  const format = type.kind === "texture" ? type.format : undefined;
  return format !== undefined && format !== "bgra8unorm" && !STORAGE_FORMATS.includes(format);
}

function getStorageTextureFeature(type: Type): string | undefined {
  if (type.kind !== "texture" || !type.format) return undefined;
  if (type.format === "bgra8unorm") return "bgra8unorm-storage";
  if (type.access === "read_write" && !READ_WRITE_FORMATS.includes(type.format))
    return "texture-formats-tier2";
  return hasTier1Format(type) ? "texture-formats-tier1" : undefined;
}
