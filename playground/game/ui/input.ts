/** Movement input from the keyboard and from a virtual joystick for touch or mouse. */

import { getElement } from "../../shared/element.ts";
import { clampLength, type VectorXZ } from "../vector-xz.ts";

/** Keyed by `KeyboardEvent.code`, so that WASD is the same physical keys in every layout. */
const KEY_DIRECTIONS = new Map<string, VectorXZ>([
  ["ArrowUp", { x: 0, z: -1 }],
  ["KeyW", { x: 0, z: -1 }],
  ["ArrowDown", { x: 0, z: 1 }],
  ["KeyS", { x: 0, z: 1 }],
  ["ArrowLeft", { x: -1, z: 0 }],
  ["KeyA", { x: -1, z: 0 }],
  ["ArrowRight", { x: 1, z: 0 }],
  ["KeyD", { x: 1, z: 0 }],
]);

/** The drag distance for full speed, in CSS pixels. */
const JOYSTICK_RADIUS = 40;

/** Returns a reader for the movement vector, whose length is at most 1. Screen up is -Z. */
export function createMovementInput(canvas: HTMLElement): () => VectorXZ {
  const activeInputs = new Map<string, VectorXZ>();
  bindKeyboard(activeInputs);
  bindJoystick(activeInputs, canvas);
  return () => {
    const sum = { x: 0, z: 0 };
    for (const { x, z } of activeInputs.values()) {
      sum.x += x;
      sum.z += z;
    }
    return clampLength(sum, 1);
  };
}

function bindKeyboard(activeInputs: Map<string, VectorXZ>): void {
  addEventListener("keydown", ({ code, target, ctrlKey, metaKey, altKey }) => {
    const direction = KEY_DIRECTIONS.get(code);
    const isSliderKey =
      code.startsWith("Arrow") && target instanceof HTMLInputElement && target.type === "range";
    if (direction && !isSliderKey && !ctrlKey && !metaKey && !altKey)
      activeInputs.set(code, direction);
  });
  addEventListener("keyup", ({ code }) => activeInputs.delete(code));
  // A key released in another window fires no `keyup` here.
  addEventListener("blur", () => activeInputs.clear());
}

function bindJoystick(activeInputs: Map<string, VectorXZ>, canvas: HTMLElement): void {
  const joystick = getElement("#joystick", HTMLElement);
  let pointerDownEvent: PointerEvent | undefined;

  canvas.addEventListener("pointerdown", (event) => {
    if (pointerDownEvent || event.button !== 0) return;
    pointerDownEvent = event;
    canvas.setPointerCapture(event.pointerId);
    joystick.style.cssText = `left: ${event.x}px; top: ${event.y}px`;
    joystick.hidden = false;
  });
  canvas.addEventListener("pointermove", ({ pointerId, x, y }) => {
    if (pointerId !== pointerDownEvent?.pointerId) return;
    const drag = clampLength(
      { x: x - pointerDownEvent.x, z: y - pointerDownEvent.y },
      JOYSTICK_RADIUS,
    );
    activeInputs.set("joystick", { x: drag.x / JOYSTICK_RADIUS, z: drag.z / JOYSTICK_RADIUS });
    joystick.style.setProperty("--knob-offset", `${drag.x}px ${drag.z}px`);
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (pointerId !== pointerDownEvent?.pointerId) return;
    pointerDownEvent = undefined;
    activeInputs.delete("joystick");
    joystick.hidden = true;
  });
}
