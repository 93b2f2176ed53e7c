/** One small scene per example shader, as data. The gallery page and the contact sheet draw them. */

import type { CameraPreset } from "../camera-presets.ts";
import type { Point, SurfaceArrays } from "../parametric-surface.ts";
import {
  CUBE,
  CYLINDER,
  createBox,
  FIR_TIER,
  FLASK,
  KNOT,
  QUAD,
  RING,
  SEA,
  SPHERE,
} from "./shapes.ts";

type HexColor = `#${string}`;

export interface Prop {
  readonly shape: SurfaceArrays;
  /** The name of a file in `fixtures/materials` or `./materials`, without its suffix. */
  readonly material: string;
  readonly position: Point;
  readonly rotation?: Point;
  readonly scale?: Point | number;
  readonly tint?: HexColor;
  readonly random?: number;
  readonly instance?: Readonly<Record<string, number | HexColor>>;
}

export interface Exhibit {
  readonly props: readonly Prop[];
  readonly isAnimated?: boolean;
  /** Default: a view of a 2-meter cube that stands at the origin. */
  readonly camera?: CameraPreset;
  /** The color of the sky and the floor. */
  readonly backdrop: HexColor;
  /** The props reach the horizon, so there is no floor. */
  readonly isLandscape?: boolean;
  readonly light?: { position: Point; color: HexColor; intensity: number; range: number };
  /** The sun's intensity. Default: 1. */
  readonly sunlight?: number;
}

function createProp(
  shape: SurfaceArrays,
  material: string,
  position: Point,
  options: Partial<Prop> = {},
): Prop {
  return { shape, material, position, ...options };
}

/** Returns a robot, 1.45 meters tall, whose origin is at `x` and `z` on the floor. */
function createRobot(material: string, x: number, z: number): Prop[] {
  const createPart = (
    shape: SurfaceArrays,
    [right, up, forward]: Point,
    scale: Prop["scale"] & {},
    tint: HexColor,
    rotation: Point = [0, 0, 0],
  ): Prop => createProp(shape, material, [x + right, up, z + forward], { scale, tint, rotation });
  return [
    createPart(SPHERE, [0, 0.5, 0], [0.33, 0.36, 0.29], "#ff8a4c"),
    createPart(SPHERE, [0, 1.03, 0], [0.39, 0.29, 0.31], "#fff3e0"),
    createPart(SPHERE, [0, 1.05, 0.13], [0.29, 0.17, 0.21], "#34406e"),
    createPart(CYLINDER, [0, 1.36, 0], [0.015, 0.08, 0.015], "#34406e"),
    createPart(SPHERE, [0, 1.47, 0], 0.06, "#ff4d6d"),
    ...[-1, 1].flatMap((side) => [
      createPart(SPHERE, [side * 0.11, 1.08, 0.31], [0.04, 0.06, 0.03], "#9ffcff"),
      createPart(CYLINDER, [side * 0.39, 1.03, 0], [0.1, 0.04, 0.1], "#ff8a4c", [0, 0, 1.57]),
      createPart(SPHERE, [side * 0.43, 0.54, 0], [0.09, 0.21, 0.09], "#fff3e0", [0, 0, side * 0.6]),
      createPart(SPHERE, [side * 0.17, 0.09, 0.05], [0.13, 0.1, 0.19], "#fff3e0"),
    ]),
  ];
}

/** Returns a corked flask whose bulb is centered at `position`, rotated by `tilt` radians about Z. */
function createFlask(position: Point, scale: number, tilt: number, liquid: HexColor): Prop[] {
  const [x, y, z] = position;
  const rotation: Point = [0, 0, tilt];
  const neckLength = 0.87 * scale;
  const cork: Point = [x - Math.sin(tilt) * neckLength, y + Math.cos(tilt) * neckLength, z];
  const instance = { liquid, level: 0.14 * scale };
  return [
    createProp(FLASK, "potion", position, { rotation, scale: scale * 0.93, instance, random: 0 }),
    createProp(FLASK, "glass", position, { rotation, scale }),
    createProp(CYLINDER, "matte", cork, { rotation, scale: 0.115 * scale, tint: "#b9814f" }),
  ];
}

/** Calls `create` at `count` evenly spaced angles, in radians. */
function createCircle(count: number, create: (angle: number, index: number) => Prop): Prop[] {
  return Array.from({ length: count }, (_, index) => create((index / count) * 2 * Math.PI, index));
}

const POOL_WALL = createBox([13 / 6, 4 / 6, 1 / 6]);
const LOG_TILT = 1.05;

export const EXHIBITS: Readonly<Record<string, Exhibit>> = {
  outline: { backdrop: "#58b8c4", props: createRobot("outlined", 0, 0) },
  "refractive-water": {
    isAnimated: true,
    backdrop: "#e9b98c",
    camera: { position: [1.9, 4.3, 3], lookAt: [0, 0.25, 0], fov: 31 },
    props: [
      createProp(QUAD, "refractive-water", [0, 0.54, 0], {
        rotation: [-Math.PI / 2, 0, 0],
        scale: 2,
      }),
      createProp(createBox([2, 0.1, 2]), "tiles", [0, 0, 0]),
      ...createCircle(4, (angle) =>
        createProp(
          POOL_WALL,
          "tiles",
          [
            (Math.sin(angle) * 13 - Math.cos(angle)) / 12,
            1 / 3,
            (Math.cos(angle) * 13 + Math.sin(angle)) / 12,
          ],
          {
            rotation: [0, angle, 0],
          },
        ),
      ),
      createProp(RING, "plastic", [0.4, 0.57, -0.42], { scale: 0.27, tint: "#ff4d6d" }),
      createProp(KNOT, "plastic", [-0.4, 0.22, 0], {
        rotation: [-1.3, 0, 0],
        scale: 0.42,
        tint: "#ffa030",
      }),
    ],
  },
  matcap: {
    backdrop: "#34304a",
    props: [
      createProp(KNOT, "matcap", [0, 0.88, 0], { rotation: [-0.2, 0.3, 0], scale: 0.72 }),
      createProp(SPHERE, "matcap-jade", [-0.68, 0.22, 0.5], { scale: 0.22 }),
      createProp(SPHERE, "matcap-pearl", [0.68, 0.22, 0.5], { scale: 0.22 }),
    ],
  },
  potion: {
    isAnimated: true,
    backdrop: "#2c2444",
    props: [
      ...createFlask([0, 0.52, 0.1], 1.05, -0.4, "#ff2d8a"),
      ...createFlask([-0.76, 0.26, 0.1], 0.55, 0, "#35e06a"),
      ...createFlask([0.7, 0.2, 0.55], 0.42, 0, "#2d9bff"),
    ],
  },
  "x-ray": {
    isAnimated: true,
    backdrop: "#34304a",
    props: [
      ...createRobot("x-rayed", 0, -0.2),
      createProp(createBox([1.3, 1.5, 0.12]), "bricks", [-0.63, 0.75, 0.4], { tint: "#a8503c" }),
    ],
  },
  decal: {
    backdrop: "#d8d2c8",
    props: [
      createProp(createBox([5, 2.5, 0.2]), "bricks", [0, 1.25, -0.4]),
      createProp(CYLINDER, "plastic", [0.25, 1.25, -0.24], { scale: [0.07, 1.25, 0.07] }),
      ...(
        [
          [[-0.1, 1, -0.3], 1.5, 0, "#ff2d6f"],
          [[0.62, 0.5, -0.3], 1, 0, "#20c4ff"],
          [[-0.55, 0.05, -0.2], 1.1, -0.8, "#ffc814"],
        ] as const
      ).map(([position, scale, pitch, paint], index) =>
        createProp(CUBE, "decal", position, {
          scale,
          rotation: [pitch, 0, 0],
          instance: { paint },
          random: 0.1 + index * 0.27,
        }),
      ),
    ],
  },
  ocean: {
    backdrop: "#4f9be8",
    isLandscape: true,
    sunlight: 1.5,
    isAnimated: true,
    camera: { position: [0, 2.4, 8], lookAt: [0, 0.6, 0], fov: 42 },
    props: [createProp(SEA, "ocean", [0, 0, 0])],
  },
  retro: {
    backdrop: "#2c2444",
    props: [
      createProp(createBox([2, 0.2, 2], 4), "retro-bricks", [0, 0.1, -0.2], {
        rotation: [0, 0.6, 0],
      }),
      createProp(CUBE, "retro", [-0.35, 0.52, 0], { rotation: [0, 0.6, 0], scale: 0.64 }),
      createProp(CUBE, "retro", [0.42, 0.45, 0.15], { rotation: [0, 1, 0], scale: 0.5 }),
      createProp(CUBE, "retro", [-0.3, 1.07, 0], { rotation: [0, 0.2, 0], scale: 0.46 }),
      createProp(createBox([0.4, 1.2, 0.4], 2), "retro-bricks", [0.4, 0.8, -0.7], {
        rotation: [0, 0.6, 0],
      }),
    ],
  },
  fire: {
    isAnimated: true,
    backdrop: "#1a1622",
    sunlight: 0.1,
    light: { position: [0, 0.65, 0.15], color: "#ff8030", intensity: 2, range: 4 },
    props: [
      createProp(QUAD, "fire", [0, 0.88, 0], { scale: [1.25, 1.7, 1], random: 0.3 }),
      ...createCircle(5, (angle) =>
        createProp(CYLINDER, "stone", [Math.sin(angle) * 0.27, 0.17, Math.cos(angle) * 0.27], {
          rotation: [-LOG_TILT, angle, 0],
          scale: [0.07, 0.3, 0.07],
          tint: "#7a4a2c",
        }),
      ),
      ...createCircle(12, (angle, index) =>
        createProp(SPHERE, "stone", [Math.sin(angle) * 0.7, 0.05, Math.cos(angle) * 0.7], {
          rotation: [index, angle, 0],
          scale: [0.18, 0.11 + (index % 3) * 0.015, 0.13],
        }),
      ),
    ],
  },
  snow: {
    backdrop: "#4a6490",
    props: [
      createProp(CYLINDER, "snow-matte", [0, 0.03, -0.1], {
        scale: [1.05, 0.08, 1.05],
        tint: "#6a4a34",
      }),
      createProp(createBox([0.8, 0.6, 0.3]), "snow", [0.4, 0.4, -0.45], { rotation: [0, -0.4, 0] }),
      ...[0, 1, 2, 3].map((tier) =>
        createProp(FIR_TIER, "snow-matte", [-0.42, 0.35 + tier * 0.29, -0.3], {
          scale: 0.55 - tier * 0.1,
          tint: "#1f7a45",
        }),
      ),
      createProp(CYLINDER, "snow-matte", [-0.42, 0.2, -0.3], {
        scale: [0.07, 0.2, 0.07],
        tint: "#6a4a34",
      }),
      createProp(KNOT, "snow-copper", [0.42, 0.38, 0.35], { rotation: [0, -0.3, 0], scale: 0.36 }),
      createProp(SPHERE, "snow-stone", [-0.3, 0.22, 0.5], { scale: [0.26, 0.22, 0.22] }),
    ],
  },
};
