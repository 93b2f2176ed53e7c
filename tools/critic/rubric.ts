/** The review criteria, each scored from 0 to 10, and the thresholds for passing. */

import type { SheetName } from "../preview/captures.ts";

export interface RubricItem {
  readonly id: string;
  readonly weight: number;
  readonly question: string;
  /** If one of these sheets is missing, the item is omitted from the prompt and the mean. */
  readonly requiredSheets: readonly SheetName[];
}

export const RUBRIC: readonly RubricItem[] = [
  { id: "brief", weight: 3, question: "Does it match the brief?", requiredSheets: ["turntable"] },
  {
    id: "distance",
    weight: 2,
    question: "Can a player tell what it is from far away?",
    requiredSheets: ["distances"],
  },
  {
    id: "stability",
    weight: 2,
    question: "Is it free of aliasing and flicker over time?",
    requiredSheets: ["strip-fast", "strip-slow"],
  },
  {
    id: "renderers",
    weight: 2,
    question: "Does it work in both renderers?",
    requiredSheets: ["turntable", "hd-turntable"],
  },
  {
    id: "matrix",
    weight: 1.5,
    question: "Does it hold with ray tracing and virtual geometry on and off?",
    requiredSheets: ["hd-matrix"],
  },
];

export const MIN_PASSING_MEAN = 9;
export const MIN_PASSING_SCORE = 8;
export const MAX_ROUNDS = 3;
