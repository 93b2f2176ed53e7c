/** Extends `ResourceBinder` with a view's systems, and with the frame's bindings as group 0. */

import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { ResourceBinder } from "../../runtime/bindings/binder.ts";
import { JOINTS_BINDING } from "../../runtime/meshes/joints.ts";
import type { FrameGroup } from "../view/bindings.ts";
import type { Stage } from "../view/extension.ts";
import type { SceneSystem } from "./types.ts";

const FRAME_BINDING_PATTERN = /@group\(0\)\s*@binding\((\d+)\)/g;

export class ViewBinder extends ResourceBinder {
  readonly #stage: Stage;
  readonly #systems = new Map<SceneSystem<unknown>, ReturnType<SceneSystem<unknown>["install"]>>();

  constructor(stage: Stage) {
    super(stage);
    this.#stage = stage;
  }

  override useSystem<Provided>(system: SceneSystem<Provided>): Provided {
    const installed = getOrInsertComputed(this.#systems, system, () => {
      const instance = system.install(this.#stage);
      instance.update?.();
      return instance;
    });
    return installed.provides as Provided;
  }

  update(): void {
    for (const system of this.#systems.values()) system.update?.();
  }

  dispose(): void {
    for (const system of this.#systems.values()) system.dispose?.();
  }

  /**
   * Returns the subset of the frame's group 0 that `code` declares, with `visibility`. Unused
   * bindings would count against the device limits, which the compiler assumes they do not.
   */
  getFrameGroup(code: string, visibility: number): FrameGroup {
    const { bindings } = this.#stage;
    const declared = Array.from(code.matchAll(FRAME_BINDING_PATTERN), ([, number]) =>
      Number(number),
    );
    const entries = bindings.entries.filter(({ binding }) => declared.includes(binding));
    return bindings.createGroup(
      entries.map((entry) =>
        // The joints stay in the vertex stage, which leaves the fragment stage one more buffer.
        entry.binding === JOINTS_BINDING ? entry : { ...entry, visibility },
      ),
    );
  }
}
