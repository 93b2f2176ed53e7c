import type { Runtime } from "../../runtime/index.ts";
import { COMPUTE, createSequentialBindGroup } from "../view/bindings.ts";

const WORKGROUP_SIZE = 64;

/** A compute pass that reads one storage buffer and writes to the model table. */
export interface ModelKernel {
  isReady(): boolean;
  /** Dispatches at least `count` invocations. Requires `isReady()` to be true. */
  dispatch(encoder: GPUCommandEncoder, list: GPUBuffer, models: GPUBuffer, count: number): void;
}

export function createModelKernel(runtime: Runtime, name: string, code: string): ModelKernel {
  const layout = runtime.layout([
    { binding: 0, visibility: COMPUTE, buffer: { type: "read-only-storage" } },
    { binding: 1, visibility: COMPUTE, buffer: { type: "storage" } },
  ]);
  const pipeline = runtime.pipeline({ name, code, layouts: [layout], state: { compute: {} } });
  let bound: { list: GPUBuffer; models: GPUBuffer; group: GPUBindGroup } | undefined;
  return {
    isReady: () => !!pipeline.get(),
    dispatch(encoder, list, models, count) {
      if (bound?.list !== list || bound.models !== models) {
        const resources = [{ buffer: list }, { buffer: models }];
        const group = createSequentialBindGroup(runtime.device, layout, resources);
        bound = { list, models, group };
      }
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline.get()!);
      pass.setBindGroup(0, bound.group);
      pass.dispatchWorkgroups(Math.ceil(count / WORKGROUP_SIZE));
      pass.end();
    },
  };
}
