/**
 * Seeded surface shaders that differ in structure: models, blends, params, textures, helpers,
 * structs, loops, branches and vertex stages. Most are 0.7 to 2 KB, and all fit the desktop caps.
 */

import { Random } from "../support/random.ts";
import {
  createScope,
  type ExpressionScope,
  generateExpression,
  type ValueType,
} from "./expressions.ts";

interface GeneratedShader {
  readonly name: string;
  readonly source: string;
  /** Returns new random param values for a material of this shader. */
  generateValues(): Record<string, number | number[]>;
}

const NOUNS = [
  "scale",
  "speed",
  "glow",
  "depth",
  "ripple",
  "grain",
  "edge",
  "warp",
  "haze",
  "pulse",
];
const COLORS = ["tint", "shade", "accent"];
const TYPES: readonly ValueType[] = ["f32", "f32", "f32", "vec2f", "vec3f"];

export function generateShaders(count: number, seed: number): GeneratedShader[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => generateShader(`look${index}`, random));
}

function generateShader(name: string, random: Random): GeneratedShader {
  const model = random.pickItem(["lit", "lit", "lit", "unlit", "stylized"]);
  const blend = random.pickItem(["opaque", "opaque", "opaque", "opaque", "mask", "blend", "add"]);
  const scalars = NOUNS.filter(() => random.nextBoolean(0.3));
  const colors = COLORS.slice(0, random.nextInteger(1, 3));
  const generateColor = (): number[] => [0, 1, 2].map(() => random.nextNumber(0, 1));
  const header = [
    `model: ${model}`,
    `blend: ${blend}`,
    ...scalars.map((param) => `param ${param}: f32 = ${random.nextNumber(0, 2)} [0, 2]`),
    ...colors.map((param) => `param ${param}: color = (${generateColor().join(", ")})`),
  ];
  const scope = createScope({
    f32: ["in.time", "in.uv.x", ...scalars.map((param) => `params.${param}`)],
    vec2f: ["in.worldPos.xy", "in.uv"],
    vec3f: ["in.normal", "in.objectPos", ...colors.map((param) => `params.${param}`)],
  });

  const functions: string[] = [];
  if (random.nextBoolean(0.15)) {
    header.push("bounds: 0.3");
    functions.push(generateVertexFunction(scope, random));
  }
  if (model === "stylized") functions.push(generateLightFunctions(random));
  for (let index = random.nextInteger(0, 2); index > 0; index--) {
    functions.push(random.pickItem(HELPER_GENERATORS)(`pattern${index}`, random));
    scope.templates.f32.push(`pattern${index}({vec2f}, {f32})`);
  }
  const initialStatements: string[] = [];
  if (random.nextBoolean(0.25)) {
    header.push('texture detail: data = "builtin:noise"');
    initialStatements.push(
      `let detail = tex_detail(${generateExpression("vec2f", 1, createScope(scope.names), random)}).rgb;`,
    );
    scope.unread.vec3f.push("detail");
  }
  functions.push(generateSurfaceFunction(initialStatements, blend !== "opaque", scope, random));

  return {
    name,
    source: `${header.map((line) => `//! ${line}\n`).join("")}\n${functions.join("\n\n")}\n`,
    generateValues: () =>
      Object.fromEntries([
        ...scalars
          .filter(() => random.nextBoolean(0.7))
          .map((param) => [param, random.nextNumber(0, 2)]),
        ...colors.map((param) => [param, generateColor()]),
      ]),
  };
}

function generateSurfaceFunction(
  initialStatements: string[],
  hasOpacity: boolean,
  scope: ExpressionScope,
  random: Random,
): string {
  const generateValue = (type: ValueType, depth: number): string =>
    generateExpression(type, depth, scope, random);
  const lines = [...initialStatements];
  for (let index = 0, count = random.nextInteger(2, 6); index < count; index++) {
    const type = random.pickItem(TYPES);
    const local = `${random.pickItem(NOUNS)}${index}`;
    const isBranched = random.nextBoolean(0.2);
    lines.push(`${isBranched ? "var" : "let"} ${local}: ${type} = ${generateValue(type, 2)};`);
    if (isBranched)
      lines.push(
        `if ${generateValue("f32", 0)} > 0.5 {`,
        `  ${local} = ${generateValue(type, 1)};`,
        "}",
      );
    scope.names[type].push(local);
    scope.unread[type].push(local);
  }
  lines.push("var s = surface_default();");
  lines.push(
    `s.baseColor = saturate(mix(params.tint, ${generateValue("vec3f", 1)}, ${generateValue("f32", 1)}));`,
  );
  if (random.nextBoolean(0.6)) lines.push(`s.roughness = saturate(${generateValue("f32", 1)});`);
  if (random.nextBoolean(0.4))
    lines.push(`s.emission = params.tint * saturate(${generateValue("f32", 2)});`);
  if (random.nextBoolean(0.2))
    lines.push(`s.normal = normalize(vec3f(${generateValue("vec2f", 1)} * 0.2, 1.0));`);
  if (hasOpacity) lines.push(`s.opacity = saturate(${generateValue("f32", 1)});`);
  const { f32, vec2f, vec3f } = scope.unread;
  const unreadScalars = [...f32, ...[...vec2f, ...vec3f].map((local) => `${local}.y`)];
  if (unreadScalars.length > 0) lines.push(`s.metallic = saturate(${unreadScalars.join(" * ")});`);
  return formatFunction("surface(in: SurfaceInput) -> SurfaceOutput", [...lines, "return s;"]);
}

function generateVertexFunction(scope: ExpressionScope, random: Random): string {
  const sway = generateExpression("f32", 2, createScope(scope.names), random);
  return formatFunction("vertex(in: VertexInput) -> vec3f", [
    `return in.normal * 0.1 * sin(${sway});`,
  ]);
}

function generateLightFunctions(random: Random): string {
  const bands = random.nextInteger(2, 6);
  const light = formatFunction("light(p: ShadePoint, l: Light) -> vec3f", [
    "let facing = saturate(dot(p.normal, l.direction)) * l.shadow;",
    `return p.baseColor * l.color * ceil(facing * ${bands}.0) / ${bands}.0;`,
  ]);
  const ambient = formatFunction("ambient(p: ShadePoint, irradiance: vec3f) -> vec3f", [
    `return p.baseColor * irradiance * ${random.nextNumber(0.3, 1)};`,
  ]);
  return `${light}\n\n${ambient}`;
}

function generateHelperExpression(random: Random, ...scalarNames: string[]): string {
  return generateExpression(
    "f32",
    1,
    createScope({ f32: ["amount", ...scalarNames], vec2f: ["p"] }),
    random,
  );
}

/** Each generator returns a WGSL function with the signature `(vec2f, f32) -> f32`. */
const HELPER_GENERATORS: readonly ((name: string, random: Random) => string)[] = [
  (name, random) =>
    formatFunction(`${name}(p: vec2f, amount: f32) -> f32`, [
      `let base = ${generateHelperExpression(random, "p.x")};`,
      `return ${generateHelperExpression(random, "base")};`,
    ]),
  (name, random) =>
    formatFunction(`${name}(p: vec2f, amount: f32) -> f32`, [
      "var total = 0.0;",
      `for (var i = 1; i <= ${random.nextInteger(2, 4)}; i++) {`,
      `  total += sin(p.x * f32(i) + ${generateHelperExpression(random, "p.y")}) / f32(i);`,
      "}",
      "return total;",
    ]),
  (name, random) =>
    `struct Cell${name} {\n  local: vec2f,\n  seed: f32,\n}\n\n${formatFunction(
      `${name}(p: vec2f, amount: f32) -> f32`,
      [
        `let cell = Cell${name}(fract(p * 4.0), hash21(floor(p * 4.0)));`,
        `if cell.seed < ${random.nextNumber(0.2, 0.8)} {`,
        "  return cell.local.x;",
        "}",
        `return ${generateHelperExpression(random, "cell.seed")};`,
      ],
    )}`,
];

function formatFunction(signature: string, lines: readonly string[]): string {
  return `fn ${signature} {\n${lines.map((line) => `  ${line}\n`).join("")}}`;
}
