/** An expected error with no source location. The CLI prints its message without a stack. */
export class UserError extends Error {}

/** Returns the operating system's description of `error`, such as "permission denied". */
export function getSystemErrorMessage(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  // The lookup throws unless `errno` is a libuv code, and those are negative.
  if (errno >= 0) return message;
  // A static import would evaluate all lazy exports of `node:util` at every startup.
  return process.getBuiltinModule("node:util").getSystemErrorMessage(errno);
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && "errno" in error;
}
