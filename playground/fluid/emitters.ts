/** The sources of dye and motion: three jets and the pointer. Lengths are in cells. */

import type { Emitter, Size } from "./fluid.ts";

const JET_COLORS = [
  [1.5, 0.45, 0.1],
  [0.08, 0.75, 1.4],
  [1.1, 0.12, 0.85],
];

/** In units of the grid's shorter side, and per second. */
const JET_SPEED = 0.9;
const JET_RADIUS = 0.05;
const POINTER_RADIUS = 0.08;

/** Returns the jets at `time`, in seconds. They orbit the center and sweep across it. */
export function getJets([width, height]: Size, time: number): Emitter[] {
  const scale = Math.min(width, height);
  return JET_COLORS.map((color, index) => {
    const angle = 0.2 * time + (2 * Math.PI * index) / JET_COLORS.length;
    const heading = angle + Math.PI + 0.9 * Math.sin((0.9 + 0.23 * index) * time + index);
    return {
      position: [width * (0.5 + 0.36 * Math.cos(angle)), height * (0.5 + 0.36 * Math.sin(angle))],
      velocity: [JET_SPEED * scale * Math.cos(heading), JET_SPEED * scale * Math.sin(heading)],
      color,
      radius: JET_RADIUS * scale,
    };
  });
}

/** Returns a function to call once per step, which returns an emitter while the user drags. */
export function trackPointer(
  canvas: HTMLCanvasElement,
  [width, height]: Size,
): (deltaTime: number, color: ArrayLike<number>) => Emitter | undefined {
  type Position = readonly [x: number, y: number];
  let position: Position | undefined;
  let previousPosition: Position | undefined;

  function updatePosition({ buttons, offsetX, offsetY }: PointerEvent): void {
    const { clientWidth, clientHeight } = canvas;
    // The canvas has `object-fit: cover`.
    const scale = Math.min(width / clientWidth, height / clientHeight);
    const x = width / 2 + (offsetX - clientWidth / 2) * scale;
    const y = height / 2 + (offsetY - clientHeight / 2) * scale;
    position = buttons ? [x, y] : undefined;
  }
  for (const type of ["pointerdown", "pointermove", "pointerup"] as const)
    canvas.addEventListener(type, updatePosition);
  canvas.addEventListener("pointerleave", () => {
    position = undefined;
  });

  return (deltaTime, color) => {
    const start = previousPosition ?? position;
    previousPosition = position;
    if (!position || !start) return undefined;
    const velocity = [(position[0] - start[0]) / deltaTime, (position[1] - start[1]) / deltaTime];
    return { position, velocity, color, radius: POINTER_RADIUS * Math.min(width, height) };
  };
}
