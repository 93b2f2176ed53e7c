/** Diagnostics for a material's render state keys and its `nextPass`. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";
import type { NumberSchema } from "./render-state-keys.ts";

/** Maps the names that WebGPU, three.js, Godot and Unity use to the keys that replace them. */
const FOREIGN_KEYS: readonly (readonly [pattern: RegExp, replacement: string])[] = [
  [/^(?:side|cull_?mode)$/i, '`"cull": "back"`, `"front"` or `"none"`'],
  [
    /^(?:depthTest|depthFunc|no_depth_test|zTest)$/i,
    '`depthCompare`; `"always"` disables the test',
  ],
  [/^(?:depthWriteEnabled|depth_draw_mode|zWrite)$/i, '`"depthWrite": "on"` or `"off"`'],
  [/^(?:transparent|transparency)$/, '`"alphaMode": "blend"`'],
  [/^(?:polygonOffset|depthBias.)/, '`"depthBias": { "constant": -1, "slopeScale": -1 }`'],
  [/^(?:render_?priority|renderQueue)$/i, "`renderOrder`"],
  [/^stencil./, '`"stencil": { "reference": 1, "compare": "always", "passOp": "replace" }`'],
];

export function foreignKey(name: string): DiagnosticMessage | undefined {
  const replacement = FOREIGN_KEYS.find(([pattern]) => pattern.test(name))?.[1];
  if (!replacement) return undefined;
  return { message: `\`${name}\` is not a key of a material`, hint: `use ${replacement}` };
}

export const numberOutOfRange = (
  name: string,
  value: number,
  { type, minimum, maximum }: NumberSchema,
): DiagnosticMessage => {
  const expected = `${type === "integer" ? "an integer" : "a number"} from ${minimum} to ${maximum}`;
  return { message: `\`${name}\` must be ${expected}: got ${value}`, hint: `give ${expected}` };
};

export const invalidDepthBias: DiagnosticMessage = {
  message: "`depthBias` must be an integer or an object",
  hint: 'write `-1`, or `{ "constant": -1, "slopeScale": -1 }`',
};

export const cullContradictsDoubleSided = (cull: string): DiagnosticMessage => ({
  message: `\`"cull": "${cull}"\` contradicts \`"doubleSided": true\`, which means \`"cull": "none"\``,
  hint: "remove `doubleSided`",
});

export const prepassWhenUnblended: DiagnosticMessage = {
  message: '`"depthWrite": "prepass"` is only for a blended surface',
  hint: 'add `"alphaMode": "blend"`, or remove this key: an unblended surface already hides its far layers',
};

export const alphaPrepassWhenUnblended: DiagnosticMessage = {
  message: "`alphaPrepass` is only for a blended surface",
  hint: 'add `"alphaMode": "blend"`, or remove this key: an unblended surface already writes depth',
};

export const depthWriteContradictsAlphaPrepass: DiagnosticMessage = {
  message: '`depthWrite` contradicts `"alphaPrepass": true`, which means `"depthWrite": "prepass"`',
  hint: "remove `depthWrite`",
};

export const alphaModeNotOverridable = (shader: string, blend: string): DiagnosticMessage => ({
  message: `\`alphaMode\` cannot override \`blend: ${blend}\` of the shader \`${shader}\``,
  hint: "remove the key; it overrides only `blend: opaque`, `blend: mask` and `blend: blend`",
});

export const alphaModeHidesScene = (shader: string, mode: string): DiagnosticMessage => ({
  message: `\`alphaMode\` cannot be \`${mode}\`: the shader \`${shader}\` has \`reads\`, which needs a blended surface`,
  hint: "remove the key, or use a shader that does not read the scene behind it",
});

export const stencilHasNoEffect: DiagnosticMessage = {
  message: "this `stencil` neither tests nor changes the stencil buffer",
  hint: 'add `"passOp": "replace"` to write `reference`, or `"compare": "equal"` to test it',
};

export const missingStencilReference: DiagnosticMessage = {
  message: "this `stencil` has the operation `replace`, but no `reference` to write",
  hint: 'add `"reference": 1`, or another integer from 0 to 255',
};

export const notMaterialFile = (path: string): DiagnosticMessage => ({
  message: `\`${path}\` is not a material file`,
  hint: 'give the path of a `.material.json` file; to draw a shader, name it in that file\'s `"shader"`',
});

export const nextPassCycle = (files: readonly string[]): DiagnosticMessage => ({
  message: `\`nextPass\` forms a cycle: ${files.join(" -> ")}`,
  hint: `remove \`nextPass\` from ${files.at(-2)}`,
});

export const tooManyPasses = (limit: number): DiagnosticMessage => ({
  message: `this material and its \`nextPass\` chain have more than ${limit} passes, which is the limit`,
  hint: "merge some of the passes into one shader",
});

export const instanceTypeConflict = (
  name: string,
  type: string,
  laterType: string,
): DiagnosticMessage => ({
  message: `the \`instance\` param \`${name}\` is \`${type}\` in this material's shader, but \`${laterType}\` in a later pass`,
  hint: "give it one type, or rename it in one shader: all passes read the mesh's one value",
});
