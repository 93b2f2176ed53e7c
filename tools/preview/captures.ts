/** Defines the captures of a review. `preview` renders from this set, and the critic reads it. */

export const CELL_SIZE = 256;

export type LightRig = "day" | "backlit" | "night";
export type CaptureRenderer = "standard" | "hd";

export interface Capture {
  /** The name of its PNG file in the `--evidence` directory. */
  readonly file: string;
  readonly renderer: CaptureRenderer;
  readonly rig: LightRig;
  /** The turntable angle, in degrees. */
  readonly angle: number;
  /** The shader's time, in seconds. */
  readonly time: number;
  /** The distance from the camera to the 1 m subject, in meters. */
  readonly distance: number;
  readonly rayTracing?: boolean;
  readonly virtualGeometry?: boolean;
}

export type SheetName =
  "turntable" | "strip-fast" | "strip-slow" | "distances" | "hd-turntable" | "hd-matrix";

/** A grid of captures, in row-major order. */
export interface ContactSheet {
  readonly name: SheetName;
  readonly layout: string;
  readonly columns: number;
  readonly captures: readonly Capture[];
}

const RIGS: readonly LightRig[] = ["day", "backlit", "night"];
const ANGLES = [0, 90, 180, 270];
const TIMES = [0, 1.5, 3];
const STRIP_FRAMES = 8;
const DEFAULT_CAPTURE = {
  renderer: "standard",
  rig: "day",
  angle: 0,
  time: 0,
  distance: 2.6,
} as const;

function createSheet(
  name: SheetName,
  layout: string,
  columns: number,
  cells: Partial<Capture>[],
): ContactSheet {
  const captures = cells.map((cell, index) => {
    return { file: `${name}-${String(index).padStart(2, "0")}.png`, ...DEFAULT_CAPTURE, ...cell };
  });
  return { name, layout, columns, captures };
}

function createTurntableSheet(name: SheetName, renderer: CaptureRenderer): ContactSheet {
  const layout = `columns are ${ANGLES.join(", ")} degrees; rows are ${RIGS.join(", ")}, each at ${TIMES.join(", ")} s`;
  const cells = RIGS.flatMap((rig) =>
    TIMES.flatMap((time) => ANGLES.map((angle) => ({ renderer, rig, time, angle }))),
  );
  return createSheet(name, layout, ANGLES.length, cells);
}

function createStripSheet(name: SheetName, framesPerSecond: number): ContactSheet {
  const cells = Array.from({ length: STRIP_FRAMES }, (_, frame) => ({
    time: frame / framesPerSecond,
  }));
  return createSheet(
    name,
    `${STRIP_FRAMES} frames, 1/${framesPerSecond} s apart`,
    STRIP_FRAMES,
    cells,
  );
}

export const TURNTABLE: ContactSheet = createTurntableSheet("turntable", "standard");
export const FAST_STRIP: ContactSheet = createStripSheet("strip-fast", 30);

export const STANDARD_SHEETS: readonly ContactSheet[] = [
  TURNTABLE,
  FAST_STRIP,
  createStripSheet("strip-slow", 2),
  createSheet("distances", "from 8 m and from 30 m", 2, [{ distance: 8 }, { distance: 30 }]),
];

/** These are rendered by the user's HD engine, not by the built-in renderer. */
export const HD_SHEETS: readonly ContactSheet[] = [
  createTurntableSheet("hd-turntable", "hd"),
  createSheet(
    "hd-matrix",
    "columns are virtual geometry off and on; rows are ray tracing off and on",
    2,
    [false, true].flatMap((rayTracing) =>
      [false, true].map(
        (virtualGeometry) => ({ renderer: "hd", rayTracing, virtualGeometry }) as const,
      ),
    ),
  ),
];
