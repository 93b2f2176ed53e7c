/** Creates a torus in the `staticMesh` layout: position, normal, tangent, UV, packed color. */
export function createRing(rings = 64, sides = 32): Float32Array<ArrayBuffer> {
  const getVertex = (u: number, v: number): number[] => {
    const [x, y] = [Math.cos(2 * Math.PI * u), Math.sin(2 * Math.PI * u)];
    const [radial, z] = [Math.cos(2 * Math.PI * v), -Math.sin(2 * Math.PI * v)];
    const radius = 0.6 + 0.3 * radial;
    return [x * radius, y * radius, z * 0.3, x * radial, y * radial, z, 0, 0, 0, 0, u, v, 0];
  };
  const quads = Array.from({ length: rings * sides }, (_, quad) =>
    [0, 2, 1, 1, 2, 3].map((corner) =>
      getVertex(
        ((quad % rings) + (corner & 1)) / rings,
        (Math.floor(quad / rings) + (corner >> 1)) / sides,
      ),
    ),
  );
  const floats = new Float32Array(quads.flat(2));
  const words = new Uint32Array(floats.buffer);
  for (let color = 12; color < words.length; color += 13) words[color] = 0xffffffff;
  return floats;
}
