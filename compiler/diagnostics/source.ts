/** A source text. Every `Span` refers to one. */
export interface Source {
  /** The file name shown in diagnostics. */
  readonly file: string;
  readonly text: string;
  /** The position of `text` in the file, if `text` is only part of the file. */
  readonly origin?: readonly [line: number, col: number];
}

/** A range of a source, in UTF-16 offsets. `end` is exclusive. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** Strips a leading byte order mark, because editors do not count it as a column. */
export function createSource(file: string, text: string): Source {
  return { file, text: text.startsWith("\uFEFF") ? text.slice(1) : text };
}

export function getSpanText({ source, start, end }: Span): string {
  return source.text.slice(start, end);
}
