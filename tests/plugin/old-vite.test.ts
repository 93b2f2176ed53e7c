import { expect, test } from "vitest";
import shaderkiln from "../../plugin/vite.ts";

test("Vite 6, which calls config hooks without a context, is rejected with a clear error", () => {
  const hooks = shaderkiln().flatMap(({ configEnvironment }) => configEnvironment ?? []);
  expect(() => hooks.map((hook) => hook("client", {}, {}))).toThrow("needs Vite 7 or later");
});
