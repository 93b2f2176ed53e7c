/** A separate file, because it requires that no program source has been defined. */

import { expect, test } from "vitest";
import { SCENE_PROGRAM } from "../../renderer/index.ts";
import { createQuad } from "../renderer/test-materials.ts";
import { createTestView } from "../renderer/test-view.ts";

test("a custom program whose WGSL is a string is reported with the fix", async () => {
  const customProgram = {
    [SCENE_PROGRAM]: true,
    compile: () => ({ fragment: "@fragment fn shade() {}" }),
  };
  const { reports } = await createTestView([createQuad(customProgram)]);
  expect(reports).toMatchObject([{ message: expect.stringContaining("tag it with `wgsl`") }]);
});
