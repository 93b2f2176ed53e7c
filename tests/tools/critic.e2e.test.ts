import sharp from "sharp";
import { expect, test } from "vitest";
import { runReviewRound } from "../../tools/critic/round.ts";
import { HD_SHEETS, STANDARD_SHEETS } from "../../tools/preview/captures.ts";
import { createTestDirectory } from "../support/directory.ts";
import { createSolidImage } from "../support/images.ts";
import { TINTED_SHADER } from "../support/shaders.ts";
import { runCli } from "./cli/run.ts";

const CAPTURE_PNG = await createSolidImage("grey");
const CAPS = {
  web: { hard: { units: 600, fetches: 8 } },
  desktop: { hard: { units: 2000, fetches: 16 } },
};
const createMeasurement = (units = 100, measuredMsFullScreen = null) => ({
  static: { units, fetches: 1 },
  caps: CAPS,
  measuredMsFullScreen,
});
const createReply = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([id, score]) => [id, { score }]));

async function runTestRound(files, { sheets = STANDARD_SHEETS, round = 1, target = "web" } = {}) {
  const captures = sheets.flatMap((sheet) => sheet.captures.map(({ file }) => [file, CAPTURE_PNG]));
  const directory = createTestDirectory({
    ...Object.fromEntries(captures),
    "measure.json": createMeasurement(),
    ...files,
  });
  const result = await runReviewRound({
    materialName: "lava",
    round,
    evidence: directory.root,
    reply: directory.path("reply.md"),
    target,
  });
  return { ...result, directory };
}

const PASSING_REPLY = { "reply.md": createReply({ brief: 9, distance: 9, stability: 9 }) };

test("the plan lists the standard captures, and with --hd the HD captures too", () => {
  const countCaptures = (...flags) =>
    JSON.parse(runCli(".", "critic", "plan", ...flags).stdout).flatMap(({ captures }) => captures)
      .length;
  expect([countCaptures(), countCaptures("--hd")]).toEqual([36 + 8 + 8 + 2, 54 + 36 + 4]);
});

test("a review produces a prompt from captures, and a decision from a reply", async () => {
  const directory = createTestDirectory({
    "package.json": {},
    "a.shader.wgsl": TINTED_SHADER,
    "e/brief.md": "A red ball.",
  });
  expect(
    runCli(directory.root, "critic", "capture", "a.shader.wgsl", "--evidence", "e").status,
  ).toBe(0);
  expect(
    runCli(directory.root, "critic", "round", "--evidence", "e", "--look", "ball").status,
  ).toBe(0);
  expect(await sharp(directory.path("e/round-1/distances.png")).metadata()).toMatchObject({
    width: 512,
    height: 256,
  });
  const packet = directory.read("e/round-1/packet.md");
  expect(packet).toMatch(/# ball, round 1.*> A red ball.*gate passes \(no GPU time.*`stability`/s);
  expect(packet).not.toContain("renderers");

  directory.write({
    "reply.md": `Fine {mostly}.\n${packet.slice(packet.indexOf("```json")).replaceAll(": 0", ": 10")}`,
  });
  const { stdout } = runCli(
    directory.root,
    "critic",
    "round",
    "--evidence",
    "e",
    "--reply",
    "reply.md",
    "--json",
  );
  expect(JSON.parse(stdout)).toMatchObject({ mean: 10, decision: "stop" });
  expect(directory.read("e/round-1/scores.md")).toContain("| matrix | 1.5 | n/a |");
});

test.each([
  [{ brief: 9, distance: 9, stability: 9 }, 1, 9, "stop"],
  [{ brief: 10, distance: 8, stability: 8 }, 1, 62 / 7, "revise"],
  [{ brief: 10, distance: 10, stability: 7.5 }, 2, 65 / 7, "revise"],
  [{ brief: 10, distance: 10, stability: 7.5 }, 3, 65 / 7, "escalate"],
])("%o in round %d", async (scores, round, mean, decision) => {
  expect(await runTestRound({ "reply.md": createReply(scores) }, { round })).toMatchObject({
    mean: expect.closeTo(mean),
    decision,
  });
});

test("HD captures add two rubric items", async () => {
  const sheets = [...STANDARD_SHEETS, ...HD_SHEETS];
  const reply = createReply({ brief: 10, distance: 10, stability: 10, renderers: 10, matrix: 3 });
  expect((await runTestRound({ "reply.md": reply }, { sheets })).mean).toBe(9);
  await expect(runTestRound(PASSING_REPLY, { sheets })).rejects.toThrow(/renderers/);
});

test.each([
  [{ "measure.json": createMeasurement(601) }, "web", "revise"],
  [{ "measure.json": createMeasurement(601) }, "desktop", "stop"],
  [
    { "measure.json": createMeasurement(100, 2), "scene.json": { frameBudgetMs: 1.5 } },
    "web",
    "revise",
  ],
  [{ "scene.json": { frameBudgetMs: 1.5, pipelines: 114 } }, "web", "stop"],
  [{ "scene.json": { pipelines: 115 } }, "web", "revise"],
])("the cost gate affects the decision (%#)", async (files, target, decision) => {
  expect((await runTestRound({ ...PASSING_REPLY, ...files }, { target })).decision).toBe(decision);
});

test.each([
  [{ "reply.md": createReply({ brief: 11, distance: 9, stability: 9 }) }, /brief/],
  [{ "reply.md": "Looks great!" }, /no JSON block of scores/],
  [{ ...PASSING_REPLY, "hd-matrix-00.png": CAPTURE_PNG }, /is missing .*hd-matrix-01/],
  [{ ...PASSING_REPLY, "distances-01.png": "<html>" }, /cannot be read/],
])("the error identifies the invalid input (%#)", (files, expectedMessage) =>
  expect(runTestRound(files)).rejects.toThrow(expectedMessage),
);

test.each(["8,5", "8/10", '9, "score": 2'])(
  "a score of %s is rejected, not partially parsed",
  async (score) => {
    const reply = JSON.stringify(PASSING_REPLY["reply.md"]).replace("9", score);
    await expect(runTestRound({ "reply.md": reply })).rejects.toThrow("reply.md, at `");
  },
);

test.each([
  ["a fenced block", (json) => `Close.\n\`\`\`json\n${json}\n\`\`\`\n`],
  ["bare JSON", (json) => json],
])("a note can quote fenced code, in %s", async (_, wrapReply) => {
  const note = 'Make it "softer":\n```wgsl\n{ s.roughness = 1; }\n```';
  const reply = JSON.stringify({ ...PASSING_REPLY["reply.md"], brief: { score: 9, note } });
  const { scores } = await runTestRound({ "reply.md": wrapReply(reply) });
  expect(scores[0]).toMatchObject({ id: "brief", score: 9, note });
});

test.each([
  [["--evidence", "missing", "--look", "ice"]],
  [["--evidence", ".", "--reply", "missing"]],
])("a path that does not exist is a usage error: %j", (flags) => {
  const { status, stderr } = runCli(createTestDirectory({}).root, "critic", "round", ...flags);
  expect(stderr).toContain("cannot open `missing`");
  expect(status).toBe(2);
});
