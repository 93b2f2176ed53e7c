import { join, normalize } from "node:path";
import { isStockName } from "../../compiler/stock/names.ts";
import { toSpecifier } from "../../project/file-system/path-strings.ts";
import type { Project } from "../../project/project.ts";
import type { BundlerHost } from "../host.ts";
import { FAMILY_QUERY, getStockModuleId, type ModuleId } from "../ids.ts";
import { JsExpression, toLiteral } from "./literal.ts";

interface ModuleLocation {
  readonly name: string;
  /** The bundler's path for the file. It may contain symlinks, as with `preserveSymlinks`. */
  readonly path: string;
}

/**
 * Collects the imports of one module while its default export is generated. Package entries use
 * namespace imports: bundlers tree-shake unused members, and member names cannot collide.
 */
export class ModuleWriter {
  /** The imports and declarations that precede the default export. */
  readonly statements: Set<string> = new Set();
  readonly #host: BundlerHost;
  readonly #name: string;
  readonly #path: string;
  readonly #project: Project;
  readonly #prefix: string;
  /** Local bindings, keyed by path and query. */
  readonly #bindings = new Map<string, JsExpression>();

  /** `prefix` is prepended to the namespace imports when emitting into an existing script. */
  constructor(host: BundlerHost, { name, path }: ModuleLocation, project: Project, prefix = "") {
    this.#prefix = prefix;
    this.#host = host;
    this.#name = name;
    this.#path = normalize(path);
    this.#project = project;
  }

  get isHot(): boolean {
    return Boolean(this.#host.hot);
  }

  /** Imports a shared chunk or feature. */
  importChunk(name: string): JsExpression {
    return this.#importMember("chunks", "shaderkiln/internal/chunks", name);
  }

  importRuntimeMember(name: string): JsExpression {
    const entry = this.#host.hot ? "shaderkiln/internal/hot" : "shaderkiln/internal";
    return this.#importMember("runtime", entry, name);
  }

  importProgramMember(name: string): JsExpression {
    return this.#importMember("programs", "shaderkiln/internal/programs", name);
  }

  /** Imports the default export of `name`. The query selects a file that the config omits. */
  importSource(name: string): JsExpression {
    const path = this.#project.toAbsolutePath(name);
    return this.#importDefault({ path, query: this.#project.isSource(path) ? "" : FAMILY_QUERY });
  }

  /** Imports the family of a shader file or stock module, without its default pipeline. */
  importFamily(name: string): JsExpression {
    const file = { path: this.#project.toAbsolutePath(name), query: FAMILY_QUERY };
    return this.#importDefault(isStockName(name) ? getStockModuleId(name) : file);
  }

  /** Imports the URL of the image `name`. */
  importTextureUrl(name: string): JsExpression {
    const path = this.#project.toAbsolutePath(name);
    const specifier = this.#getSpecifier(path);
    const url = this.#getOrDeclareBinding(path, (local) =>
      this.#host.declareTexture({ name: local, path, specifier }),
    );
    const image = this.#host.hot ? this.#project.fileSystem.getImageInfo(path) : {};
    // Dev server URLs are stable across edits and the runtime caches by URL, so append the digest.
    return "digest" in image ? new JsExpression(`${url.code} + "#${image.digest}"`) : url;
  }

  emitCall(name: string, values: readonly unknown[]): string {
    const definedValues = values.filter((value) => value !== undefined);
    return `${this.importRuntimeMember(name).code}(${definedValues.map(toLiteral).join(", ")})`;
  }

  /**
   * Emits a call to the runtime function `name`. With HMR, the first argument is a key that lets a
   * later call update the same object: the file name, plus `keySuffix` if it has many definitions.
   */
  emitDefinition(name: string, values: readonly unknown[], keySuffix = ""): string {
    return this.emitCall(name, this.#host.hot ? [this.#name + keySuffix, ...values] : values);
  }

  /** Declares a constant for a value that the module references more than once. */
  declareConstant(name: string, value: string): JsExpression {
    this.statements.add(`const ${name} = ${value};`);
    return new JsExpression(name);
  }

  addFallbackListener(): void {
    const event = this.#host.getFallbackEventName?.(this.#name);
    if (!event) return;
    const listener = this.importRuntimeMember("setFallbackSurfaces").code;
    this.statements.add(`${this.#host.hot}.on(${toLiteral(event)}, ${listener});`);
  }

  emitCode(value: string, { selfAccept = true }: { selfAccept?: boolean } = {}): string {
    const accept = this.#host.hot && selfAccept ? [`${this.#host.hot}.accept();`] : [];
    return [...this.statements, `export default ${value};`, ...accept, ""].join("\n");
  }

  #importMember(namespace: string, entry: string, name: string): JsExpression {
    this.statements.add(`import * as ${this.#prefix}${namespace} from "${entry}";`);
    return new JsExpression(`${this.#prefix}${namespace}.${name}`);
  }

  #getOrDeclareBinding(key: string, emitDeclaration: (local: string) => string): JsExpression {
    const existing = this.#bindings.get(key);
    if (existing) return existing;
    const local = new JsExpression(`file${this.#bindings.size}`);
    this.#bindings.set(key, local);
    this.statements.add(emitDeclaration(local.code));
    return local;
  }

  #importDefault({ path, query }: ModuleId): JsExpression {
    const specifier = toLiteral(this.#getSpecifier(path) + query);
    return this.#getOrDeclareBinding(path + query, (local) => `import ${local} from ${specifier};`);
  }

  /**
   * Returns the relative specifier of `path`. If this module is in a symlinked directory, the
   * specifier from its real path is valid unless it leaves that directory.
   */
  #getSpecifier(path: string): string {
    const project = this.#project;
    const realPath = project.toAbsolutePath(this.#name);
    const realSpecifier = toSpecifier(path, realPath);
    const resolvesToPath =
      realPath === this.#path ||
      project.toRelativeName(join(this.#path, "..", realSpecifier)) ===
        project.toRelativeName(path);
    return resolvesToPath ? realSpecifier : toSpecifier(path, this.#path);
  }
}
