/** Diagnostic messages for scene files. `code` defaults to `build.scene-invalid`. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";

export const missingMaterials: DiagnosticMessage = {
  message: "the scene has no `materials`",
  hint: 'list what the level draws, as in `"materials": ["./rock.material.json"]`',
};

export const invalidMaterialEntry: DiagnosticMessage = {
  message: "an entry of `materials` must be a path or an object",
  hint: 'write `"./rock.material.json"`, or `{ "material": "…", "position": [0, 0, 0] }`',
};

export const missingMaterialPath: DiagnosticMessage = {
  message: "the entry names no material",
  hint: 'add `"material": "./name.material.json"`, with a path relative to this file',
};

export const invalidMaterialPath = (path: string): DiagnosticMessage => ({
  message: `\`${path}\` is neither a material nor a shader file`,
  hint: "use the path of a `.material.json` or `.shader.wgsl` file",
});

export const invalidPosition = (keyLabel: string): DiagnosticMessage => ({
  message: `${keyLabel} must be a list of 3 numbers`,
  hint: "write x, y and z in meters, without quotes, as in `[0, 2, 5]`",
});

export const tooManyFamilies = (count: number, limit: number): DiagnosticMessage => ({
  message: `the scene has ${count} shader families, and the limit for the \`web\` target is ${limit}`,
  hint: `this entry adds family ${limit + 1}: merge similar shaders, or split the level`,
});

export const highFamilyCount = (count: number, limit: number): DiagnosticMessage => ({
  code: "render.shader.families-many",
  message: `the scene has ${count} shader families, and more than ${limit} load slowly on the web and on phones`,
  hint: `this entry adds family ${limit + 1}: merge similar shaders, or split the level`,
});

export const slowPrewarm = (
  count: number,
  milliseconds: number,
  limit: number,
): DiagnosticMessage => ({
  code: "build.shader-scene-prewarm-heavy",
  message: `the scene's ${count} pipelines will take about ${Math.round(milliseconds)} ms to create, which exceeds ${limit} ms`,
  hint: "merge similar shaders and vary their params, or split the level",
});

export const tooManyEffects = (count: number, limit: number): DiagnosticMessage => ({
  message: `the scene has ${count} screen effects, and a view runs at most ${limit}`,
  hint: "merge two of them into one shader, which also saves a pass",
});

export const invalidEffectEntry: DiagnosticMessage = {
  message: "an entry of `screenEffects` must be a path or an object",
  hint: 'write `"./tint.shader.wgsl"`, or `{ "shader": "…", "params": { … } }`',
};

export const missingEffectShader: DiagnosticMessage = {
  message: "the entry names no shader",
  hint: 'add `"shader": "./name.shader.wgsl"`, with a path relative to this file',
};

export const notScreenEffect = (shader: string): DiagnosticMessage => ({
  code: "shader-model-mismatch",
  message: `the shader \`${shader}\` is not a screen effect`,
  hint: "list a file with `//! kind: post` here, and any other in `materials`",
});

export const effectInMaterials = (shader: string): DiagnosticMessage => ({
  code: "shader-model-mismatch",
  message: `the shader \`${shader}\` is a screen effect`,
  hint: "move it to `screenEffects`",
});
