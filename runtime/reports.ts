import type { ReportCode, RuntimeReport } from "./types.ts";

/** Reports are deduplicated by `code` and `key`, which defaults to `subject`. */
export type Reporter = (code: ReportCode, subject: string, message: string, key?: string) => void;

function logWarning({ code, subject, message }: RuntimeReport): void {
  console.warn(`[${code}] ${subject}: ${message}`);
}

/** Calls `onReport` once per code and subject, because most causes recur every frame. */
export function createReporter(onReport: (report: RuntimeReport) => void = logWarning): Reporter {
  const reportedKeys = new Set<string>();
  return (code, subject, message, key = subject) => {
    if (reportedKeys.has(code + key)) return;
    reportedKeys.add(code + key);
    onReport({ code, subject, message });
  };
}
