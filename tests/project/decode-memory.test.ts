import childProcess, { type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { afterEach, expect, test, vi } from "vitest";
import { decodeThumbnail } from "../../project/fallbacks/decoder-process.ts";
import { MAX_CONCURRENT_DECODES } from "../../project/file-system/decode-queue.ts";
import { loadDigestFunction } from "../../project/file-system/digest.ts";
import { UserError } from "../../project/file-system/user-error.ts";
import { openProject } from "../../project/project.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";

const { fork } = childProcess;
const children: ChildProcess[] = [];
let peakRequestCount = 0;

childProcess.fork = (...args) => {
  const child = fork(...args);
  const send = child.send.bind(child);
  let requestCount = 0;
  vi.spyOn(child, "send").mockImplementation((...sendArgs) => {
    peakRequestCount = Math.max(peakRequestCount, ++requestCount);
    return send(...sendArgs);
  });
  children.push(child.on("message", () => requestCount--));
  return child;
};

/** Each test starts without a child, and fails if an idle child does not exit. */
afterEach(async () => {
  const running = children
    .splice(0)
    .filter((child) => !child.signalCode && child.exitCode === null);
  await Promise.all(running.map((child) => once(child, "exit")));
});

async function createRequest() {
  const image = await createSolidImage("#ff0000");
  const path = createTestDirectory({ "red.png": image }).path("red.png");
  return { path, digest: (await loadDigestFunction())(image), texels: "color" } as const;
}

test("concurrent builds share one bound on decodes", async () => {
  const image = await createSolidImage("#808080", "jpeg");
  const indices = Array.from({ length: 12 }, (_, index) => index);
  const directory = createTestDirectory();
  for (const index of indices) {
    directory.write({
      [`${index}.jpg`]: Buffer.concat([image, Buffer.of(index)]),
      [`${index}.material.json`]: { baseColorTexture: `${index}.jpg` },
    });
  }
  const projects = [await openProject(directory.root), await openProject(directory.root)];
  const builds = await Promise.all(
    indices.map((index) => projects[index % 2].build(directory.path(`${index}.material.json`))),
  );
  expect(builds.filter(({ output }) => output?.record.standIn)).toHaveLength(indices.length);
  expect(peakRequestCount).toBe(MAX_CONCURRENT_DECODES);
});

test("a request that races with the idle timeout is sent to a new process", async () => {
  const request = await createRequest();
  const expected = await decodeThumbnail(request);
  expect([...expected.thumbnail.bytes.subarray(0, 4)]).toEqual([255, 0, 0, 255]);
  // The channel closes before the `exit` event.
  await once(children[0], "disconnect");
  expect(await decodeThumbnail(request)).toEqual(expected);
  expect(children).toHaveLength(2);
});

test("a crash of the decoder is an error, and the next request succeeds", async () => {
  const request = await createRequest();
  const result = decodeThumbnail(request);
  children[0].kill("SIGKILL");
  await expect(result).rejects.toEqual(
    new UserError("the process that decodes textures exited with SIGKILL"),
  );
  expect(await decodeThumbnail({ ...request, digest: "stale" })).toEqual({ status: "changed" });
});
