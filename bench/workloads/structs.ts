/** Arrays of structs, with vectors as plain arrays and matrices as a math library's `Float32Array`. */

import { Random } from "../support/random.ts";

export const STRUCT_COUNT = 10_000;
export const STRUCT_NAMES = ["Particle", "Instance"] as const;

export type StructName = (typeof STRUCT_NAMES)[number];

export const STRUCTS_WGSL = `
struct Particle { position: vec3f, age: f32, velocity: vec3f, id: u32, color: vec4f }
struct Instance { transform: mat4x4f, color: vec4f, id: u32 }
@group(0) @binding(0) var<storage> ParticleArray: array<Particle, ${STRUCT_COUNT}>;
@group(0) @binding(1) var<storage> InstanceArray: array<Instance, ${STRUCT_COUNT}>;`;

export interface Particle {
  readonly position: number[];
  readonly age: number;
  readonly velocity: number[];
  readonly id: number;
  readonly color: number[];
}

export interface Instance {
  readonly transform: Float32Array;
  readonly color: number[];
  readonly id: number;
}

export function generateStructs(name: StructName, seed: number): (Particle | Instance)[] {
  const random = new Random(seed);
  const createVec3 = (): number[] => [random.next(), random.next(), random.next()];
  return Array.from({ length: STRUCT_COUNT }, (_, id) => {
    const color = [random.next(), random.next(), random.next(), random.next()];
    return name === "Particle"
      ? { position: createVec3(), age: random.next(), velocity: createVec3(), id, color }
      : { transform: Float32Array.from({ length: 16 }, () => random.next()), color, id };
  });
}
