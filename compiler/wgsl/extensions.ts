/** WGSL's enable-extensions and language extensions, and the directives that opt in to them. */

import type { Directive, FunctionDeclaration } from "./ast.ts";

export interface Extension {
  readonly directive: "enable" | "requires";
  /** The `GPUFeatureName` that a device needs. */
  readonly deviceFeature?: string;
  /** Another extension that the directive also enables. */
  readonly implies?: ExtensionName;
  /** Whether any file may have the directive. The others need `allowsExtensions`. */
  readonly isBaseline?: boolean;
}

export type ExtensionName =
  | "f16"
  | "atomic_vec2u_min_max"
  | "clip_distances"
  | "dual_source_blending"
  | "primitive_index"
  | "subgroups"
  | "subgroup_size_control"
  | "packed_4x8_integer_dot_product"
  | "pointer_composite_access"
  | "readonly_and_readwrite_storage_textures"
  | "unrestricted_pointer_parameters"
  | "buffer_view"
  | "fragment_depth"
  | "immediate_address_space"
  | "linear_indexing"
  | "subgroup_id"
  | "subgroup_uniformity"
  | "swizzle_assignment"
  | "texture_and_sampler_let"
  | "texture_formats_tier1"
  | "uniform_buffer_standard_layout";

const ROWS: Readonly<Record<ExtensionName, Extension>> = {
  f16: { directive: "enable", deviceFeature: "shader-f16", isBaseline: true },
  atomic_vec2u_min_max: { directive: "enable", deviceFeature: "atomic-vec2u-min-max" },
  clip_distances: { directive: "enable", deviceFeature: "clip-distances" },
  dual_source_blending: { directive: "enable", deviceFeature: "dual-source-blending" },
  primitive_index: { directive: "enable", deviceFeature: "primitive-index" },
  subgroups: { directive: "enable", deviceFeature: "subgroups" },
  subgroup_size_control: {
    directive: "enable",
    deviceFeature: "subgroup-size-control",
    implies: "subgroups",
  },

  // The type checker treats these four as core WGSL. `checkPortability` restricts shipped code.
  packed_4x8_integer_dot_product: { directive: "requires", isBaseline: true },
  pointer_composite_access: { directive: "requires", isBaseline: true },
  readonly_and_readwrite_storage_textures: { directive: "requires", isBaseline: true },
  unrestricted_pointer_parameters: { directive: "requires", isBaseline: true },

  buffer_view: { directive: "requires" },
  fragment_depth: { directive: "requires" },
  immediate_address_space: { directive: "requires" },
  linear_indexing: { directive: "requires" },
  subgroup_id: { directive: "requires" },
  subgroup_uniformity: { directive: "requires" },
  swizzle_assignment: { directive: "requires" },
  texture_and_sampler_let: { directive: "requires" },
  texture_formats_tier1: { directive: "requires" },
  uniform_buffer_standard_layout: { directive: "requires" },
};

export type ExtensionSet = ReadonlySet<ExtensionName>;

export const EXTENSIONS: ReadonlyMap<string, Extension> = new Map(Object.entries(ROWS));

/** Returns the extensions that `directives` turn on. Without `allowsExtensions`, at most `f16`. */
export function getEnabledExtensions(
  directives: readonly Directive[],
  allowsExtensions = false,
): ExtensionSet {
  const names = new Set<string>();
  for (const directive of directives) {
    if (directive.kind === "diagnostic") continue;
    for (const { text } of directive.names) {
      const extension = EXTENSIONS.get(text);
      if (!extension || !(allowsExtensions || text === "f16")) continue;
      names.add(text);
      if (extension.implies) names.add(extension.implies);
    }
  }
  return names as Set<ExtensionName>;
}

/** Returns the directive that opts in to `name`, such as `enable subgroups;`. */
export function formatDirective(name: string): string {
  return `${EXTENSIONS.get(name)?.directive} ${name};`;
}

/** A side table, so that an imported function is analyzed with the directives of its own file. */
const extensionsByFunction = new WeakMap<FunctionDeclaration, ExtensionSet>();

export function setFunctionExtensions(
  declaration: FunctionDeclaration,
  extensions: ExtensionSet,
): void {
  if (extensions.size > 0) extensionsByFunction.set(declaration, extensions);
}

/** Whether the file of the checked `declaration` opts in to `name`. */
export function hasExtension(declaration: FunctionDeclaration, name: ExtensionName): boolean {
  return extensionsByFunction.get(declaration)?.has(name) ?? false;
}
