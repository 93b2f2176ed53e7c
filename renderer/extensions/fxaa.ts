import { fxaaPass } from "../../prelude/generated/chunks.ts";
import type { Extension } from "../view/extension.ts";
import { screenFilter } from "../view/screen.ts";

/** Antialiases the tonemapped image with FXAA, in one extra render pass. */
export function fxaa(): Extension {
  const name = "fxaa";
  return {
    name,
    install: (stage) => ({
      steps: [screenFilter(stage, { name, at: "antialias", code: fxaaPass })],
    }),
  };
}
