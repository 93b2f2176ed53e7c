/** Renders one control per `param`, `texture`, `instance` and `global` declaration in the header. */

import type { Family } from "shaderkiln/compiler";
import { createElement, renderInlineCode } from "../../shared/create-element.ts";
import { getElement } from "../../shared/element.ts";
import {
  getCurrentValue,
  type InputDeclaration,
  type ShaderDocument,
} from "../document/document.ts";
import { createInput } from "./inputs.ts";

/** Each control writes its value to `shaderDocument.values`, then calls `onInput`. */
export function showControls(
  family: Family | undefined,
  shaderDocument: ShaderDocument,
  onInput: () => void,
): void {
  const createControl = (declaration: InputDeclaration, ...badges: HTMLElement[]): HTMLElement => {
    const { name, doc } = declaration;
    const input = createInput(
      declaration,
      getCurrentValue(shaderDocument, declaration),
      (value) => {
        shaderDocument.values.set(name, value);
        onInput();
      },
    );
    const description = doc ? [createElement("small", {}, ...renderInlineCode(doc))] : [];
    return createElement(
      "div",
      { className: "control" },
      createElement("span", { title: name }, name, ...badges),
      input,
      ...description,
    );
  };
  const { params = [], textures = [], instances = [], globals = [] } = family ?? {};
  getElement("#controls", HTMLElement).replaceChildren(
    ...[...params, ...textures].map((declaration) => createControl(declaration)),
    ...instances.map((instanceParam) =>
      createControl(instanceParam, createElement("em", {}, "per entity")),
    ),
    ...globals.map((global) => createControl(global, createElement("em", {}, "global"))),
  );
}
