/** The public constructors of programs. */

import { formatMessage } from "../../format/messages.ts";
import { BindingValueStore } from "../../runtime/bindings/binding-values.ts";
import type { ProgramSource, UntypedBindings } from "../../runtime/bindings/types.ts";
import { registry } from "../../runtime/registry.ts";
import { SCENE_PROGRAM } from "../tree/protocol.ts";
import { checkDescription } from "./description.ts";
import { PROGRAM_BINDING_STORES } from "./extension.ts";
import type {
  AttributeFormats,
  DrawState,
  Program,
  ProgramDescription,
  SceneMaterial,
  SceneProgramContext,
} from "./types.ts";

/** Creates a program that is the same for every geometry. `draw` overrides the description's. */
export function program<Bindings>(
  source: ProgramSource<Bindings> | ProgramDescription<Bindings>,
  draw?: DrawState,
): Program<Bindings>;
/** Creates a program that depends on the geometry. `describe` runs once per vertex layout. */
export function program<Attributes = AttributeFormats, Bindings = UntypedBindings>(
  describe: (attributes: Attributes, context: SceneProgramContext) => ProgramDescription<Bindings>,
): Program<Bindings>;
export function program(
  input: ProgramSource | ProgramDescription | SceneMaterial["compile"],
  draw?: DrawState,
): Program {
  if (typeof input === "function") return createProgram(input, new BindingValueStore());
  const isSource = Object(input) !== input || "record" in input;
  const description = (isSource ? { shader: input } : input) as ProgramDescription;
  return shaderMaterial({ ...description, draw: { ...description.draw, ...draw } });
}

/** Creates a program from a complete description. */
export function shaderMaterial<Bindings>(
  description: ProgramDescription<Bindings>,
): Program<Bindings> {
  const untyped = description as ProgramDescription<object>;
  return createProgram(() => untyped, new BindingValueStore(checkDescription(untyped)));
}

function createProgram<Bindings>(
  compile: SceneMaterial["compile"],
  bindingStore: BindingValueStore,
): Program<Bindings> {
  const instance: Program<Bindings> = {
    [SCENE_PROGRAM]: true,
    compile,
    set(values) {
      bindingStore.set(values);
      return instance;
    },
  };
  PROGRAM_BINDING_STORES.set(instance, bindingStore);
  registry.hasPrograms = true;
  return instance;
}

/** Tags WGSL for the plugin, which compiles it in place. The template cannot contain `${}`. */
export function wgsl(_text: TemplateStringsArray): ProgramSource {
  throw new Error(
    formatMessage`This \`wgsl\` template was not compiled. Add the shaderkiln plugin to the bundler, and use the ` +
      formatMessage`tag in a script that imports it straight from "shaderkiln/scene" (with esbuild, a .js or .ts file).`,
  );
}
