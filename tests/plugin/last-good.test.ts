import { expect, test, vi } from "vitest";
import { PluginSession } from "../../plugin/session.ts";
import { HOT_VITE_HOST } from "../../plugin/vite/hot.ts";
import { createTestDirectory } from "../support/directory.ts";
import { TINTED_SHADER } from "../support/shaders.ts";

const SHADER = "a.shader.wgsl";
const MATERIAL_COUNT = 40;

test.each([
  ["that keeps its materials valid", `//! param extra: f32 = 1\n${TINTED_SHADER}`, MATERIAL_COUNT],
  ["that invalidates all its materials", TINTED_SHADER.replaceAll("tint", "hue"), 0],
])(
  "a header change %s takes work linear in the material count",
  async (_, edited, expectedValidCount) => {
    const names = Array.from({ length: MATERIAL_COUNT }, (_, index) => `${index}.material.json`);
    const material = { shader: `./${SHADER}`, params: { tint: "#ff0000" } };
    const directory = createTestDirectory({
      "package.json": {},
      [SHADER]: TINTED_SHADER,
      ...Object.fromEntries(names.map((name) => [name, material])),
    });
    const ids = names.map((name) => `${directory.path(name)}.js`);
    const session = Object.assign(new PluginSession({ cache: false }), { root: directory.root });
    for (const id of ids)
      expect((await session.loadModule(id, HOT_VITE_HOST)).isRunnable).toBe(true);

    directory.write({ [SHADER]: edited });
    await session.invalidate(directory.path(SHADER));
    const checkSpy = vi.spyOn(await session.project, "check");
    const results = await Promise.all(
      ids.map((id) => session.emitWithoutFallback(id, HOT_VITE_HOST)),
    );
    expect(results.filter(({ code }) => code)).toHaveLength(expectedValidCount);
    expect(checkSpy.mock.calls.length).toBeLessThanOrEqual(2 * MATERIAL_COUNT);
    expect(results.flatMap(({ diagnostics }) => diagnostics).length).toBeLessThanOrEqual(
      2 * MATERIAL_COUNT,
    );
  },
);
