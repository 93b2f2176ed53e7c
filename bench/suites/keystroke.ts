/** The latency of language service requests after a keystroke, in a warm process. */

import { complete, diagnose, hover } from "shaderkiln/compiler";
import { type Comparison, getMedian } from "../support/comparison.ts";
import { generateShaders } from "../workloads/shaders.ts";

const SHADER_COUNT = 60;
/** The number of initial shaders that only warm up the JIT, and are excluded from the results. */
const WARMUP_COUNT = 10;
const TYPED_TEXT = " * in.color.rgb * 0.75 * noise2(in.uv * 4)";
const OPTIONS = { targets: ["desktop"] } as const;

interface Keystroke {
  readonly text: string;
  readonly offset: number;
}

const REQUESTS: Record<string, (keystroke: Keystroke) => unknown> = {
  "a check": ({ text }) => diagnose(text, OPTIONS),
  "a completion list": ({ text, offset }) => complete(text, offset),
  "a hover": ({ text, offset }) => hover(text, offset),
};

export async function* runSuite(seed: number): AsyncIterable<Comparison> {
  const sessions = generateShaders(SHADER_COUNT, seed).map(({ source }) => simulateTyping(source));
  for (const [requestName, sendRequest] of Object.entries(REQUESTS)) {
    const times = sessions.map((keystrokes) =>
      keystrokes.map((keystroke) => measureDuration(() => sendRequest(keystroke))),
    );
    const sorted = times
      .slice(WARMUP_COUNT)
      .flat()
      .sort((a, b) => a - b);
    const goal = { maxValue: 5 };
    yield {
      label: `${requestName} after a keystroke, median`,
      measured: getMedian(sorted),
      unit: "ms",
      goal,
    };
    const percentile95 = sorted[Math.floor(sorted.length * 0.95)] as number;
    yield {
      label: `${requestName} after a keystroke, 95th percentile`,
      measured: percentile95,
      unit: "ms",
      goal,
    };
  }
}

/** Returns the text after each keystroke. Some have errors; the rest run every compiler phase. */
function simulateTyping(source: string): Keystroke[] {
  const start = source.indexOf(";", source.indexOf(".baseColor =", source.indexOf("fn surface")));
  return Array.from(TYPED_TEXT, (_, index) => ({
    text: source.slice(0, start) + TYPED_TEXT.slice(0, index + 1) + source.slice(start),
    offset: start + index + 1,
  }));
}

function measureDuration(action: () => unknown): number {
  const start = performance.now();
  action();
  return performance.now() - start;
}
