/** Float builtins that operate on whole vectors and matrices. */

import type { RoundingFunction } from "./floats.ts";

export type VectorValue = readonly number[];
/** A list of columns. */
export type MatrixValue = readonly VectorValue[];

interface GeometryKernels {
  cross(a: VectorValue, b: VectorValue): VectorValue;
  determinant(matrix: MatrixValue): number;
  distance(a: VectorValue | number, b: VectorValue | number): number;
  dot(a: VectorValue, b: VectorValue): number;
  faceForward(normal: VectorValue, incident: VectorValue, reference: VectorValue): VectorValue;
  length(x: VectorValue | number): number;
  matrixTimesMatrix(a: MatrixValue, b: MatrixValue): MatrixValue;
  matrixTimesVector(matrix: MatrixValue, vector: VectorValue): VectorValue;
  normalize(vector: VectorValue): VectorValue;
  reflect(incident: VectorValue, normal: VectorValue): VectorValue;
  refract(incident: VectorValue, normal: VectorValue, ratio: number): VectorValue;
  transpose(matrix: MatrixValue): MatrixValue;
  vectorTimesMatrix(vector: VectorValue, matrix: MatrixValue): VectorValue;
}

const getComponent = (vector: VectorValue, index: number): number => vector[index] as number;

function transpose(matrix: MatrixValue): MatrixValue {
  return (matrix[0] as VectorValue).map((_, row) =>
    matrix.map((column) => getComponent(column, row)),
  );
}

/** Creates the kernels for one precision. A NaN in any step propagates, even through a branch. */
export function createGeometryKernels(round: RoundingFunction): GeometryKernels {
  const scaleVector = (vector: VectorValue, factor: number): VectorValue =>
    vector.map((x) => round(x * factor));
  const subtractVectors = (a: VectorValue, b: VectorValue): VectorValue =>
    a.map((x, i) => round(x - getComponent(b, i)));
  const dot = (a: VectorValue, b: VectorValue): number =>
    a.reduce((sum, x, i) => round(sum + round(x * getComponent(b, i))), 0);
  const length = (x: VectorValue | number): number =>
    typeof x === "number" ? Math.abs(x) : round(Math.sqrt(dot(x, x)));
  const vectorTimesMatrix = (vector: VectorValue, matrix: MatrixValue): VectorValue =>
    matrix.map((column) => dot(vector, column));
  const matrixTimesVector = (matrix: MatrixValue, vector: VectorValue): VectorValue =>
    vectorTimesMatrix(vector, transpose(matrix));

  function determinant(matrix: MatrixValue): number {
    if (matrix.length === 0) return 1;
    const cofactors = matrix.map((_, columnIndex) => {
      const minor = matrix.toSpliced(columnIndex, 1).map((column) => column.slice(1));
      return (-1) ** columnIndex * determinant(minor);
    });
    return dot(transpose(matrix)[0] as VectorValue, cofactors);
  }

  return {
    cross: (a, b) =>
      a.map((_, axis) => {
        const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
        return round(
          round(getComponent(a, next) * getComponent(b, last)) -
            round(getComponent(a, last) * getComponent(b, next)),
        );
      }),
    determinant,
    distance: (a, b) =>
      length(
        typeof a === "number" ? round(a - (b as number)) : subtractVectors(a, b as VectorValue),
      ),
    dot,
    faceForward: (normal, incident, reference) => {
      const alignment = dot(incident, reference);
      return scaleVector(normal, alignment === 0 ? -1 : -Math.sign(alignment));
    },
    length,
    matrixTimesMatrix: (a, b) => b.map((column) => matrixTimesVector(a, column)),
    matrixTimesVector,
    normalize: (vector) => {
      const magnitude = length(vector);
      return vector.map((x) => round(x / magnitude));
    },
    reflect: (incident, normal) =>
      subtractVectors(incident, scaleVector(normal, round(2 * dot(normal, incident)))),
    refract: (incident, normal, ratio) => {
      const cosine = dot(normal, incident);
      const k = round(1 - round(round(ratio * ratio) * round(1 - round(cosine * cosine))));
      if (k < 0) return incident.map(() => 0);
      const normalScale = round(round(ratio * cosine) + round(Math.sqrt(k)));
      return subtractVectors(scaleVector(incident, ratio), scaleVector(normal, normalScale));
    },
    transpose,
    vectorTimesMatrix,
  };
}
