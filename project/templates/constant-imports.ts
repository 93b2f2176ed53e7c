/** Finds a script's imports that set constants, as in `"./blur.module.wgsl" with { RADIUS: "4" }`. */

import { extname } from "node:path";
import {
  DiagnosticCollector,
  type DiagnosticMessage,
} from "../../compiler/diagnostics/collector.ts";
import { type Diagnostic, toDiagnostics } from "../../compiler/diagnostics/diagnostic.ts";
import { createSource } from "../../compiler/diagnostics/source.ts";
import { findConstantError } from "../../compiler/modules/constants.ts";
import { isWgsl } from "../../compiler/source-kinds.ts";
import { toSpecifier } from "../file-system/path-strings.ts";
import type { Project } from "../project.ts";
import { extractScripts } from "./components.ts";
import { COMPONENT_PATH, MAY_SET_CONSTANTS } from "./filter.ts";
import { type BabelNode, getChildNodes, parseScript, toNodeList } from "./find.ts";

export interface ConstantImport {
  /** The range of the specifier and the attributes. */
  readonly start: number;
  readonly end: number;
  /** Ends with `.wgsl`. */
  readonly specifier: string;
  /** The file's absolute path. Undefined if only the bundler can resolve it, as for an alias. */
  readonly path: string | undefined;
  /** The valid constants. */
  readonly constants: Readonly<Record<string, string>>;
}

interface ConstantImports {
  readonly imports: readonly ConstantImport[];
  readonly diagnostics: readonly Diagnostic[];
}

const COMPUTED_CONSTANT: DiagnosticMessage = {
  message: "a constant is set at build time, so its name and value must be written out",
  hint: 'write a string, as in `RADIUS: "4"`, or use an `override` for a value known at run time',
};

const COMPUTED_SPECIFIER: DiagnosticMessage = {
  message: "an import with constants is checked at build time, so its path must be written out",
  hint: "write one `import()` for each file",
};

const NOT_A_MODULE: DiagnosticMessage = {
  message: "only a plain WGSL module takes constants at its import",
  hint: "remove the attributes, and declare the value as a param or a `const` in the file",
};

/** A warning, because the attributes can also be meant for another tool. */
const UNRESOLVED_ALIAS: DiagnosticMessage = {
  code: "build.config-ignored",
  message: "these attributes set no constants, because the path does not name a `.wgsl` file",
  hint: "if this is an alias of a WGSL module, import the module by a path that ends with `.wgsl`",
};

/** `isMarkup` is whether `code` is a component's text, rather than its compiled script. */
export function findConstantImports(
  code: string,
  file: string,
  project: Project,
  isMarkup: boolean = COMPONENT_PATH.test(file),
): ConstantImports {
  const program =
    MAY_SET_CONSTANTS.test(code) && parseScript(isMarkup ? extractScripts(code) : code, file);
  const collector = new DiagnosticCollector();
  const source = createSource(file, code);
  const bomLength = code.length - source.text.length;
  const reportAt = ({ start, end }: BabelNode, message: DiagnosticMessage): void =>
    collector.report({ source, start: start - bomLength, end: end - bomLength }, message);
  const resolver = project.createFileResolver();
  const imports: ConstantImport[] = [];
  const pending = program ? [program] : [];
  for (const node of pending) {
    for (const child of getChildNodes(node)) pending.push(child);
    const attributes = node.source ? listAttributes(node) : [];
    // `type` asks the bundler for the file's text or bytes.
    if (attributes.length === 0 || attributes.some((entry) => getKey(entry) === "type")) continue;
    const sourceNode = node.source as BabelNode;
    const specifier = getText(sourceNode);
    if (specifier === undefined) {
      if (code.endsWith(".wgsl", sourceNode.end - 1)) reportAt(sourceNode, COMPUTED_SPECIFIER);
      continue;
    }
    const name = resolver.resolve(specifier, file, "import");
    const path = typeof name === "string" ? project.toAbsolutePath(name) : undefined;
    // A package's `exports` or `imports` can hide the suffix.
    const fileSpecifier =
      path && !isWgsl(specifier) ? toSpecifier(path, project.toAbsolutePath(file)) : specifier;
    if (!isWgsl(fileSpecifier)) {
      const mayBeAlias = !path && extname(specifier) === "";
      if (mayBeAlias && !attributes.some(findAttributeError))
        reportAt(sourceNode, UNRESOLVED_ALIAS);
      continue;
    }
    if (path && (project.getKind(path) ?? "module") !== "module") {
      reportAt(sourceNode, NOT_A_MODULE);
      continue;
    }
    const entries = attributes.flatMap((attribute) => {
      const error = findAttributeError(attribute);
      if (error) reportAt(attribute, error);
      return error ? [] : [[getKey(attribute), getText(attribute.value)]];
    });
    imports.push({
      start: sourceNode.start,
      end: (node.options as BabelNode | undefined)?.end ?? code.lastIndexOf("}", node.end - 1) + 1,
      specifier: fileSpecifier,
      path,
      constants: Object.fromEntries(entries),
    });
  }
  return { imports, diagnostics: toDiagnostics(collector.all) };
}

function findAttributeError(attribute: BabelNode): DiagnosticMessage | undefined {
  const [name, text] = [getKey(attribute), getText(attribute.value)];
  return name === undefined || text === undefined
    ? COMPUTED_CONSTANT
    : findConstantError(name, text);
}

/**
 * Returns the attributes of an `import` or `export` statement, or of an `import()`. An expression
 * that is not an object literal is returned as one attribute without a name.
 */
function listAttributes({ attributes, options }: BabelNode): BabelNode[] {
  if (!options) return toNodeList(attributes);
  return listProperties(options as BabelNode).flatMap((property) => {
    const key = getKey(property);
    if (key === undefined) return [property];
    return key === "with" ? listProperties(property.value as BabelNode) : [];
  });
}

function listProperties(node: BabelNode): BabelNode[] {
  return node.type === "ObjectExpression" ? toNodeList(node.properties) : [node];
}

function getKey({ key, computed }: BabelNode): string | undefined {
  return getText(key) ?? (computed ? undefined : (key as BabelNode | undefined)?.name);
}

/** Returns the value of a string literal, or of a template without substitutions. */
function getText(value: unknown): string | undefined {
  const [node] = toNodeList(value);
  if (node?.type === "StringLiteral") return node.value as string;
  const quasis = toNodeList(node?.quasis);
  return quasis.length === 1 ? (quasis[0]?.value as { cooked?: string })?.cooked : undefined;
}
