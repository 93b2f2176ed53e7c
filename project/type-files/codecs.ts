/** Generates the type of a plain WGSL module's `codecs`. */

import { listCodecInfos } from "../../format/codec.ts";
import { decodeValueLayout } from "../../format/decode-fields.ts";
import type { ValueLayout } from "../../format/value-layout.ts";
import type { WgslModuleRecord } from "../../format/wgsl-module.ts";

/** Names are quoted, because not every WGSL identifier is a valid TypeScript identifier. */
export function formatCodecsType(record: Pick<WgslModuleRecord, "structs" | "bindings">): string {
  const members = listCodecInfos(record).map(({ name, array, layout: storedLayout }) => {
    const layout = decodeValueLayout(storedLayout);
    const isRuntimeSized = array !== undefined && !array.count;
    const parameters = [formatData(layout, true), formatData(layout, false), isRuntimeSized];
    return `  readonly ${JSON.stringify(name)}: import("shaderkiln/modules").Codec<${parameters.join(", ")}>;`;
  });
  return ["{", ...members, "}"].join("\n");
}

/** Every member is required: an optional one could be misspelled in any value but a literal. */
function formatData(layout: ValueLayout, isInput: boolean): string {
  switch (layout.kind) {
    case "numeric":
      if (layout.rows === 1) return "number";
      if (isInput) return "ArrayLike<number>";
      return layout.columns > 1 ? "number[]" : `[${Array(layout.rows).fill("number").join(", ")}]`;
    case "array":
      return `${isInput ? "ArrayLike" : "Array"}<${formatData(layout.element, isInput)}>`;
    case "struct": {
      const members = layout.members.map(
        (member) => `${JSON.stringify(member.name)}: ${formatData(member.layout, isInput)}`,
      );
      return `{ ${members.join("; ")} }`;
    }
  }
}
