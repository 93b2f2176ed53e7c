import { checkWgsl } from "shaderkiln/compiler";
import { reportDuration } from "../support/probe.ts";

await reportDuration((modules: string[]) => {
  for (const [index, module] of modules.entries()) {
    const [diagnostic] = checkWgsl(module);
    if (diagnostic) throw new Error(`checkWgsl() rejected module ${index}: ${diagnostic.message}`);
  }
});
