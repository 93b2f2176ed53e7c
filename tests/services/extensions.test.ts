import { expect, test } from "vitest";
import { queryAtCursor } from "./cursor.ts";

const HEADER = `//! bounds: 0
//! param sheen: bool = true
//! varying crest: f32 flat // The wave's height.
`;
const queryInSurface = (code: string) =>
  queryAtCursor(
    `${HEADER}fn surface(in: SurfaceInput) -> SurfaceOutput {\n var s = surface_default();\n ${code}\n return s;\n}`,
  );
const queryInVertex = (code: string) =>
  queryAtCursor(
    `${HEADER}fn vertex(in: VertexInput) -> VertexOutput {\n var v = vertex_default(in);\n ${code}\n return v;\n}`,
  );

test("completion lists the optional members and varyings of each struct", () => {
  expect(queryInSurface("s.‸").getLabels()).toEqual(expect.arrayContaining(["ao", "depthOffset"]));
  expect(queryInSurface("let a = in.‸").getLabels()).toContain("crest");
  expect(queryInVertex("v.‸").getLabels()).toEqual(
    "offset normal uv color clipOffset crest".split(" "),
  );
  expect(queryInVertex("let a = in.‸").getLabels()).toContain("vertexIndex");
  expect(queryInVertex("let a = in.tangent.‸").getLabels()).toContain("xyz");
  expect(queryAtCursor("fn f(s: SurfaceOutput) { s.‸ }", "library.wgsl").getLabels()).toContain(
    "sheen",
  );
});

test("hover and definition describe them", () => {
  expect(queryInSurface("s.sh‸een = 1;").getHover().doc).toContain("the material's `sheen`");
  expect(queryInSurface("s.ao = in.cr‸est;").getHover().doc).toBe("The wave's height.");
  expect(queryInVertex("v.cr‸est = 1;").getDefinition()).toContain("varying ⟦crest⟧: f32");
});

test.each([
  ["//! varying a: ‸", ["f32", "vec2f", "vec3f", "vec4f"]],
  ["//! varying a: vec2f ‸", ["flat", "linear"]],
  ["//! billboard: ‸", ["on", "y", "off"]],
])("completes %s", (text, labels) => expect(queryAtCursor(text).getLabels()).toEqual(labels));
