/** Type-checked, never run. Only the lines marked `@ts-expect-error` must fail to compile. */

import { mesh, sphere } from "../../../renderer/index.ts";
import type {
  AnyMaterial,
  Color,
  Family,
  Runtime,
  TextureLayers,
  TextureSource,
  Vec3,
} from "../../../runtime/index.ts";

interface Params {
  speed: number;
  tint: Color;
  lit: boolean;
  constructor: number;
  albedo: TextureSource;
  layers: TextureLayers;
}

declare const family: Family<Params, { gust: number; valueOf: number }>;
declare const familyWithoutInstanceParams: Family<Params, Record<string, never>>;
declare const untyped: Family;
declare const runtime: Runtime;
declare const canvas: HTMLCanvasElement;
declare const partialParams: Partial<Params>;

const material = family.material({ speed: 1 });
family.material();
material.set({ tint: "#ff6a00", lit: false, albedo: canvas, layers: ["white", canvas] });
material.set({ constructor: 2 });
material.set(partialParams);
material.withDrawTextures({ albedo: canvas }).clone().set({ speed: 2 });
material.get("speed") satisfies number;
material.get("tint") satisfies Vec3;
material satisfies AnyMaterial;
untyped.material({ anything: [1, 2], image: canvas }) satisfies AnyMaterial;
runtime.prewarm({ materials: [material, family, untyped] });
mesh(sphere(), material, { instance: { gust: 1 } }).set({ gust: 2 });
for (const item of [material, familyWithoutInstanceParams.material()]) mesh(sphere(), item);
mesh(sphere(), material, { instance: { valueOf: 1 } }).set({ valueOf: 2 });

// @ts-expect-error
mesh(sphere(), material).set({ valueOf: "high" });
// @ts-expect-error
material.set({ constructor: true });
// @ts-expect-error
mesh(sphere(), material).set({ gusts: 1 });
// @ts-expect-error
mesh(sphere(), material, { instance: { gusts: 1 } });
// @ts-expect-error
mesh(sphere(), family);
// @ts-expect-error
material.set({ sped: 1 });
// @ts-expect-error
material.set({ speed: 1, sped: 1 });
// @ts-expect-error
material.set({ speed: "fast" });
// @ts-expect-error
material.set({ tint: [1, 0] });
// @ts-expect-error
material.set({ tint: "orange" });
// @ts-expect-error
material.set({ albedo: ["white"] });
// @ts-expect-error
material.set(3);
// @ts-expect-error
material.get("sped");
// @ts-expect-error
material.withDrawTextures({ speed: canvas });
// @ts-expect-error
family.material({ lit: 1 });
// @ts-expect-error
family.material({ doubleSided: true });
