import { expect, test } from "vitest";
import { BATCH_BYTES, enqueueAssetLoad } from "../../plugin/asset-queue.ts";
import { enqueueDecode } from "../../project/file-system/decode-queue.ts";
import { createTestDirectory } from "../support/directory.ts";

test("loads run in batches, after the decodes, and a failed load does not block the queue", async () => {
  const path = createTestDirectory({ "a.png": new Uint8Array(BATCH_BYTES / 2) }).path("a.png");
  const events: string[] = [];
  const decode = Promise.withResolvers<void>();
  void enqueueDecode(() => decode.promise.then(() => events.push("decoded")));
  const loads = [0, 1, 2, 3, 4].map((index) =>
    enqueueAssetLoad(path, async () => {
      events.push(`start ${index}`);
      await new Promise(setImmediate);
      events.push(`end ${index}`);
      if (index === 2) throw new Error("unreadable");
      return index;
    }).catch((error) => error.message),
  );
  await loads[1];
  for (let turn = 0; turn < 5; turn++) await new Promise(setImmediate);
  decode.resolve();
  expect(await Promise.all(loads)).toEqual([0, 1, "unreadable", 3, 4]);
  expect(events.join(", ")).toBe(
    "start 0, start 1, end 0, end 1, decoded, start 2, start 3, end 2, end 3, start 4, end 4",
  );
});

test("the buffers of earlier batches are freed", async () => {
  const path = createTestDirectory({ "a.png": new Uint8Array(BATCH_BYTES) }).path("a.png");
  const initialBytes = process.memoryUsage().arrayBuffers;
  const samples = await Promise.all(
    Array.from({ length: 16 }, () =>
      enqueueAssetLoad(path, async () => {
        Buffer.allocUnsafeSlow(BATCH_BYTES);
        return process.memoryUsage().arrayBuffers - initialBytes;
      }),
    ),
  );
  // V8 sweeps concurrently, so the previous batch can still be counted.
  expect(Math.max(...samples)).toBeLessThan(4 * BATCH_BYTES);
});
