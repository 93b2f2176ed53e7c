/** The inputs that do not depend on the shader: file name, shape, target and `doubleSided`. */

import { createElement } from "../../shared/create-element.ts";
import { getElement } from "../../shared/element.ts";
import { type ShaderDocument, toFileName } from "../document/document.ts";
import { SHAPES, type Shape } from "../preview/shapes.ts";

const name = getElement("#name", HTMLInputElement);
const target = getElement("#target", HTMLSelectElement);
const doubleSided = getElement("#double-sided", HTMLInputElement);
const shapes = Object.keys(SHAPES).map((value) =>
  createElement("input", { type: "radio", name: "shape", value }),
);

export function bindSettings(onChange: (change: Partial<ShaderDocument>) => void): void {
  const labels = shapes.map((radio) => createElement("label", {}, radio, radio.value));
  getElement("#shapes", HTMLElement).append(...labels);
  name.onchange = () => onChange({ name: toFileName(name.value) });
  target.onchange = () => onChange({ target: target.value as ShaderDocument["target"] });
  doubleSided.onchange = () => onChange({ doubleSided: doubleSided.checked });
  for (const radio of shapes) {
    radio.onchange = () => onChange({ shape: radio.value as Shape });
  }
}

export function showSettings(shaderDocument: ShaderDocument): void {
  name.value = shaderDocument.name;
  target.value = shaderDocument.target;
  doubleSided.checked = shaderDocument.doubleSided;
  for (const radio of shapes) radio.checked = radio.value === shaderDocument.shape;
}
