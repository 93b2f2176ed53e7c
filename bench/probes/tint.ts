import { create } from "webgpu";
import { reportDuration } from "../support/probe.ts";

// Dawn crashes if this object is garbage-collected while a device exists.
export const dawn: GPU = create(["backend=null"]);
const device = await ((await dawn.requestAdapter()) as GPUAdapter).requestDevice();

await reportDuration(async (modules: string[]) => {
  device.pushErrorScope("validation");
  for (const code of modules) device.createShaderModule({ code });
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
});
device.destroy();
