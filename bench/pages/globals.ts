/** Sets a global that every material of a drawn scene reads. */

import { declareGlobals, defineFamily } from "shaderkiln/internal";
import { createRuntime, type FamilyRecord, setGlobals } from "shaderkiln/runtime";
import { box, mesh, perspectiveCamera, renderTree } from "shaderkiln/scene";
import { measureInterleaved } from "../support/comparison.ts";
import { runWithDevice } from "../support/page.ts";

const ROUND_COUNT = 3;
const RUN_COUNT = 9;
const CALL_COUNT = 1000;

interface GlobalsInput {
  readonly record: FamilyRecord;
  readonly materialCounts: readonly number[];
}

/** Returns the median time of `CALL_COUNT` calls for each of `materialCounts`, in milliseconds. */
export function measureSetGlobals({ record, materialCounts }: GlobalsInput): Promise<number[]> {
  const family = defineFamily(declareGlobals(record));
  return runWithDevice(async ({ device, canvas }) => {
    // `setGlobals()` writes to every runtime, so only one exists at a time.
    const measureScene = async (materialCount: number): Promise<number> => {
      const runtime = createRuntime(device);
      const view = renderTree(runtime, canvas, { camera: perspectiveCamera() });
      const geometry = box();
      for (let index = 0; index < materialCount; index++)
        view.root.add(mesh(geometry, family.material({ tint: [index / materialCount, 0, 0] })));
      await runtime.prewarm();
      view.render();
      const measureCalls = async (): Promise<number> => {
        await device.queue.onSubmittedWorkDone();
        const start = performance.now();
        for (let index = 0; index < CALL_COUNT; index++) {
          setGlobals({ wetness: index / CALL_COUNT });
          runtime.update();
        }
        return performance.now() - start;
      };
      // The first run overlaps the garbage collection of the previous scene.
      const [duration] = await measureInterleaved(RUN_COUNT, [measureCalls]);
      view.dispose();
      runtime.dispose();
      return duration;
    };
    return measureInterleaved(
      ROUND_COUNT,
      materialCounts.map((count) => () => measureScene(count)),
    );
  });
}
