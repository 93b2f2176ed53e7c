/**
 * Every request that the runtime makes, for images and for a pack's files. The number of requests
 * in flight is bounded, a stalled request times out, and a transient failure is retried.
 */

import { formatMessage } from "../format/messages.ts";

/** For the whole page or worker. A browser fails requests when about a thousand are outstanding. */
export const MAX_CONCURRENT_REQUESTS = 32;
/** For one `startDownloads` call, so that a large or slow load leaves capacity for another. */
export const MAX_REQUESTS_PER_LOAD = 16;
export const MAX_ATTEMPTS = 4;
/** Doubles with each attempt. */
const INITIAL_BACKOFF_MS = 250;
const MAX_RETRY_AFTER_MS = 10_000;
/** Multiplied by the attempt number, so that a slow server eventually gets enough time. */
export const STALL_TIMEOUT_SECONDS = 10;

/** A failure that a later request may not have, such as a dropped connection or status 503. */
export class TransientDownloadError extends Error {
  /** The delay that the server's `Retry-After` header requests. */
  retryAfterMs = 0;
}

export interface Download {
  /** The response body. Rejects with the last attempt's error, or with the signal's reason. */
  readonly blob: Promise<Blob>;
  /** Makes the first attempt, and resolves when it has ended. Idempotent, and never rejects. */
  start(): Promise<unknown>;
}

let activeRequestCount = 0;
/** The callbacks that admit the waiting requests, in FIFO order. */
const waitingRequests = new Set<() => void>();
/**
 * Counts the responses and body chunks of all requests. A request is stalled only while none of them
 * makes progress, because the browser may queue it behind the others for a connection.
 */
let progressCount = 0;

/** Makes no request until the result is passed to `startDownloads`. */
export function createDownload(url: string, init: RequestInit = {}): Download {
  const signal = init.signal ?? new AbortController().signal;
  const { promise: blob, resolve } = Promise.withResolvers<Blob>();
  const makeAttempt = (attempt: number): Promise<Blob> =>
    runWithRequestLimit(() => fetchBlob(url, init, signal, STALL_TIMEOUT_SECONDS * attempt));

  async function retryOnFailure(request: Promise<Blob>, attempt: number): Promise<Blob> {
    try {
      return await request;
    } catch (error) {
      if (!(error instanceof TransientDownloadError) || attempt === MAX_ATTEMPTS) throw error;
      // The jitter keeps requests that failed together from being retried together.
      const backoffMs = INITIAL_BACKOFF_MS * 2 ** (attempt - 1) * (1 + Math.random() / 2);
      await waitForDelay(Math.max(backoffMs, error.retryAfterMs), signal);
      return retryOnFailure(makeAttempt(attempt + 1), attempt + 1);
    }
  }

  let firstAttempt: Promise<Blob> | undefined;
  return {
    blob: raceWithSignal(blob, signal),
    start() {
      if (!firstAttempt) {
        firstAttempt = /^data:/i.test(url) ? decodeDataUrl(url) : makeAttempt(1);
        resolve(retryOnFailure(firstAttempt, 1));
      }
      return Promise.allSettled([firstAttempt]);
    },
  };
}

/** Starts `downloads` in order. One that belongs to several loads starts with the earliest. */
export function startDownloads(downloads: Iterable<Download>): void {
  const sharedIterator = [...downloads].values();
  const runWorker = async (): Promise<void> => {
    for (const download of sharedIterator) await download.start();
  };
  for (let worker = 0; worker < MAX_REQUESTS_PER_LOAD; worker++) runWorker();
}

async function runWithRequestLimit(request: () => Promise<Blob>): Promise<Blob> {
  if (activeRequestCount < MAX_CONCURRENT_REQUESTS) activeRequestCount++;
  else await new Promise<void>((admit) => waitingRequests.add(admit));
  try {
    return await request();
  } finally {
    // A waiting request inherits this one's share of `activeRequestCount`.
    const [admitNext] = waitingRequests;
    if (admitNext && waitingRequests.delete(admitNext)) admitNext();
    else activeRequestCount--;
  }
}

/** Makes one request, and reads its whole body. */
async function fetchBlob(
  url: string,
  init: RequestInit,
  callerSignal: AbortSignal,
  timeoutSeconds: number,
): Promise<Blob> {
  callerSignal.throwIfAborted();
  const controller = new AbortController();
  const signal = AbortSignal.any([callerSignal, controller.signal]);
  const stopStallTimer = startStallTimer(timeoutSeconds, () =>
    controller.abort(
      new TransientDownloadError(formatMessage`no data was received for ${timeoutSeconds} s`),
    ),
  );
  try {
    return await raceWithSignal(fetch(url, { ...init, signal }).then(readResponse), signal);
  } catch (cause) {
    // Closes the connection of an error response, whose body is not read.
    controller.abort();
    // `fetch` and the body's stream reject with a `TypeError` for every network failure.
    throw cause instanceof TypeError ? new TransientDownloadError(cause.message, { cause }) : cause;
  } finally {
    stopStallTimer();
  }
}

async function readResponse(response: Response): Promise<Blob> {
  if (!response.ok) throw createStatusError(response);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  // Safari cannot iterate a stream with `for await`.
  const reader = response.body?.getReader();
  for (;;) {
    progressCount++;
    const chunk = (await reader?.read())?.value;
    if (!chunk) return new Blob(chunks, { type: response.headers.get("content-type") ?? "" });
    chunks.push(chunk);
  }
}

function createStatusError({ status, headers }: Response): Error {
  const message = formatMessage`HTTP status ${status}`;
  if (status !== 408 && status !== 429 && status < 500) return new Error(message);
  // `Retry-After` is a number of seconds or a date.
  const retryAfter = headers.get("retry-after") ?? "";
  const delayMs = Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now() || 0;
  const error = new TransientDownloadError(message);
  error.retryAfterMs = Math.min(delayMs, MAX_RETRY_AFTER_MS);
  return error;
}

/** Calls `onStall` after `timeoutSeconds` without progress. Returns a function that cancels it. */
function startStallTimer(timeoutSeconds: number, onStall: () => void): () => void {
  let lastProgressCount = progressCount;
  let idleSeconds = 0;
  const interval = setInterval(() => {
    idleSeconds = progressCount === lastProgressCount ? idleSeconds + 1 : 0;
    lastProgressCount = progressCount;
    if (idleSeconds === timeoutSeconds) onStall();
  }, 1000);
  return () => clearInterval(interval);
}

/**
 * Bundlers inline small images as `data:` URLs. A Content Security Policy that allows them in
 * `img-src` still blocks `fetch`, which `connect-src` governs.
 */
async function decodeDataUrl(url: string): Promise<Blob> {
  const [, type = "", base64Marker, payload] = /^data:([^,]*?)(;base64)?,([^#]*)/i.exec(url) ?? [];
  if (payload === undefined)
    throw new Error(formatMessage`the data: URL has no comma before its contents`);
  const unescaped = payload.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  const binary = base64Marker ? atob(unescaped) : unescaped;
  const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  return new Blob([bytes], { type });
}

function waitForDelay(delayMs: number, signal: AbortSignal): Promise<unknown> {
  const { promise, resolve } = Promise.withResolvers();
  const timeout = setTimeout(resolve, delayMs);
  return raceWithSignal(promise, signal).finally(() => clearTimeout(timeout));
}

/** Settles like `task`, or rejects with the reason of `signal` if that aborts first. */
function raceWithSignal<Result>(task: Promise<Result>, signal: AbortSignal): Promise<Result> {
  const { promise, resolve, reject } = Promise.withResolvers<Result>();
  const onAbort = (): void => reject(signal.reason);
  if (signal.aborted) onAbort();
  signal.addEventListener("abort", onAbort);
  task.then(resolve, reject);
  return promise.finally(() => signal.removeEventListener("abort", onAbort));
}
