/** The kinds of source file, identified by file name suffix. */

export const SOURCE_SUFFIXES = {
  shader: ".shader.wgsl",
  material: ".material.json",
  scene: ".scene.json",
  lighting: ".lighting.wgsl",
  program: ".program.wgsl",
  module: ".module.wgsl",
} as const;

export type SourceKind = keyof typeof SOURCE_SUFFIXES;

/** In dependency order: a kind can reference only the kinds before it. */
export const SOURCE_KINDS: readonly SourceKind[] = Object.keys(SOURCE_SUFFIXES) as SourceKind[];

export function getSourceKind(path: string): SourceKind | undefined {
  const lowerCase = path.toLowerCase();
  return SOURCE_KINDS.find((kind) => lowerCase.endsWith(SOURCE_SUFFIXES[kind]));
}

export function isSourceFile(path: string): boolean {
  return getSourceKind(path) !== undefined;
}

export function isWgsl(path: string): boolean {
  return /\.wgsl$/i.test(path);
}
