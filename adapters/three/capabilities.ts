/** Reports the materials that require more of their host than the three.js adapter supplies. */

import { decodeDeclarations } from "../../format/decode.ts";
import {
  ALL_CAPABILITIES,
  describeMissingCapabilities,
  filterCapabilities,
} from "../../format/host-capabilities.ts";
import { formatMessage } from "../../format/messages.ts";
import type { FamilyRecord } from "../../format/record.ts";
import { hasExtensionTrait } from "../../format/wrapper-extensions.ts";
import type { AnyMaterial } from "../../runtime/materials/types.ts";
import { reportToAllRuntimes } from "../../runtime/registry.ts";

const SUPPLIED_CAPABILITIES = filterCapabilities("three", ALL_CAPABILITIES);

/** Matches the accessor of a member of `camera`, `model` or `sun`. */
const FRAME_VALUE_ACCESSOR = /^pl_get_([a-z]+)_(\w+)$/;

function describeMissing({ family, record }: AnyMaterial): string | undefined {
  return (
    describeMissingCapabilities([family.record, record], SUPPLIED_CAPABILITIES) ??
    describeMissingExtensions(family.record) ??
    describeMissingInputs(family.record)
  );
}

function describeMissingExtensions(record: FamilyRecord): string | undefined {
  const { extensions = [] } = record;
  const missing = [
    ...extensions.filter(
      (name) => !hasExtensionTrait({ extensions: [name] }, "isSupportedInThree"),
    ),
    ...decodeDeclarations(record)
      .textures.filter(({ shape }) => shape === "cube" || shape === "volume")
      .map(({ name, shape }) => formatMessage`the ${shape} slot ${name}`),
  ];
  if (missing.length === 0) return undefined;
  return formatMessage`it uses features that the three.js adapter does not support: ${missing.join(", ")}`;
}

/** These inputs need no capability, because ABI 1's group 0 has them. three.js has no such group. */
function describeMissingInputs({ kind, code }: FamilyRecord): string | undefined {
  const supplied = kind === "post" ? "scene_depth" : "camera.position";
  const missing = code
    .flat()
    .flatMap(({ uses }) => uses.map((chunk) => (typeof chunk === "string" ? chunk : chunk.name)))
    .filter(
      (name) => name === "scene_depth" || name === "sun_shadow" || FRAME_VALUE_ACCESSOR.test(name),
    )
    .map((name) => name.replace(FRAME_VALUE_ACCESSOR, "$1.$2"))
    .filter((name) => name !== supplied);
  if (missing.length === 0) return undefined;
  return formatMessage`it reads inputs that three.js does not supply: ${[...new Set(missing)].join(", ")}`;
}

export function isSupported(material: AnyMaterial): boolean {
  return describeMissing(material) === undefined;
}

export function reportMissingCapabilities(material: AnyMaterial): void {
  const { kind, name } = material.family.record;
  const message = describeMissing(material);
  const code = kind === "post" ? "render.screen-effect" : "render.shader.fallback";
  if (message) reportToAllRuntimes(code, name, message);
}
