/** Reads and drives a page through its user interface only. */

import type { Page } from "playwright-core";
import sharp from "sharp";

export const waitForState = (page: Page, state: string) =>
  page.waitForSelector(`body[data-state=${state}]`, { state: "attached" });

export const readCounters = (page: Page) =>
  page.$$eval("#counters dt", (terms) =>
    Object.fromEntries(terms.map((term) => [term.textContent, +term.nextSibling.textContent])),
  );

/** Takes a screenshot. Returns a function from normalized canvas coordinates to the RGB color. */
export async function captureCanvas(page: Page) {
  const clip = await page.locator("canvas").boundingBox();
  const screenshot = await page.screenshot({ clip, style: ".panel { visibility: hidden }" });
  const { data, info } = await sharp(screenshot).raw().toBuffer({ resolveWithObject: true });
  return (x: number, y: number) => {
    const pixel = Math.floor(y * info.height) * info.width + Math.floor(x * info.width);
    return [...data.subarray(pixel * info.channels, pixel * info.channels + 3)];
  };
}

/** Reads the quest panel atomically. `bearing` is in radians, clockwise from screen up. */
export const readQuest = (page: Page) =>
  page.evaluate(() => ({
    state: document.body.dataset.state,
    levelTitle: document.querySelector("#level-title").textContent,
    goal: document.querySelector("#goal").textContent,
    bearing: Number.parseFloat(document.querySelector("#compass").style.rotate),
  }));

/** Drags the joystick along the compass bearing until the level ends. Returns the goals shown. */
export async function followCompass(page: Page) {
  const { width, height } = page.viewportSize();
  const goals = new Set<string>();
  await page.mouse.move(width / 2, height / 2);
  await page.mouse.down();
  let quest = await readQuest(page);
  for (
    const { levelTitle } = quest;
    quest.state === "playing" && quest.levelTitle === levelTitle;
  ) {
    goals.add(quest.goal);
    const [right, up] = [Math.sin(quest.bearing), Math.cos(quest.bearing)];
    await page.mouse.move(width / 2 + right * 50, height / 2 - up * 50);
    quest = await readQuest(page);
  }
  await page.mouse.up();
  return [...goals];
}
