import { compileModule } from "../../compiler/index.ts";
import { emitCodecs } from "../../plugin/emit/codecs.ts";
import { annotateCode } from "../../plugin/emit/wgsl-module.ts";

/** Returns what an import of `source` exports. With `isDevelopment`, `code` has positions. */
export function loadModule(source: string, file = "test.module.wgsl", isDevelopment = false) {
  const { module, diagnostics } = compileModule(source, { file, positions: isDevelopment });
  if (!module) throw new Error(`${diagnostics.map(({ message }) => message)}\n${source}`);
  const { positions, code, ...fields } = module;
  return {
    module: { ...fields, code: positions ? annotateCode(code, positions) : code },
    codecs: new Function(`return ${emitCodecs(module)}`)(),
  };
}

/** `groups` holds the bind group handle of each group. */
export function submitDispatch(device: GPUDevice, pipeline, groups, workgroupCount = 1): void {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline.get());
  for (const [index, group] of groups.entries()) pass.setBindGroup(index, group.get());
  pass.dispatchWorkgroups(workgroupCount);
  pass.end();
  device.queue.submit([encoder.finish()]);
}
