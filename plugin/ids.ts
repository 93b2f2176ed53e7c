/**
 * Module ids.
 *
 * A source file is one module, except that a shader is two: `?family` defines it, and the plain
 * import also registers its default pipeline. Materials import `?family`, so they register no
 * unused pipeline, even without tree shaking.
 *
 * A stock module has no file, but some bundlers require one. Its id is the path of its family's
 * first file in this package, with its name in the query:
 * `car.shader.wgsl?family=stock:car:flakes`.
 *
 * Rollup-compatible bundlers parse a `.json` id as JSON regardless of what a plugin returns, so
 * their ids get a `.js` suffix.
 *
 * Any `.wgsl` file can be a plain WGSL module, and `blur.wgsl.js` can be a project's own script. So
 * such a module's `.js` id always has a query, which lists the import's constants, if any:
 * `blur.wgsl.js?constants=RADIUS:4,IS_WIDE:true`.
 */

import type { ModuleConstants } from "../compiler/modules/constants.ts";
import { SOURCE_SUFFIXES } from "../compiler/source-kinds.ts";
import { parseStockName, STOCK_NAME_PATTERN } from "../compiler/stock/names.ts";
import { resolvePackageFile } from "../project/file-system/package-file.ts";
import type { Project } from "../project/project.ts";

export const FAMILY_QUERY = "?family";

const CONSTANTS_QUERY = "?constants";

const { module: _, ...RESERVED_SUFFIXES } = SOURCE_SUFFIXES;
const RESERVED_PATTERN = Object.values(RESERVED_SUFFIXES).join("|").replaceAll(".", "\\.");
const SUFFIX_PATTERN = `(?:${RESERVED_PATTERN}|\\.wgsl)`;
const CONSTANTS_PATTERN = `\\${CONSTANTS_QUERY}(?:=[^?&#/]*)?`;
const QUERY_PATTERN = `(\\${FAMILY_QUERY}(?:=(${STOCK_NAME_PATTERN}))?|${CONSTANTS_PATTERN})?`;

/** Matches the query of a module that this plugin loads, including the empty query. */
export const MODULE_QUERY: RegExp = new RegExp(`^${QUERY_PATTERN}$`);

const TRAILING_QUERY = new RegExp(`${QUERY_PATTERN}$`);

/** Matches the path of a file that can be a source. The project decides whether it is one. */
export const SOURCE_PATH: RegExp = new RegExp(`${SUFFIX_PATTERN}$`);
/** Matches a scene file. Importing one is a side effect, regardless of `sideEffects`. */
export const SCENE_PATH: RegExp = /\.scene\.json$/;
/** Matches a module id without the `.js` suffix. Other queries, such as `?raw`, do not match. */
export const SOURCE_ID: RegExp = new RegExp(`${SUFFIX_PATTERN}${QUERY_PATTERN}$`);
/** Matches `SOURCE_ID` in webpack and Rspack, where it may end with a URL fragment. */
export const SOURCE_RESOURCE: RegExp = new RegExp(`${SUFFIX_PATTERN}${QUERY_PATTERN}(?:#.*)?$`);
/** Matches a module id with the `.js` suffix, as used in Rollup-compatible bundlers. */
export const SCRIPT_ID: RegExp = new RegExp(
  `(?:(?:${RESERVED_PATTERN})\\.js${QUERY_PATTERN}|\\.wgsl\\.js${CONSTANTS_PATTERN})$`,
);
/** Matches `SOURCE_ID` or `SCRIPT_ID`. */
export const ANY_ID: RegExp = new RegExp(`${SOURCE_ID.source}|${SCRIPT_ID.source}`);
/** Matches other specifiers that may resolve to a source: aliases, package exports, no `.json`. */
export const INDIRECT_SPECIFIER: RegExp = /^[^./][^.:]*$|\.(?:material|scene)$/;

export interface ModuleId {
  readonly path: string;
  /** Empty, or starts with `FAMILY_QUERY` or `CONSTANTS_QUERY`. */
  readonly query: string;
  /** The stock module's name, if the id refers to one. */
  readonly stock?: string | undefined;
}

/** `id` is a plain path or matches `ANY_ID`. */
export function parseModuleId(id: string): ModuleId {
  const [, query = "", stock] = TRAILING_QUERY.exec(id) ?? [];
  return { path: id.slice(0, id.length - query.length).replace(/\.js$/, ""), query, stock };
}

/** Returns the id of the module that defines the stock family `name`. */
export function getStockModuleId(name: string): ModuleId {
  const file = parseStockName(name).family + SOURCE_SUFFIXES.shader;
  return { path: resolvePackageFile("dist/prelude/stock", file), query: `${FAMILY_QUERY}=${name}` };
}

/** `constants` must be valid, so that no name or value contains a separator. */
export function toConstantsQuery(constants: ModuleConstants = {}): string {
  const pairs = Object.entries(constants).map(([name, value]) => `${name}:${value}`);
  return pairs.length > 0 ? `${CONSTANTS_QUERY}=${pairs.sort().join()}` : CONSTANTS_QUERY;
}

/** Returns `undefined` for the query of any other kind of module. */
export function parseConstantsQuery(query: string): ModuleConstants | undefined {
  if (!query.startsWith(CONSTANTS_QUERY)) return undefined;
  const pairs = query.slice(CONSTANTS_QUERY.length + 1).match(/[^,]+/g) ?? [];
  return Object.fromEntries(
    pairs.map((pair) => {
      const [name, ...value] = pair.split(":");
      return [name, value.join(":")];
    }),
  );
}

/** Returns the id of the source at `path`, as imported without a query. */
export function getDefaultModuleId(path: string, project: Project): ModuleId {
  return { path, query: project.getKind(path) === "module" ? CONSTANTS_QUERY : "" };
}

export function toScriptId({ path, query }: ModuleId): string {
  return `${path}.js${query}`;
}
