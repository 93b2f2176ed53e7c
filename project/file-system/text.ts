import { isUtf8 } from "node:buffer";
import { constants, readFileSync } from "node:fs";
import type { DiagnosticMessage } from "../../compiler/diagnostics/collector.ts";
import { getSystemErrorMessage } from "./user-error.ts";

const MAX_MEBIBYTES = 16;
const MAX_BYTES = MAX_MEBIBYTES * 2 ** 20;

const NOT_UTF8: DiagnosticMessage = {
  message: "is not UTF-8 text",
  hint: "save it again with the encoding UTF-8",
};
const HAS_NUL: DiagnosticMessage = {
  message: "contains a NUL character, as UTF-16 and binary files do",
  hint: "remove it, or save the file again with the encoding UTF-8",
};

export interface TextFile {
  /** Excludes the byte order mark. If `error` is set, it is only usable for a code frame. */
  readonly text: string;
  /** The caller prefixes its message with a subject, such as "the file". */
  readonly error?: DiagnosticMessage & { readonly offset: number };
}

const TOO_LARGE: TextFile = {
  text: "",
  error: {
    message: `is larger than ${MAX_MEBIBYTES} MiB`,
    hint: "check that it is the right file",
    offset: 0,
  },
};

const READ_OPTIONS = {
  // Without `O_NONBLOCK`, opening a named pipe blocks until it has a writer.
  flag: constants.O_RDONLY | constants.O_NONBLOCK,
  // Bounds every read, even of an endless device. Untouched pages use no memory.
  buffer: Buffer.allocUnsafeSlow(MAX_BYTES),
};
const decoder = new TextDecoder();

export function readText(path: string): TextFile {
  try {
    return decodeText(readFileSync(path, READ_OPTIONS));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    // A path with a NUL character has the same error code as a file that overflows the buffer.
    if (code === "ERR_INVALID_ARG_VALUE" && message.includes("options.buffer")) return TOO_LARGE;
    const hint = "check that the file exists and is readable";
    return {
      text: "",
      error: { message: `cannot be read: ${getSystemErrorMessage(error)}`, hint, offset: 0 },
    };
  }
}

/** Validates `stream` like a file, and stops reading once it exceeds `MAX_BYTES`. */
export async function readTextStream(stream: AsyncIterable<Buffer>): Promise<TextFile> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > MAX_BYTES) return TOO_LARGE;
  }
  return decodeText(Buffer.concat(chunks));
}

function decodeText(bytes: Buffer): TextFile {
  const text = decoder.decode(bytes);
  if (!isUtf8(bytes)) return { text, error: { ...NOT_UTF8, offset: text.indexOf("\uFFFD") } };
  const offset = text.indexOf("\0");
  return offset < 0 ? { text } : { text, error: { ...HAS_NUL, offset } };
}
