import { expect } from "vitest";
import type { createPageOpener } from "../../support/pages.ts";
import { waitUntil } from "./dev-server.ts";

interface Server {
  readonly url: string;
  output(): string;
}

/** Opens the game of the `live` fixture, and returns assertions that wait for its state. */
export async function watchPage(
  openPage: ReturnType<typeof createPageOpener>,
  { url, output }: Server,
) {
  const { page, errors, getLoadCount } = await openPage(url);
  const waitForPageState = async (check: () => Promise<void>) => {
    await waitUntil(check).catch((error) => {
      throw new Error(`${error.message}\n${errors.join("\n")}\n${output()}`);
    });
  };
  const getOverlayText = () =>
    page.evaluate(
      () =>
        document.querySelector("vite-error-overlay")?.shadowRoot.querySelector(".window")
          .textContent,
    );
  return {
    page,
    errors,
    getLoadCount,
    output,
    expectPixel: (color: number[]) =>
      waitForPageState(async () =>
        expect(await page.evaluate(() => globalThis.game.pixel())).toEqual(color),
      ),
    /** `channel` is the index of the pixel's largest RGB component. */
    expectDominantChannel: (channel: number) =>
      waitForPageState(async () => {
        const pixel = await page.evaluate(() => globalThis.game.pixel());
        expect(pixel.indexOf(Math.max(...pixel.slice(0, 3)))).toBe(channel);
      }),
    expectOverlayText: (text: string) =>
      waitForPageState(async () => expect(await getOverlayText()).toContain(text)),
    expectNoOverlay: () =>
      waitForPageState(async () => expect(await getOverlayText()).toBeUndefined()),
  };
}
