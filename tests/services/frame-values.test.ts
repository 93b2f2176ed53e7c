import { expect, test } from "vitest";
import { createPostShader, createSurfaceShader } from "../support/shaders.ts";
import { queryAtCursor } from "./cursor.ts";

const LIBRARY = "fn get_value() -> f32 { return ‸; }";

test("the values are completed where a file can read them", () => {
  const getValues = (marked: string, file?: string) =>
    queryAtCursor(marked, file)
      .getLabels()
      .filter((label) => /^(?:camera|model|sun)$/.test(label));
  expect(getValues(createSurfaceShader("let a = ‸"))).toEqual(["camera", "model", "sun"]);
  expect(getValues(LIBRARY, "library.wgsl")).toEqual(["camera", "model", "sun"]);
  expect(getValues(createPostShader("‸"))).toEqual(["camera", "sun"]);
});

test("members are completed and described, even if a param has the same name", () => {
  const query = (code: string) =>
    queryAtCursor(createSurfaceShader(code, "//! param color: f32 = 1 // A param."));
  expect(query("let a = sun.‸").getLabels()).toEqual(["direction", "color"]);
  expect(JSON.stringify(query("let a = sun.col‸or;").getHover())).toContain(
    "Radiance divided by pi",
  );
  expect(JSON.stringify(query("let a = cam‸era.near;").getHover())).toMatch(
    /inverseView: mat4x4f.*The main camera/,
  );
});
