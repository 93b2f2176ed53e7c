/** Copies of the fixture projects, outside the checkout, with the built package installed. */

import { mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  createSuiteDirectory,
  installPackages,
  openDirectory,
  PACKAGE_ROOT,
} from "../../support/directory.ts";

export type FixtureProject = ReturnType<typeof copyFixture>;

/** Returns a project factory. Its projects share one `node_modules` in a parent directory. */
export function useProjects(
  excludedPackages: string[] = [],
): (fixture: string, directoryName?: string) => FixtureProject {
  const tempDirectory = createSuiteDirectory();
  installPackages(tempDirectory, excludedPackages);
  return (fixture, directoryName = fixture) =>
    copyFixture(fixture, join(mkdtempSync(tempDirectory.path("case-")), directoryName));
}

function copyFixture(fixture: string, root: string) {
  const directory = openDirectory(root);
  for (const layer of ["bundlers", fixture]) {
    directory.copy(".", join(PACKAGE_ROOT, "fixtures/projects", layer));
  }
  for (const name of directory.list("packages")) {
    directory.link(`node_modules/${name}`, directory.path(`packages/${name}`));
  }
  for (const name of directory.list("installed")) {
    directory.copy(`node_modules/${name}`, directory.path(`installed/${name}`));
  }
  return {
    ...directory,
    /** The text of each script in `dist`. */
    readScripts: () =>
      (directory.has("dist") ? readdirSync(directory.path("dist"), { recursive: true }) : [])
        .filter((name) => name.endsWith(".js"))
        .map((name) => directory.read(`dist/${name}`)),
  };
}
