import { transformWgsl } from "@vgpu/wgsl/loader-vite";
import { reportDuration } from "../support/probe.ts";

await reportDuration(async (modules: string[]) => {
  for (const [index, source] of modules.entries()) await transformWgsl(source, `${index}.wgsl`);
});
