/** Creates the input element for each type that a header can declare. */

import {
  getElementLayout,
  getParamLayout,
  type ParamInfo,
  splitArrayType,
} from "shaderkiln/compiler";
import { toParamValue } from "shaderkiln/runtime";
import { createElement } from "../../shared/create-element.ts";
import { clamp } from "../../shared/math.ts";
import {
  BUILTIN_TEXTURES,
  type EditorParamValue,
  type InputDeclaration,
} from "../document/document.ts";

type OnInput<InputValue> = (value: InputValue) => void;

/** A longer array shows inputs for its first elements only. */
const MAX_ELEMENT_INPUTS = 64;

/** Approximate number of steps in a slider's range. */
const SLIDER_STEP_COUNT = 200;

export function createInput(
  declaration: InputDeclaration,
  value: EditorParamValue | string,
  onInput: OnInput<EditorParamValue | string>,
): HTMLElement {
  if ("texels" in declaration) return createTexturePicker(declaration, `${value}`, onInput);
  const { name, type } = declaration;
  const paramValue = toParamValue(type, value) ?? declaration.default;
  if (typeof paramValue === "boolean") return createCheckbox(name, paramValue, onInput);
  if (typeof paramValue === "number") return createSlider(declaration, name, paramValue, onInput);
  const layout = getParamLayout(type);
  if (layout.kind === "array") return createElementInputs(declaration, paramValue, onInput);
  const components = paramValue as readonly number[];
  if (!layout.isColor) return createComponentSliders(declaration, components, onInput);
  return layout.rows === 3
    ? createColorPicker(declaration, components, onInput)
    : createColorAlphaInputs(declaration, components, onInput);
}

function createElementInputs(
  param: ParamInfo,
  value: readonly unknown[],
  onInput: OnInput<EditorParamValue>,
): HTMLElement {
  const [type] = splitArrayType(param.type);
  let elements = value;
  const inputs = value.slice(0, MAX_ELEMENT_INPUTS).map((element, index) =>
    createInput(
      { ...param, name: `${param.name}[${index}]`, type },
      element as EditorParamValue,
      (newElement) => {
        elements = elements.with(index, newElement);
        onInput(elements as EditorParamValue);
      },
    ),
  );
  return createElement("div", {}, ...inputs);
}

function createColorAlphaInputs(
  param: ParamInfo,
  value: readonly number[],
  onInput: OnInput<EditorParamValue>,
): HTMLElement {
  let rgb = value.slice(0, 3);
  let alpha = value[3] ?? 1;
  const picker = createColorPicker(param, rgb, (color) => {
    rgb = [...(toParamValue("color", color) as readonly number[])];
    onInput([...rgb, alpha]);
  });
  const alphaParam = { ...param, min: param.min ?? 0, max: param.max ?? 1 };
  const slider = createSlider(alphaParam, `${param.name}.a`, alpha, (newAlpha) => {
    alpha = newAlpha;
    onInput([...rgb, alpha]);
  });
  return createElement("div", {}, picker, slider);
}

function createTexturePicker(
  { name: ariaLabel, shape }: Extract<InputDeclaration, { texels: string }>,
  value: string,
  onInput: OnInput<string>,
): HTMLElement {
  const textures = BUILTIN_TEXTURES.filter((name) => shape !== "cube" || name !== "builtin:noise");
  const options = textures.map((texture) => new Option(texture, texture, false, texture === value));
  const select = createElement(
    "select",
    { ariaLabel, onchange: () => onInput(select.value) },
    ...options,
  );
  return select;
}

function createCheckbox(
  ariaLabel: string,
  checked: boolean,
  onInput: OnInput<boolean>,
): HTMLElement {
  const checkbox = createElement("input", { type: "checkbox", ariaLabel, checked });
  checkbox.oninput = () => onInput(checkbox.checked);
  return checkbox;
}

/** A slider with a number field. A missing `min` or `max` is derived from `value`. */
function createSlider(
  { type, min, max }: ParamInfo,
  label: string,
  value: number,
  onInput: OnInput<number>,
): HTMLElement {
  const [sliderMin, sliderMax] = [min ?? Math.min(0, value * 2), max ?? Math.max(1, value * 2)];
  const step = 10 ** Math.round(Math.log10((sliderMax - sliderMin || 1) / SLIDER_STEP_COUNT));
  const range = createElement("input", {
    type: "range",
    ariaLabel: label,
    min: `${sliderMin}`,
    max: `${sliderMax}`,
  });
  const field = createElement("input", {
    type: "number",
    ariaLabel: `${label}, as a number`,
    required: true,
  });
  const isInteger = getElementLayout(getParamLayout(type)).scalar !== "f32";
  range.step = isInteger ? "1" : `${step}`;
  field.step = isInteger ? "1" : "any";
  [field.min, field.max] = [`${min ?? ""}`, `${max ?? ""}`];
  range.value = field.value = `${value}`;
  range.oninput = () => {
    field.value = range.value;
    onInput(range.valueAsNumber);
  };
  field.oninput = () => {
    if (!field.validity.valid) return;
    range.value = field.value;
    onInput(field.valueAsNumber);
  };
  return createElement("div", { className: "slider" }, range, field);
}

/** One slider per component of a vector or a matrix. */
function createComponentSliders(
  param: ParamInfo,
  value: readonly number[],
  onInput: OnInput<EditorParamValue>,
): HTMLElement {
  const { rows, columns } = getElementLayout(getParamLayout(param.type));
  const getLabel = (index: number): string =>
    `${param.name}${columns > 1 ? `[${Math.floor(index / rows)}]` : ""}.${"xyzw"[index % rows]}`;
  let vector = value;
  const sliders = value.map((component, index) =>
    createSlider(param, getLabel(index), component, (newComponent) => {
      vector = vector.with(index, newComponent);
      onInput(vector);
    }),
  );
  return createElement("div", {}, ...sliders);
}

function createColorPicker(
  { name, min = 0, max = Infinity }: ParamInfo,
  linear: readonly number[],
  onInput: OnInput<EditorParamValue | string>,
): HTMLElement {
  const picker = createElement("input", { type: "color", ariaLabel: name, value: toHex(linear) });
  picker.oninput = () => {
    const pickedColor = toParamValue("color", picker.value) as readonly number[];
    const clamped = pickedColor.map((channel) => clamp(channel, min, max));
    onInput(`${clamped}` === `${pickedColor}` ? picker.value : clamped);
  };
  return picker;
}

function toHex(linear: readonly number[]): string {
  const bytes = linear.map((channel) => {
    const clamped = clamp(channel, 0, 1);
    return Math.round(
      255 * (clamped <= 0.0031308 ? clamped * 12.92 : 1.055 * clamped ** (1 / 2.4) - 0.055),
    );
  });
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}
