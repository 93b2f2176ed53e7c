/** Installs the package as a user would, in a new Vite project outside the checkout. */

import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect } from "vitest";
import { openDirectory, PACKAGE_ROOT } from "../../support/directory.ts";

/** Installing from git installs every development dependency, and builds the package. */
export const INSTALL_TIMEOUT_MS = 900_000;

/** A command that runs one major version of npm. */
type Npm = (cwd: string, ...args: string[]) => Promise<string>;

export interface InstallMethod {
  readonly name: string;
  readonly npm: Npm;
  /** Returns the arguments for `npm install` that install the package. */
  readonly prepare: (tempDirectory: string, npm: Npm) => Promise<string[]>;
}

export const INSTALL_METHODS: readonly InstallMethod[] = [11, 12].flatMap((major) => {
  const npm: Npm = (cwd, ...args) => runCommand(cwd, "npx", "--yes", `npm@${major}`, ...args);
  return [
    { name: `a tarball with npm ${major}`, npm, prepare: createTarball },
    { name: `a git URL with npm ${major}`, npm, prepare: createGitRepository },
  ];
});

/** Omits the variables set by `npm test` and Vitest, which would affect npm and Vite. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|NODE_ENV$)/.test(name)),
);

export async function runCommand(cwd: string, command: string, ...args: string[]): Promise<string> {
  const options = { cwd, env, timeout: INSTALL_TIMEOUT_MS, killSignal: "SIGKILL" } as const;
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Copies the checkout, so that building it does not modify the `dist` that other tests use. */
async function copySources(tempDirectory: string): Promise<string> {
  const copy = join(tempDirectory, "sources");
  const fileList = await runCommand(PACKAGE_ROOT, "git", "ls-files", "-coz", "--exclude-standard");
  for (const name of fileList
    .split("\0")
    .filter((name) => name && existsSync(join(PACKAGE_ROOT, name)))) {
    cpSync(join(PACKAGE_ROOT, name), join(copy, name));
  }
  return copy;
}

async function createTarball(tempDirectory: string, npm: Npm): Promise<string[]> {
  const copy = await copySources(tempDirectory);
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  const output = await npm(copy, "pack");
  return [join(copy, output.trim().split("\n").at(-1))];
}

async function createGitRepository(tempDirectory: string): Promise<string[]> {
  const copy = await copySources(tempDirectory);
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  await runCommand(copy, "git", "init", "--quiet");
  await runCommand(copy, "git", "add", ".");
  await runCommand(copy, "git", ...author, "commit", "--quiet", "--message", "Add the sources");
  return ["--allow-git=root", `git+${pathToFileURL(copy)}`];
}

/** Creates a project with Vite, TypeScript and the package, and returns its directory. */
export async function createGame(
  tempDirectory: string,
  { npm, prepare }: InstallMethod,
): Promise<string> {
  const gameDirectory = join(tempDirectory, "my game");
  cpSync(join(PACKAGE_ROOT, "fixtures/projects/one-mesh"), gameDirectory, { recursive: true });
  cpSync(
    join(PACKAGE_ROOT, "fixtures/projects/bundlers/index.html"),
    join(gameDirectory, "index.html"),
  );
  const { devDependencies } = JSON.parse(readFileSync(join(PACKAGE_ROOT, "package.json"), "utf8"));
  const tools = ["vite", "typescript"].map((name) => `${name}@${devDependencies[name]}`);
  const packageArgs = await prepare(tempDirectory, npm);
  await npm(gameDirectory, "install", "--prefer-offline", "--no-audit", ...packageArgs, ...tools);
  return gameDirectory;
}

/** Asserts that `tsc` accepts `validValues` in `set()`, and rejects each of `invalidValues`. */
export async function expectTypedSet(
  gameDirectory: string,
  material: string,
  validValues: string,
  invalidValues: string[],
) {
  const calls = [validValues, ...invalidValues].map((values) => `material.set(${values});`);
  openDirectory(gameDirectory).write({
    "src/calls.ts": [`import material from "${material}";`, ...calls].join("\n"),
  });
  const report = await runCommand(gameDirectory, "npx", "tsc").catch(({ message }) => message);
  const errorLocations = Array.from(
    report.matchAll(/^(\S+)\((\d+),\d+\): error/gm),
    ([, file, line]) => `${file}:${line}`,
  );
  expect(errorLocations, report).toEqual(
    invalidValues.map((_, index) => `src/calls.ts:${index + 3}`),
  );
}
