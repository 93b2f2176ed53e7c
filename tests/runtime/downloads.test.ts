import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  createDownload,
  MAX_ATTEMPTS,
  MAX_CONCURRENT_REQUESTS,
  MAX_REQUESTS_PER_LOAD,
  STALL_TIMEOUT_SECONDS,
  startDownloads,
  TransientDownloadError,
} from "../../runtime/downloads.ts";

const fetchMock = vi.fn<typeof fetch>();
const encodeText = (text: string) => new TextEncoder().encode(text);
const neverRespond = () => new Promise<Response>(() => {});

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("fetch", fetchMock);
  fetchMock.mockReset().mockImplementation(async () => new Response("complete"));
});
afterEach(() => {
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Starts one load. Resolves to each body's text, or to its error. */
function startLoad(urls: string[], init?: RequestInit) {
  const downloads = urls.map((url) => createDownload(url, init));
  startDownloads(downloads);
  return Promise.all(
    downloads.map(({ blob }) => blob.then((body) => body.text()).catch((error) => error)),
  );
}

async function downloadText(url = "/file") {
  const results = startLoad([url]);
  await vi.runAllTimersAsync();
  return (await results)[0];
}

const createUrls = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, index) => `/${prefix}${index}`);

/** The body has one chunk, and then calls `onNextRead`. */
const createPartialResponse = (onNextRead) =>
  new Response(
    new ReadableStream({
      start: (controller) => controller.enqueue(encodeText("part")),
      pull: onNextRead,
    }),
  );

test.each([
  ["status 408", async () => new Response("", { status: 408 })],
  ["status 429", async () => new Response("", { status: 429 })],
  ["status 500", async () => new Response("", { status: 500 })],
  ["status 503", async () => new Response("", { status: 503 })],
  ["a network error", () => Promise.reject(new TypeError("Failed to fetch"))],
  ["a body that fails", async () => createPartialResponse((body) => body.error(new TypeError()))],
  ["a response that stalls", neverRespond],
  ["a body that stalls", async () => createPartialResponse(neverRespond)],
])("a request is aborted and retried after %s", async (_, respond) => {
  fetchMock.mockImplementationOnce(respond);
  expect(await downloadText()).toBe("complete");
  expect(fetchMock.mock.calls.map(([, { signal }]) => signal.aborted)).toEqual([true, false]);
});

test.each([400, 403, 404, 410])("status %i is not retried", async (status) => {
  fetchMock.mockResolvedValue(new Response("", { status }));
  const error = await downloadText();
  expect(error).not.toBeInstanceOf(TransientDownloadError);
  expect([error.message, fetchMock.mock.calls.length]).toEqual([`HTTP status ${status}`, 1]);
});

/** Fails every attempt with status 503, and returns the delays between them in milliseconds. */
async function measureRetryDelays(getHeaders = () => ({})) {
  const times = [];
  fetchMock.mockImplementation(async () => {
    times.push(Date.now());
    return new Response("", { status: 503, headers: getHeaders() });
  });
  expect(await downloadText()).toBeInstanceOf(TransientDownloadError);
  return times.slice(1).map((time, index) => time - times[index]);
}

test("the backoff doubles, until the attempts are exhausted", async () => {
  const delays = await measureRetryDelays();
  expect(delays).toHaveLength(MAX_ATTEMPTS - 1);
  delays.forEach((delay, index) => {
    expect(delay).toBeGreaterThanOrEqual(250 * 2 ** index);
    expect(delay).toBeLessThanOrEqual(375 * 2 ** index);
  });
});

test.each([
  ["seconds", () => "3", 3000],
  ["a date", () => new Date(Date.now() + 5000).toUTCString(), 5000],
  ["more than the maximum", () => "3600", 10_000],
])("Retry-After with %s sets the delay", async (_, getValue, expected) => {
  vi.setSystemTime(0);
  const delays = await measureRetryDelays(() => ({ "retry-after": getValue() }));
  expect(delays).toEqual(Array(MAX_ATTEMPTS - 1).fill(expected));
});

test("a request that is queued behind a slow transfer does not time out", async () => {
  const { promise: transferEnd, resolve } = Promise.withResolvers<void>();
  let remainingChunks = 3 * STALL_TIMEOUT_SECONDS;
  const sendChunk = async (body) => {
    await new Promise((resume) => setTimeout(resume, 1000));
    if (remainingChunks-- > 0) return body.enqueue(encodeText("."));
    body.close();
    resolve();
  };
  fetchMock
    .mockImplementationOnce(async () => createPartialResponse(sendChunk))
    .mockImplementationOnce(() => transferEnd.then(() => new Response("queued")));
  const results = startLoad(["/slow", "/queued"]);
  await vi.runAllTimersAsync();
  expect(await results).toEqual([`part${".".repeat(3 * STALL_TIMEOUT_SECONDS)}`, "queued"]);
});

test.each([
  [1, MAX_REQUESTS_PER_LOAD],
  [300, MAX_CONCURRENT_REQUESTS],
])("300 files in %i loads have at most %i requests in flight", async (loadCount, limit) => {
  let [activeCount, peakCount] = [0, 0];
  fetchMock.mockImplementation(async (url) => {
    peakCount = Math.max(peakCount, ++activeCount);
    await new Promise((resolve) => setTimeout(resolve, 10));
    activeCount--;
    return new Response(url);
  });
  const loads = createUrls("load", loadCount).map((name) => createUrls(name, 300 / loadCount));
  const results = Promise.all(loads.map((urls) => startLoad(urls)));
  await vi.runAllTimersAsync();
  expect([await results, peakCount]).toEqual([loads, limit]);
});

test("a blocked load delays no other, and makes no request after it is aborted", async () => {
  const controller = new AbortController();
  fetchMock.mockImplementation(async (url) =>
    url === "/small" ? new Response(url) : neverRespond(),
  );
  const blocked = startLoad(createUrls("large", 100), { signal: controller.signal });
  expect(await startLoad(["/small"])).toEqual(["/small"]);
  controller.abort("left");
  expect(await blocked).toEqual(Array(100).fill("left"));
  await vi.runAllTimersAsync();
  expect(fetchMock).toHaveBeenCalledTimes(MAX_REQUESTS_PER_LOAD + 1);
});

test("aborting during the backoff cancels the retry", async () => {
  const controller = new AbortController();
  fetchMock.mockResolvedValue(new Response("", { status: 503 }));
  const results = startLoad(["/file"], { signal: controller.signal });
  await vi.advanceTimersByTimeAsync(100);
  controller.abort("left");
  await vi.runAllTimersAsync();
  expect([await results, fetchMock.mock.calls.length]).toEqual([["left"], 1]);
});

test.each([
  ["data:image/png;base64,AP+A", "image/png", [0, 255, 128]],
  ["DATA:image/png;BASE64,AP%2BA#fragment", "image/png", [0, 255, 128]],
  ["data:image/svg+xml,%3Ca%ff", "image/svg+xml", [60, 97, 255]],
])("%s is decoded without a request", async (url, type, bytes) => {
  const download = createDownload(url);
  startDownloads([download]);
  const blob = await download.blob;
  expect([blob.type, [...(await blob.bytes())]]).toEqual([type, bytes]);
  expect(fetchMock).not.toHaveBeenCalled();
});
