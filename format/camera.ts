/** The main camera's matrices, as the host capability `cameraMatrices` supplies them. */

/** Five `mat4x4f`: view, inverse view, projection, inverse projection and view-projection. */
export const CAMERA_BYTES = 320;

/** Column-major 4x4 matrices. */
export interface CameraValues {
  /** World space to view space, in which the camera looks along -Z. */
  readonly view: ArrayLike<number>;
  /** View space to clip space, with depth from 0 at the near plane to 1 at the far plane. */
  readonly projection: ArrayLike<number>;
}

const AXES = [0, 1, 2, 3];

/** Returns the bytes that follow those of `packFrame` in binding 0. Both matrices must be invertible. */
export function packCamera({ view, projection }: CameraValues): Float32Array<ArrayBuffer> {
  return Float32Array.from([
    ...Array.from(view),
    ...invertMatrix(view),
    ...Array.from(projection),
    ...invertMatrix(projection),
    ...createMatrix((row, column) =>
      sumOverAxes((axis) => getElement(projection, row, axis) * getElement(view, axis, column)),
    ),
  ]);
}

function getElement(matrix: ArrayLike<number>, row: number, column: number): number {
  return matrix[column * 4 + row] as number;
}

function createMatrix(compute: (row: number, column: number) => number): number[] {
  return AXES.flatMap((column) => AXES.map((row) => compute(row, column)));
}

function sumOverAxes(getTerm: (axis: number) => number): number {
  return getTerm(0) + getTerm(1) + getTerm(2) + getTerm(3);
}

/** Divides the transposed cofactors by the determinant. */
function invertMatrix(matrix: ArrayLike<number>): number[] {
  const getCofactor = (row: number, column: number): number => {
    // The minor's rows and columns are taken cyclically, which leaves its determinant unchanged.
    const getMinorElement = (minorRow: number, minorColumn: number): number =>
      getElement(matrix, (row + 1 + minorRow) % 4, (column + 1 + (minorColumn % 3)) % 4);
    let minor = 0;
    for (let index = 0; index < 3; index++) {
      minor +=
        getMinorElement(0, index) *
        (getMinorElement(1, index + 1) * getMinorElement(2, index + 2) -
          getMinorElement(1, index + 2) * getMinorElement(2, index + 1));
    }
    return (row + column) % 2 ? -minor : minor;
  };
  const determinant = sumOverAxes((row) => getElement(matrix, row, 0) * getCofactor(row, 0));
  return createMatrix((row, column) => getCofactor(column, row) / determinant);
}
