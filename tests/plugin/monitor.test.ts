import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { ChangeMonitor, type MonitorOptions } from "../../plugin/watch/monitor.ts";
import { renewSnapshot, takeSnapshot } from "../../plugin/watch/snapshot.ts";
import { TriggerFile } from "../../plugin/watch/trigger.ts";
import { createTestDirectory } from "../support/directory.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function startMonitor(options: Partial<MonitorOptions> = {}) {
  const directory = createTestDirectory({ "src/a.wgsl": "1" });
  const path = directory.path("src/a.wgsl");
  const onMissedChanges = vi.fn();
  const monitor = new ChangeMonitor({ onMissedChanges, ...options });
  monitor.trackFiles([path], Infinity);
  return { directory, path, monitor, onMissedChanges };
}

test("a change that the watcher reports causes no second reload", () => {
  const { path, monitor, onMissedChanges } = startMonitor();
  fs.writeFileSync(path, "2");
  vi.advanceTimersByTime(100);
  monitor.acknowledgeChange(path);
  vi.advanceTimersByTime(10_000);
  expect(onMissedChanges).not.toHaveBeenCalled();
});

test("a missed change is retried after the bundler's delay, until it is reported", () => {
  const { path, monitor, onMissedChanges } = startMonitor({ delayMs: 1000 });
  fs.writeFileSync(path, "2");
  vi.advanceTimersByTime(1000);
  expect(onMissedChanges).not.toHaveBeenCalled();
  vi.advanceTimersByTime(2000);
  monitor.acknowledgeChange(path);
  vi.advanceTimersByTime(10_000);
  expect(onMissedChanges.mock.calls).toEqual([[[path]], [[path]]]);
});

test("a timestamp in the future causes only one reload", () => {
  const { directory, monitor, onMissedChanges } = startMonitor();
  directory.write({ "b.wgsl": "1" });
  const paths = [directory.path("b.wgsl")];
  onMissedChanges.mockImplementation(() => {
    monitor.resetFiles();
    monitor.trackFiles(paths, 0);
  });
  monitor.trackFiles(paths, 0);
  vi.advanceTimersByTime(10_000);
  expect(onMissedChanges.mock.calls).toEqual([[paths]]);
});

test.for(["**/src/**", "**/src", "**/*.wgsl", /\/src\//, (path: string) => path.endsWith("wgsl")])(
  "a file that matches the ignored pattern %s causes no reload",
  (ignored) => {
    const { path, onMissedChanges } = startMonitor({ ignored });
    fs.writeFileSync(path, "2");
    vi.advanceTimersByTime(10_000);
    expect(onMissedChanges).not.toHaveBeenCalled();
  },
);

test("a snapshot detects a write of equal size within the timestamp resolution", () => {
  const path = createTestDirectory({ "a.wgsl": "1" }).path("a.wgsl");
  vi.setSystemTime(fs.statSync(path).ctimeMs);
  const snapshot = takeSnapshot(path);
  expect(renewSnapshot(path, snapshot)).toBeDefined();
  fs.writeFileSync(path, "2");
  const { metadata } = takeSnapshot(path);
  expect(renewSnapshot(path, { ...snapshot, metadata })).toBeUndefined();
});

test("a new trigger file removes that of a killed watcher, but not of a running one", async () => {
  vi.useRealTimers();
  const directory = createTestDirectory({});
  for (const name of ["TMPDIR", "TEMP"]) vi.stubEnv(name, directory.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const runningPath = new TriggerFile().ensureFile();
  const script = `
    import { TriggerFile } from "${new URL("../../plugin/watch/trigger.ts", import.meta.url)}";
    process.stdout.write(new TriggerFile().ensureFile(), () => process.kill(process.pid, "SIGKILL"));
  `;
  const orphanedPath = spawnSync(process.execPath, ["-e", script], { encoding: "utf8" }).stdout;
  expect(fs.existsSync(orphanedPath)).toBe(true);
  new TriggerFile().ensureFile();
  await vi.waitFor(() => expect(fs.existsSync(orphanedPath)).toBe(false), 20_000);
  expect(fs.existsSync(runningPath)).toBe(true);
});
