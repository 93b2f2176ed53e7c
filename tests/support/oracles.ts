/** Reference WGSL validators: Tint (Chrome) and naga (Firefox). */

import { parseWgsl, validate, writeHlsl, writeMsl, writeSpirv } from "naga-wasm";
import { create } from "webgpu";
import { EXTENSIONS } from "../../compiler/wgsl/extensions.ts";

// Dawn crashes if this object is garbage-collected while a device exists.
const dawn = create(["backend=null"]);
const adapter = await dawn.requestAdapter();

/** A device on Dawn's null backend, which validates calls but does not execute them. */
export const nullDevice = await adapter.requestDevice({
  requiredFeatures: adapter.features.has("shader-f16") ? ["shader-f16"] : [],
});

let extendedDevice: Promise<GPUDevice> | undefined;

/** Returns a null device that supports every `enable` directive. */
export function getExtendedDevice(): Promise<GPUDevice> {
  const requiredFeatures = [...EXTENSIONS.values()].flatMap((row) => row.deviceFeature ?? []);
  extendedDevice ??= dawn
    .requestAdapter()
    .then((newAdapter) => newAdapter.requestDevice({ requiredFeatures }));
  return extendedDevice;
}

/** Returns Tint's first error, or undefined if it accepts `code`. */
export async function getTintError(code: string, device = nullDevice): Promise<string | undefined> {
  device.pushErrorScope("validation");
  device.createShaderModule({ code });
  return (await device.popErrorScope())?.message;
}

/** Returns naga's first error from validation or from any of its backends, or undefined. */
export function getNagaError(code: string): string | undefined {
  try {
    const module = parseWgsl(code);
    const info = validate(module);
    // The backends require overrides to be resolved, which `naga-wasm` has no function for.
    if (/\boverride\s/.test(code)) return undefined;
    writeSpirv(module, info);
    writeMsl(module, info, { langVersion: [3, 0] });
    writeHlsl(module, info, { shaderModel: "6_2" });
    return undefined;
  } catch (error) {
    return error.formatted ?? error.message;
  }
}

export { dawn };
