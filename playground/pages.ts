/** A Vite plugin that makes each `index.html` an entry and injects the shared tags and header. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import type { HtmlTagDescriptor, Plugin } from "vite";

const PAGE_FILE_NAME = "index.html";
const IGNORED_DIRECTORIES = new Set(["dist", "node_modules"]);
const VIEWPORT = "width=device-width, initial-scale=1";

interface Page {
  readonly file: string;
  /** Relative to the playground root, with a leading and a trailing slash. */
  readonly directory: string;
  /** The navigation link's HTML: the page's `<title>` up to the first `·`. */
  readonly label: string;
}

export function createPagesPlugin(root: string): Plugin {
  return {
    name: "playground:pages",
    config: () => ({
      appType: "mpa",
      build: { rolldownOptions: { input: findPages(root).map(({ file }) => file) } },
    }),
    transformIndexHtml: {
      order: "pre",
      handler: (_, { path }) => [
        { tag: "meta", attrs: { name: "viewport", content: VIEWPORT } },
        { tag: "link", attrs: { rel: "icon", href: "/shared/icon.svg" } },
        { tag: "link", attrs: { rel: "stylesheet", href: "/shared/style.css" } },
        createHeader(findPages(root), posix.join(dirname(path), "/")),
      ],
    },
  };
}

/** Returns the pages in pre-order: a directory's page precedes those of its subdirectories. */
function findPages(root: string, directory = "/"): Page[] {
  const entries = readdirSync(join(root, directory), { withFileTypes: true });
  const nestedPages = entries
    .filter((entry) => entry.isDirectory() && !IGNORED_DIRECTORIES.has(entry.name))
    .flatMap(({ name }) => findPages(root, `${directory}${name}/`));
  if (!entries.some(({ name }) => name === PAGE_FILE_NAME)) return nestedPages;
  const file = join(root, directory, PAGE_FILE_NAME);
  const label = /<title>([^<·]+)/.exec(readFileSync(file, "utf8"))?.[1]?.trim() ?? directory;
  return [{ file, directory, label }, ...nestedPages];
}

function createHeader(pages: readonly Page[], currentDirectory: string): HtmlTagDescriptor {
  const getRelativeUrl = (directory: string): string =>
    `${posix.relative(currentDirectory, directory) || "."}/`;
  const links = pages.map(({ directory, label }) => ({
    tag: "a",
    attrs: {
      href: getRelativeUrl(directory),
      "aria-current": directory === currentDirectory && "page",
    },
    children: label,
  }));
  return {
    tag: "header",
    attrs: { class: "site-header" },
    injectTo: "body-prepend",
    children: [
      { tag: "a", attrs: { class: "brand", href: getRelativeUrl("/") }, children: "shaderkiln" },
      { tag: "nav", attrs: { "aria-label": "Pages" }, children: links },
    ],
  };
}
