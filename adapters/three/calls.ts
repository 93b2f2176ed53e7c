/**
 * Calls to WGSL functions as three.js nodes. three.js generates one shader module per stage, and
 * each includes only the chunks and textures reachable from that stage's calls.
 */

import { expression, Fn, wgsl } from "three/tsl";
import { Node, type NodeBuilder } from "three/webgpu";
import { DIRECTIVES } from "../../format/assemble.ts";
import { type Chunk, type Feature, linkChunks } from "../../format/chunk.ts";
import { getOrInsertComputed } from "../../format/get-or-insert.ts";
import { formatMessage } from "../../format/messages.ts";
import { addSamplerParameters } from "../../format/samplers.ts";
import { reportToAllRuntimes } from "../../runtime/registry.ts";
import type { ThreeNodeBuilder } from "./internals.ts";

/** `name` is a WGSL function or struct, and `type` is the TSL type of the result. */
export type WgslCallFactory = <Type extends string>(
  type: Type,
  name: string,
  ...inputs: Node[]
) => Node<Type>;

/** Replaces the chunk `name`. `provide` is called once in each stage that references it. */
export interface ChunkProvider {
  readonly name: string;
  readonly provide: (builder: ThreeNodeBuilder) => unknown;
}

const generateCode = (node: Node, builder: ThreeNodeBuilder): unknown =>
  node.build(builder, node.getNodeType(builder));

const toChunk = (name: string, code = ""): Chunk => ({ name, code, uses: [] });

/** Replaces the chunk `name` with a TSL function. */
export function createFunctionProvider<const Types extends readonly string[]>(
  name: string,
  type: string,
  inputTypes: Types,
  body: (inputs: { [Index in keyof Types]: Node<Types[Index]> }, builder: ThreeNodeBuilder) => Node,
): ChunkProvider {
  const layout = {
    name,
    type,
    inputs: inputTypes.map((type, index) => ({ name: `input${index}`, type })),
  };
  // three.js declares a function when it first builds a call to it, so build one and discard it.
  const declareFunction = Fn as (body: unknown, layout: object) => (...inputs: Node[]) => Node;
  return {
    name,
    provide(builder) {
      const placeholderInputs = inputTypes.map((type) => expression("0", type));
      return generateCode(declareFunction(body, layout)(...placeholderInputs), builder);
    },
  };
}

/** Whether three.js has fallen back to WebGL2, which cannot run WGSL. Reports that once. */
export function isWebGlFallback({ renderer }: ThreeNodeBuilder): boolean {
  const { device } = renderer.backend;
  if (!device)
    reportToAllRuntimes(
      "render.shader.fallback",
      "three.js",
      formatMessage`the WebGL2 backend cannot run WGSL, so fallback surfaces are drawn`,
    );
  return !device;
}

/** Returns a node that calls `build` per three.js program, or is `webGlFallback` on WebGL2. */
export function createWebGpuNode<Result extends Node>(
  build: (builder: ThreeNodeBuilder) => Node,
  webGlFallback: Result,
): Result {
  const selectNode = (builder: ThreeNodeBuilder): Node =>
    isWebGlFallback(builder) ? webGlFallback : build(builder);
  return Fn(selectNode as (builder: NodeBuilder) => Node)() as Node as Result;
}

/**
 * `words` holds the params, the texture slot words and the addresses of the globals, 16 bytes per
 * node. The addresses are indices in `globalBuffer`.
 */
export function createCallFactory(
  features: readonly Feature[],
  words: readonly Node[],
  providers: readonly ChunkProvider[],
  globalBuffer?: Node,
): WgslCallFactory {
  const library = wgsl("");
  const rootsByStage = new WeakMap<object, string[]>();

  function includeChunks(builder: ThreeNodeBuilder, root: string): void {
    const roots = getOrInsertComputed(
      rootsByStage,
      builder.getDataFromNode(library),
      (): string[] => [],
    );
    roots.push(root);
    const wordExpressions = words.map((node) => generateCode(node, builder));
    const globalArray = globalBuffer?.build(builder);
    const code = linkChunks(roots, [
      ...features,
      providers.map(({ name }) => toChunk(name)),
      [
        toChunk("pl_sampler"),
        toChunk("pl_words", `fn pl_words(i:u32)->vec4u{return array(${wordExpressions})[i];}`),
        toChunk(
          "pl_global_words",
          `fn pl_global_words(a:u32,i:u32)->vec4u{return ${globalArray}[a+i];}`,
        ),
      ],
    ]);
    for (const { name, provide } of providers) {
      if (code.includes(name) && !roots.includes(name)) {
        roots.push(name);
        provide(builder);
      }
    }
    // three.js declares one sampler per texture, with the name that the accessors pass.
    library.code = addSamplerParameters(code);
    library.build(builder, "void");
    // three.js omits this directive on Firefox. Elsewhere, the duplicate is valid WGSL.
    const { getDirectives } = Object.getPrototypeOf(builder) as ThreeNodeBuilder;
    builder.getDirectives = (stage) => DIRECTIVES + getDirectives.call(builder, stage);
  }

  return (type, name, ...inputs) =>
    Object.assign(new Node(type), {
      inputs,
      generate(builder: ThreeNodeBuilder): string {
        includeChunks(builder, name);
        const code = `${name}(${inputs.map((node) => generateCode(node, builder))})`;
        if (type === "void") builder.addLineFlowCode(code);
        return code;
      },
    });
}
