/** Diagnostic messages for programs. */

import type { DiagnosticMessage } from "../diagnostics/collector.ts";

const GROUP_HINT =
  "group 0 holds only uniforms laid out as `SceneCamera` (`mat4x4f`, `vec4f`) and `SceneModel` (`mat4x4f`, `mat4x4f`): move this to `@group(1)`";

export const unrecognizedViewBinding = (name: string): DiagnosticMessage => ({
  code: "program-group0-unrecognized",
  message: `\`${name}\` is in group 0, but does not match the layout of a camera or a model`,
  hint: GROUP_HINT,
});

export const tooManyViewUniforms = (count: number, limit: number): DiagnosticMessage => ({
  message: `group 0 declares ${count} uniforms, and the limit is ${limit}`,
  hint: "declare the camera and the model once each",
});

export const frameBindingsUnavailable = (entry: string): DiagnosticMessage => ({
  code: "program-group0-unrecognized",
  message: `\`${entry}\` calls a prelude function that reads the frame bindings of surface shaders`,
  hint: 'a program binds only a camera and a model: import lighting from "shaderkiln/shading"',
});

export const jointsInFragmentStage = (entry: string): DiagnosticMessage => ({
  message: `\`${entry}\` reads joint matrices, which only the vertex stage binds`,
  hint: "call `sceneSkinMatrix()` or `sceneJointMatrix()` in the vertex stage, and output the result",
});

export const jointsUnavailable = (entry: string, obstacle: string): DiagnosticMessage => ({
  message: `\`${entry}\` reads joint matrices, which this program cannot bind because ${obstacle}`,
  hint: "remove that use, or pass the matrices in a storage buffer of your own",
});

export const reservedLocation = (
  name: string,
  location: number,
  expectedName: string,
): DiagnosticMessage => ({
  code: "program-location-reserved",
  message: `\`${name}\` is at location ${location}, and 8 to 11 are reserved for \`instanceMatrix\``,
  hint: `use a location from 3 to 7 or 12 to 15, or declare the matrix's column as \`${expectedName}: vec4f\``,
});

export const undeclaredViewUniform = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is declared only for a program that has no \`@vertex\` entry`,
  hint: "declare `@group(0) @binding(0) var<uniform> camera: SceneCamera;` and `@group(0) @binding(1) var<uniform> model: SceneModel;`",
});

export const missingShadingImport = (name: string): DiagnosticMessage => ({
  message: `\`${name}\` is not imported`,
  hint: `add \`import { ${name} } from "shaderkiln/shading";\``,
});

export const headerNotAllowed: DiagnosticMessage = {
  code: "shader-header-invalid",
  message: "a program cannot have a header",
  hint: "pass the render state to `program()` and declare the values as uniforms, or make this a `*.shader.wgsl` file",
};
