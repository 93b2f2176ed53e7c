/** Creates GPU buffers and textures from test data. Browser-safe. */

export function uploadBuffer(device: GPUDevice, usage: number, data: ArrayBufferView): GPUBuffer {
  const size = data.byteLength;
  const buffer = device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

/** Creates an `rgba8unorm` texture from `bytes`. There is no sRGB decoding: 51 reads as 0.2. */
export function uploadTexture(device: GPUDevice, width: number, bytes: number[]): GPUTexture {
  const size = [width, bytes.length / 4 / width];
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size, format: "rgba8unorm", usage });
  device.queue.writeTexture({ texture }, new Uint8Array(bytes), { bytesPerRow: width * 4 }, size);
  return texture;
}
