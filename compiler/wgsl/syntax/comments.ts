/** Comment scanning, shared by the lexer and the header parser so that they agree. */

const REST_OF_LINE = /[^\n-\r\u0085\u2028\u2029]*/y;
const BLOCK_DELIMITER = /\/\*|\*\//g;

/** Returns the end offset of the comment at `start`, or `undefined` if unclosed. Comments nest. */
export function findCommentEnd(text: string, start: number): number | undefined {
  if (text[start + 1] === "/") {
    REST_OF_LINE.lastIndex = start;
    REST_OF_LINE.test(text);
    return REST_OF_LINE.lastIndex;
  }
  let depth = 0;
  BLOCK_DELIMITER.lastIndex = start;
  do {
    const delimiter = BLOCK_DELIMITER.exec(text);
    if (!delimiter) return undefined;
    depth += delimiter[0] === "/*" ? 1 : -1;
  } while (depth > 0);
  return BLOCK_DELIMITER.lastIndex;
}
