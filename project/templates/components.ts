/** Extracts the scripts of a component file, and maps templates back to offsets in it. */

/** Matches comments too, so that scripts in them are skipped. Attributes may have a quoted `>`. */
const SCRIPT_ELEMENT =
  /<!--.*?(?:-->|$)|(<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>)(.*?)(?:<\/script|$)/gs;

/** Matches the `type` of a `<script>` that is not code, such as an import map, data or a shader. */
const NON_CODE_TYPE = /\stype\s*=\s*["']?(?!module\b|\w+\/(?:java|type)script\b)\w/i;

/** Returns the component's scripts at their original offsets, with other text as whitespace. */
export function extractScripts(component: string): string {
  let scripts = "";
  for (const { index, 1: tag, 2: text } of component.matchAll(SCRIPT_ELEMENT)) {
    if (tag && !NON_CODE_TYPE.test(tag)) scripts = `${scripts.padEnd(index + tag.length)}${text}\n`;
  }
  return scripts;
}

/**
 * Returns the offset of `template` in `component`, which must have LF line endings. A framework
 * moves the text and changes its line endings. If a plugin has replaced tokens in it, the longest
 * matching prefix determines the offset.
 */
export function findTemplateOffset(component: string, template: string): number {
  const quoted = `\`${template.replaceAll("\r\n", "\n")}\``;
  const exactIndex = component.indexOf(quoted);
  if (exactIndex >= 0) return exactIndex + 1;
  let [matchedLength, unmatchedLength] = [0, quoted.length];
  while (unmatchedLength - matchedLength > 1) {
    const length = Math.floor((matchedLength + unmatchedLength) / 2);
    if (component.includes(quoted.slice(0, length))) matchedLength = length;
    else unmatchedLength = length;
  }
  return component.indexOf(quoted.slice(0, matchedLength)) + 1;
}
