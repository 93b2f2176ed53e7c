/** None is required. Programs can use `f16`, and slots can bind textures of these formats. */
const OPTIONAL_FEATURES: readonly GPUFeatureName[] = [
  "shader-f16",
  "float32-filterable",
  "texture-compression-bc",
  "texture-compression-etc2",
  "texture-compression-astc",
];

export interface DeviceOptions extends GPURequestAdapterOptions {
  /** Plain WGSL modules whose `features` are requested too, if the adapter has them. */
  readonly modules?: readonly { readonly features: readonly GPUFeatureName[] }[];
}

/** Requests a device with each optional feature that the adapter has and a runtime can use. */
export async function requestDevice(options?: DeviceOptions): Promise<GPUDevice> {
  const adapter = await globalThis.navigator?.gpu?.requestAdapter(options);
  if (!adapter) {
    throw new Error(
      "WebGPU is not available. Use a current browser with hardware acceleration, " +
        "over HTTPS or on localhost.",
    );
  }
  const moduleFeatures = options?.modules?.flatMap(({ features }) => features) ?? [];
  const requiredFeatures = [...OPTIONAL_FEATURES, ...moduleFeatures].filter((name) =>
    adapter.features.has(name),
  );
  return adapter.requestDevice({ requiredFeatures });
}
