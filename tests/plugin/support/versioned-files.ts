/** One file of each kind, whose version number can be found in a bundler's output. */

import { createSolidImage } from "../../support/images.ts";
import { createColorShader } from "../../support/shaders.ts";

const IMAGE = await createSolidImage("red");

export interface VersionedFile {
  readonly name: string;
  /** Every version has the same size. `version` has three digits. */
  getContent(version: number): Buffer;
  /** Returns text that the output contains only if it was built from `version`. */
  getMarker(version: number): string;
}

/** Minifiers print these digits unchanged, and an `f32` represents them exactly. */
const getDigits = (version: number) => `73${version}91`;

function defineFile(name: string, getText: (digits: string) => string): VersionedFile {
  return {
    name,
    getContent: (version) => Buffer.from(getText(getDigits(version))),
    getMarker: getDigits,
  };
}

export const IMAGE_FILE: VersionedFile = {
  name: "src/mask.png",
  getContent: (version) => Buffer.concat([IMAGE, Buffer.from(getDigits(version))]),
  getMarker: getDigits,
};

/** Its marker is printed, not emitted: a cap below 600 causes a warning. */
export const CONFIG_FILE: VersionedFile = {
  name: "shaderkiln.config.json",
  getContent: (version) => Buffer.from(`{ "costCapUnits": ${version} }`),
  getMarker: (version) => `is ${version}, below the minimum`,
};

export const VERSIONED_FILES: readonly VersionedFile[] = [
  defineFile("src/gain.wgsl", (digits) => `const GAIN = vec3f(${digits}.0);`),
  defineFile("src/plain.shader.wgsl", (digits) => createColorShader(`vec3f(${digits}.0)`)),
  defineFile(
    "src/flat.lighting.wgsl",
    (digits) => `fn light(p: ShadePoint, l: Light) -> vec3f { return l.color * ${digits}.0; }`,
  ),
  defineFile("src/fill.program.wgsl", createFragmentShader),
  defineFile(
    "src/template.js",
    (digits) => `import { wgsl } from "shaderkiln/scene";
      export default wgsl\`${createFragmentShader(digits)}\`;`,
  ),
  defineFile("src/flat.material.json", (digits) =>
    JSON.stringify({
      shader: "./flat.shader.wgsl",
      params: { lift: Number(digits), mask: "./mask.png" },
    }),
  ),
  defineFile("src/level.scene.json", (digits) =>
    JSON.stringify({
      materials: [],
      screenEffects: [{ shader: "./grade.shader.wgsl", params: { lift: Number(digits) } }],
    }),
  ),
  IMAGE_FILE,
  CONFIG_FILE,
];

/** Added to the `live` fixture, they import every file of `VERSIONED_FILES`. */
export const STATIC_FILES = {
  "src/grade.shader.wgsl": `//! kind: post
    //! param lift: f32 = 0
    fn screen(in: ScreenInput) -> vec4f { return vec4f(in.color + params.lift, 1); }`,
  "src/main.js": `import material from "./flat.material.json";
    import shader from "./plain.shader.wgsl";
    import lighting from "./flat.lighting.wgsl";
    import program from "./fill.program.wgsl";
    import template from "./template.js";
    import scene from "./level.scene.json";
    console.log(material, shader, lighting, program, template, scene);`,
};

function createFragmentShader(digits: string): string {
  return `@fragment fn shade() -> @location(0) vec4f { return vec4f(${digits}.0); }`;
}
