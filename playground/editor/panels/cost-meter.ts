/** Shows the shader's static cost against the caps of the selected target. */

import { type CostCaps, capsFor, type FamilyCost } from "shaderkiln/compiler";
import { createElement } from "../../shared/create-element.ts";
import { getElement } from "../../shared/element.ts";
import type { ShaderDocument } from "../document/document.ts";

/** If `cost` is undefined, as after a compile error, the previous values stay, dimmed. */
export function showCost(cost: FamilyCost | undefined, { target }: ShaderDocument): void {
  const meters = getElement("#meters", HTMLElement);
  meters.classList.toggle("stale", !cost);
  if (!cost) return;
  const caps = capsFor({ targets: [target] });
  const notes = [
    cost.lightUnits > 0 && `Each additional light adds ${cost.lightUnits} units.`,
    cost.vertexUnits > 0 && `Each vertex costs ${cost.vertexUnits} units.`,
  ].filter(Boolean);
  meters.replaceChildren(
    createGauge("units", cost, caps),
    createGauge("fetches", cost, caps),
    createElement("p", { hidden: notes.length === 0 }, notes.join(" ")),
  );
}

function createGauge(metric: "units" | "fetches", cost: FamilyCost, caps: CostCaps): HTMLElement {
  const [used, softCap, hardCap] = [cost[metric], caps.soft[metric], caps.hard[metric]];
  const bar = createElement("div", {
    role: "meter",
    ariaLabel: `Cost in ${metric}`,
    ariaValueNow: `${used}`,
    ariaValueMax: `${hardCap}`,
  });
  bar.style.setProperty("--used", `${Math.min(used / hardCap, 1) * 100}%`);
  bar.style.setProperty("--soft", `${(softCap / hardCap) * 100}%`);
  return createElement(
    "div",
    { className: `gauge ${used > hardCap ? "error" : used > softCap ? "warning" : ""}` },
    createElement("b", {}, `${used}`),
    ` ${metric}`,
    bar,
    createElement("small", {}, `Soft cap ${softCap}, hard ${hardCap}`),
  );
}
