/**
 * The shader editor. A `ShaderDocument` holds all user-editable state. Each edit updates it and
 * recompiles it in the browser. The panels show the last version that compiled without errors.
 */

import type { Family } from "shaderkiln/compiler";
import { createElement } from "../shared/create-element.ts";
import { getElement } from "../shared/element.ts";
import { CodePane } from "./code/code-pane.ts";
import { GeneratedPane } from "./code/generated-pane.ts";
import { compileDocument } from "./document/compile.ts";
import {
  clearStaleOverrides,
  getShaderFileName,
  type ShaderDocument,
  serializeMaterial,
} from "./document/document.ts";
import { createExample } from "./document/examples.ts";
import { cancelSave, pushHistoryEntry, saveToUrl, scheduleSave } from "./document/history.ts";
import { decodeFragment } from "./document/share-link.ts";
import { showControls } from "./panels/controls.ts";
import { showCost } from "./panels/cost-meter.ts";
import { ExamplePicker } from "./panels/example-picker.ts";
import { bindSettings, showSettings } from "./panels/settings.ts";
import { createPreview, type Preview } from "./preview/preview.ts";
import { showToast } from "./toast.ts";

const DEFAULT_EXAMPLE = "force-field";
/** Debounce delay, long enough that a partly typed identifier is not reported as an error. */
const COMPILE_DEBOUNCE_MS = 200;

let shaderDocument = createExample(DEFAULT_EXAMPLE);
let lastValidFamily: Family | undefined;
let preview: Preview | undefined;
let compileTimer: number | undefined;

const generatedPane = new GeneratedPane();
const codePane = new CodePane((code) => {
  shaderDocument.code = code;
  scheduleSave(shaderDocument);
  clearTimeout(compileTimer);
  compileTimer = window.setTimeout(recompileShader, COMPILE_DEBOUNCE_MS);
});
const examplePicker = new ExamplePicker(async (example) => {
  await pushHistoryEntry(shaderDocument, example);
  openDocument(example);
});

function openDocument(nextDocument: ShaderDocument): void {
  cancelSave();
  shaderDocument = { ...nextDocument, code: codePane.open(nextDocument.code) };
  lastValidFamily = undefined;
  showSettings(shaderDocument);
  recompileShader();
}

function recompileShader(): void {
  clearTimeout(compileTimer);
  const { diagnostics, family, cost } = compileDocument(shaderDocument);
  codePane.showDiagnostics(diagnostics);
  showCost(cost, shaderDocument);
  if (family && lastValidFamily) clearStaleOverrides(shaderDocument, lastValidFamily, family);
  lastValidFamily = family ?? lastValidFamily;
  getElement("#stale", HTMLElement).hidden = Boolean(family) || !lastValidFamily;
  getElement("#download-material", HTMLButtonElement).disabled =
    lastValidFamily?.kind !== "surface";
  generatedPane.show(lastValidFamily);
  showControls(lastValidFamily, shaderDocument, applyValues);
  preview?.show(lastValidFamily, shaderDocument);
}

function applyValues(): void {
  scheduleSave(shaderDocument);
  preview?.show(lastValidFamily, shaderDocument);
}

function applySettings(settings: Partial<ShaderDocument>): void {
  Object.assign(shaderDocument, settings);
  showSettings(shaderDocument);
  scheduleSave(shaderDocument);
  recompileShader();
}

async function openFromUrl(): Promise<void> {
  cancelSave();
  const decoding = location.hash.length > 1 ? decodeFragment(location.hash) : undefined;
  const linkedDocument = await decoding?.catch(() =>
    showToast("This link is invalid. It may be truncated."),
  );
  openDocument(linkedDocument ?? createExample(DEFAULT_EXAMPLE));
}

async function copyShareLink(): Promise<void> {
  await saveToUrl(shaderDocument);
  try {
    await navigator.clipboard.writeText(location.href);
    showToast("Copied a link to this shader and its values.");
  } catch {
    showToast("Copy the URL from the address bar to share this shader and its values.");
  }
}

function downloadFile(fileName: string, text: string): void {
  const href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  createElement("a", { href, download: fileName }).click();
}

const ACTIONS: Record<string, () => unknown> = {
  share: copyShareLink,
  reset: () => applySettings({ values: new Map() }),
  "download-shader": () => downloadFile(getShaderFileName(shaderDocument), shaderDocument.code),
  "download-material": () =>
    lastValidFamily &&
    downloadFile(
      `${shaderDocument.name}.material.json`,
      serializeMaterial(shaderDocument, lastValidFamily),
    ),
};

for (const [id, action] of Object.entries(ACTIONS)) {
  getElement(`#${id}`, HTMLButtonElement).addEventListener("click", action);
}
bindSettings(applySettings);
addEventListener("popstate", openFromUrl);
await openFromUrl();

preview = await createPreview();
if (preview) examplePicker.setRuntime(preview.runtime);
preview?.show(lastValidFamily, shaderDocument);
