import { createElement } from "../../shared/create-element.ts";
import { getElement, setText } from "../../shared/element.ts";

/** Adds a labeled row per entry of `counters`. Returns a function that refreshes the values. */
export function createCounters(counters: Record<string, () => number>): () => void {
  const list = getElement("#counters", HTMLDListElement);
  const rows = Object.entries(counters).map(([name, readValue]) => {
    const term = createElement("dt", {}, name);
    const value = createElement("dd");
    list.append(term, value);
    return { value, readValue };
  });
  return () => {
    for (const { value, readValue } of rows) setText(value, `${Math.round(readValue())}`);
  };
}
