/** The user-facing controls of a `kind: pass` file, shared by all renderers. */

import { formatMessage } from "../../format/messages.ts";
import { BindingValueStore } from "../../runtime/bindings/binding-values.ts";
import type { PassSource } from "../../runtime/bindings/types.ts";
import type { Values } from "../../runtime/index.ts";
import { checkSource } from "../programs/description.ts";

export type WorkgroupCounts = [x: number, y?: number, z?: number];

export interface PassControls<Bindings> {
  /** While this is false, the pass is skipped. */
  enabled: boolean;
  /** Sets binding values, like a program's `set()`. */
  set(values: Values<Bindings>): this;
  /** Sets the workgroup counts. With no arguments, they are the target's width and height / 8. */
  setDispatch(...counts: [] | WorkgroupCounts): this;
}

/** The state that `PassControls` writes. */
export interface PassSettings {
  readonly bindingValues: BindingValueStore;
  workgroups?: WorkgroupCounts | undefined;
}

/** The `maxComputeWorkgroupsPerDimension` that every device supports. */
const MAX_WORKGROUPS = 0xffff;

export function createControls<Bindings>(
  source: PassSource<Bindings>,
  renderer: string,
): [PassControls<Bindings>, PassSettings] {
  checkSource(source, ["pass"], formatMessage`the import of a \`kind: pass\` file`, renderer);
  const settings: PassSettings = { bindingValues: new BindingValueStore(source) };
  const controls: PassControls<Bindings> = {
    enabled: true,
    set(changes) {
      settings.bindingValues.set(changes);
      return controls;
    },
    setDispatch(...counts) {
      if (!counts.every(isValidWorkgroupCount)) {
        throw new RangeError(
          formatMessage`setDispatch(): workgroup counts must be integers from 0 to ${MAX_WORKGROUPS}, got ${counts.join(", ")}.`,
        );
      }
      settings.workgroups = counts.length ? counts : undefined;
      return controls;
    },
  };
  return [controls, settings];
}

function isValidWorkgroupCount(count = 1): boolean {
  return Number.isInteger(count) && count >= 0 && count <= MAX_WORKGROUPS;
}
