/** A car about 4 meters long, facing +X. Each part names a material in `materials/`. */

import { clamp, smoothstep } from "../shared/math.ts";
import { type Point, type SurfaceArrays, tessellateSurface } from "./parametric-surface.ts";

export interface CarPart {
  readonly material: "paint" | "aluminium" | "gloss-black" | "tyre" | "lamp";
  readonly shape: SurfaceArrays;
  readonly position?: Point;
  readonly rotation?: Point;
  readonly scale?: Point;
}

const HALF_LENGTH = 2.05;
const AXLE_OFFSET = 1.28;
const WHEEL_RADIUS = 0.36;
const ARCH_RADIUS = 0.39;
const SPOKE_COUNT = 5;

/** Returns a point on a superellipse. A smaller `exponent` gives a squarer shape. */
function sampleSuperellipse(turns: number, exponent: number): [number, number] {
  // A small `exponent` would amplify the rounding error of a sine near 0 into a visible gap.
  const applyExponent = (x: number): number =>
    Math.abs(x) < 1e-9 ? 0 : Math.sign(x) * Math.abs(x) ** exponent;
  return [
    applyExponent(Math.cos(turns * 2 * Math.PI)),
    applyExponent(Math.sin(turns * 2 * Math.PI)),
  ];
}

/** Maps `fraction` in [0, 1] to half a superellipse, clamped to exclude the poles. */
function sampleMeridian(fraction: number, exponent: number): [number, number] {
  return sampleSuperellipse(clamp(fraction, 1e-5, 1 - 1e-5) / 2, exponent);
}

function createBodySurface(): SurfaceArrays {
  return tessellateSurface(256, 96, (u, v) => {
    const [unitX, sectionScale] = [sampleMeridian(1 - u, 0.7)[0], sampleMeridian(1 - u, 0.42)[1]];
    const [unitY, unitZ] = sampleSuperellipse(v + 0.5, 0.55);
    const x = unitX * HALF_LENGTH;
    const fenderWeight = Math.exp(-(((Math.abs(x) - AXLE_OFFSET) / 0.62) ** 2));
    const roofHeight = 0.84 - 0.2 * smoothstep(0.4, 2.4, x) + 0.23 * fenderWeight * unitZ ** 2;
    const y = 0.46 + unitY * sectionScale * (unitY > 0 ? roofHeight - 0.46 : 0.3);
    const archWeight = smoothstep(
      ARCH_RADIUS + 0.07,
      ARCH_RADIUS - 0.07,
      Math.hypot(Math.abs(x) - AXLE_OFFSET, y - WHEEL_RADIUS),
    );
    return [x, y, unitZ * sectionScale * (0.86 + 0.07 * fenderWeight) * (1 - 0.2 * archWeight)];
  });
}

function createSuperellipsoid(exponent: number, taper = 0): SurfaceArrays {
  return tessellateSurface(48, 32, (u, v) => {
    const [x, sectionScale] = sampleMeridian(1 - u, exponent);
    const [y, z] = sampleSuperellipse(v + 0.5, exponent);
    return [x - taper * y * sectionScale, y * sectionScale, z * sectionScale * (1 - taper * y)];
  });
}

/** A ring around the Y axis with a rounded rectangular cross-section. */
function createRing(
  innerRadius: number,
  outerRadius: number,
  depth: number,
  exponent: number,
): SurfaceArrays {
  return tessellateSurface(64, 24, (u, v) => {
    const [y, radialOffset] = sampleSuperellipse(v, exponent);
    const radius = (innerRadius + outerRadius + radialOffset * (outerRadius - innerRadius)) / 2;
    const [cosine, sine] = sampleSuperellipse(-u, 1);
    return [cosine * radius, (y * depth) / 2, sine * radius];
  });
}

/** The wheel is centered at the origin, with its axis along Y and its outer side facing +Y. */
export function createWheelParts(): CarPart[] {
  const spoke = createSuperellipsoid(0.4);
  const spokes = Array.from({ length: SPOKE_COUNT }, (_, index): CarPart => {
    const [cosine, sine] = sampleSuperellipse(index / SPOKE_COUNT, 1);
    return {
      material: "gloss-black",
      shape: spoke,
      position: [cosine * 0.14, 0.1, sine * 0.14],
      rotation: [0, (-index / SPOKE_COUNT) * 2 * Math.PI, 0],
      scale: [0.125, 0.018, 0.024],
    };
  });
  return [
    { material: "tyre", shape: createRing(0.255, WHEEL_RADIUS, 0.26, 0.5) },
    { material: "aluminium", shape: createRing(0.243, 0.27, 0.26, 0.5) },
    { material: "aluminium", shape: createRing(0, 0.3, 0.15, 0.1) },
    { material: "aluminium", shape: createRing(0, 0.05, 0.26, 0.3) },
    ...spokes,
  ];
}

/** The position and rotation of each wheel. */
export const WHEEL_TRANSFORMS: readonly Required<Pick<CarPart, "position" | "rotation">>[] = [
  -1, 1,
].flatMap((axleSign) =>
  [-1, 1].map((side) => ({
    position: [axleSign * AXLE_OFFSET, WHEEL_RADIUS, side * 0.79] as const,
    rotation: [(side * Math.PI) / 2, axleSign > 0 ? -0.12 : 0, 0] as const,
  })),
);

export function createBodyParts(): CarPart[] {
  const [lampSurface, grilleSurface] = [createSuperellipsoid(0.8), createSuperellipsoid(0.5)];
  const lamps = [-1, 1].map(
    (side): CarPart => ({
      material: "lamp",
      shape: lampSurface,
      position: [1.87, 0.585, side * 0.5],
      rotation: [0, -side * 0.55, 0],
      scale: [0.1, 0.04, 0.17],
    }),
  );
  const wheelWell = createRing(0, 0.385, 0.02, 0.3);
  const wheelWells = WHEEL_TRANSFORMS.map(
    ({ position: [x, y, z] }): CarPart => ({
      material: "tyre",
      shape: wheelWell,
      position: [x, y + 0.03, z * 0.915],
      rotation: [Math.PI / 2, 0, 0],
    }),
  );
  return [
    ...wheelWells,
    { material: "paint", shape: createBodySurface() },
    {
      material: "gloss-black",
      shape: createSuperellipsoid(0.85, 0.12),
      position: [-0.2, 0.7, 0],
      scale: [1.3, 0.48, 0.66],
    },
    {
      material: "gloss-black",
      shape: grilleSurface,
      position: [1.87, 0.37, 0],
      scale: [0.2, 0.08, 0.5],
    },
    ...lamps,
  ];
}
