import type { Matrix } from "./matrix.ts";

/** A node's transform relative to its parent: scale, then quaternion rotation, then translation. */
export class LocalTransform {
  x = 0;
  y = 0;
  z = 0;
  rotationX = 0;
  rotationY = 0;
  rotationZ = 0;
  rotationW = 1;
  scaleX = 1;
  scaleY = 1;
  scaleZ = 1;

  /** Writes the first three rows of `out` and leaves the last row unchanged. */
  writeMatrix(out: Matrix): void {
    const { rotationX: x, rotationY: y, rotationZ: z, rotationW: w, scaleX, scaleY, scaleZ } = this;
    const factor = 2 / (x * x + y * y + z * z + w * w);
    out[0] = (1 - (y * y + z * z) * factor) * scaleX;
    out[1] = (x * y + z * w) * factor * scaleX;
    out[2] = (x * z - y * w) * factor * scaleX;
    out[4] = (x * y - z * w) * factor * scaleY;
    out[5] = (1 - (x * x + z * z) * factor) * scaleY;
    out[6] = (y * z + x * w) * factor * scaleY;
    out[8] = (x * z + y * w) * factor * scaleZ;
    out[9] = (y * z - x * w) * factor * scaleZ;
    out[10] = (1 - (x * x + y * y) * factor) * scaleZ;
    out[12] = this.x;
    out[13] = this.y;
    out[14] = this.z;
  }
}
