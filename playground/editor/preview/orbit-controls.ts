/** Orbit camera controls, driven by pointer drags, the wheel and the keyboard. */

import type { Camera } from "shaderkiln/scene";
import { clamp } from "../../shared/math.ts";

/** Height of the orbit target above the platform, in meters. */
const TARGET_HEIGHT = 0.52;
const RADIANS_PER_PIXEL = 0.008;
const MAX_PITCH = 1.5;
const MIN_DISTANCE = 1.2;
const MAX_DISTANCE = 8;

/** Maps a key to the equivalent drag in pixels and a zoom step. A positive step zooms out. */
const KEY_BINDINGS = new Map<string, [deltaX: number, deltaY: number, zoom: number]>([
  ["ArrowLeft", [-24, 0, 0]],
  ["ArrowRight", [24, 0, 0]],
  ["ArrowUp", [0, -24, 0]],
  ["ArrowDown", [0, 24, 0]],
  ["+", [0, 0, -0.1]],
  ["=", [0, 0, -0.1]],
  ["-", [0, 0, 0.1]],
]);

export class OrbitControls {
  readonly #camera: Camera;
  #yaw = 0.45;
  #pitch = 0.33;
  #distance = 2.8;

  constructor(camera: Camera) {
    this.#camera = camera;
    this.#moveCamera(0, 0, 0);
  }

  addListeners(canvas: HTMLCanvasElement, onMove: () => void): void {
    const applyInput = (event: Event, deltaX: number, deltaY: number, zoom: number): void => {
      event.preventDefault();
      this.#moveCamera(deltaX, deltaY, zoom);
      onMove();
    };
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      const isDragging = canvas.hasPointerCapture(event.pointerId);
      if (isDragging) applyInput(event, event.movementX, event.movementY, 0);
    });
    canvas.addEventListener("wheel", (event) => applyInput(event, 0, 0, event.deltaY / 1000));
    canvas.addEventListener("keydown", (event) => {
      const step = KEY_BINDINGS.get(event.key);
      if (step && !event.ctrlKey && !event.metaKey && !event.altKey) applyInput(event, ...step);
    });
  }

  #moveCamera(deltaX: number, deltaY: number, zoom: number): void {
    this.#yaw -= deltaX * RADIANS_PER_PIXEL;
    this.#pitch = clamp(this.#pitch + deltaY * RADIANS_PER_PIXEL, -MAX_PITCH, MAX_PITCH);
    this.#distance = clamp(this.#distance * Math.exp(zoom), MIN_DISTANCE, MAX_DISTANCE);
    const horizontalDistance = Math.cos(this.#pitch) * this.#distance;
    const height = TARGET_HEIGHT + Math.sin(this.#pitch) * this.#distance;
    this.#camera.setPosition(
      Math.sin(this.#yaw) * horizontalDistance,
      height,
      Math.cos(this.#yaw) * horizontalDistance,
    );
    this.#camera.lookAt(0, TARGET_HEIGHT, 0);
  }
}
