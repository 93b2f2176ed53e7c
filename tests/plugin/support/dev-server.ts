import { onTestFinished, vi } from "vitest";
import { startProcess } from "./bundlers.ts";
import { BASE } from "./pages.ts";
import type { FixtureProject } from "./project.ts";

/** Retries `check` until it passes. Watchers and software rendering are slow on a busy machine. */
export function waitUntil<Value>(check: () => Value | Promise<Value>): Promise<Value> {
  return vi.waitFor(check, { timeout: 60_000, interval: 100 });
}

/** Runs Vite's dev server with a base path until the test finishes. */
export async function startDevServer(project: FixtureProject, [vite]: readonly string[]) {
  const server = startProcess(project, [vite, "--host", "127.0.0.1", "--port", "0"], { BASE });
  onTestFinished(server.stop);
  const url = await waitUntil(() => {
    const [match] = /http:\S+\/\n/.exec(server.output()) ?? [];
    if (!match) throw new Error(server.output());
    return match.trim();
  });
  return { url, output: server.output, sendSignal: server.sendSignal };
}

export function enableBundledDev(project: FixtureProject): void {
  project.edit("vite.config.js", "plugins:", "experimental: { bundledDev: true }, plugins:");
}

/** Returns the page at `pageUrl`, and every script that it imports whose path matches `filter`. */
export async function fetchModules(pageUrl: string, filter = /(?:src|assets)\//): Promise<string> {
  const texts: string[] = [];
  const urls = new Set([pageUrl]);
  for (const url of urls) {
    const text = await (await fetch(url, { headers: { accept: "*/*" } })).text();
    texts.push(text);
    for (const [, path] of text.matchAll(/(?:from |src=)"([^"]+)"/g))
      if (filter.test(path)) urls.add(new URL(path, url).href);
  }
  return texts.join();
}
