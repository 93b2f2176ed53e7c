/**
 * Generates small programs with control flow, pointers and calls. Most of them exercise boundary
 * cases of the uniformity and alias analyses, which mutated fixtures rarely do.
 */

import type { Random } from "../../bench/support/random.ts";

/** Nonterminals: `V` value, `P` pointer, `C` condition, `S` statements, `J` optional jump. */
const PRODUCTIONS = {
  V: [
    ...["1", "a", "a", "b", "b", "c[0]", "*p", "*q", "n", "uniformVar", "uniformVar", "privateVar"],
    ...["c[u32(V) % 2]", "(V + V)", "i32(C)", "helper(P, P, V)", "workgroupUniformLoad(&tile)"],
  ],
  P: ["&a", "&b", "&c[0]", "p", "q", "&c[u32(V) % 2]"],
  C: ["(V > 0)", "(V > 0)", "(V > 0)", "(C && C)", "(C || C)"],
  S: [
    ...["", "a = V;", "b = V;", "a += V;", "b++;", "c[0] = V;", "c = array(V, V);", "*(P) = V;"],
    ...["*p = V;", "helper(P, P, V);", "workgroupBarrier();", "if C { workgroupBarrier(); }"],
    ...["S S", "S S", "S S S", "{ let q = P; S }", "{ let n = i32(V); S }", "{ var b = V; S }"],
    ...["if C { S }", "if C { S } else { S }", "switch V { case 0 { S J } default { S } }"],
    ...["if C { S return V; }", "loop { S if C { break; } S J }", "loop { S J S break; }"],
    ...["loop { S J continuing { a = V; break if C; } }", "while C { S J S }"],
    ...["for (; C; b = V) { S J }", "loop { S J return V; }"],
  ],
  J: ["", "", "if C { S break; }", "if C { S continue; }", "break;", "continue;"],
};

/** Matches a nonterminal: a single uppercase letter that is not part of an identifier. */
const NONTERMINAL = /\b[VPCSJ]\b/g;
const MAX_DEPTH = 4;

function expandProduction(production: string, random: Random, depth: number): string {
  return production.replace(NONTERMINAL, (nonterminal) => {
    const productions: string[] = PRODUCTIONS[nonterminal];
    const nonRecursive = productions.filter((candidate) => !candidate.includes(nonterminal));
    return expandProduction(
      random.pickItem(depth < MAX_DEPTH ? productions : nonRecursive),
      random,
      depth + 1,
    );
  });
}

export function generateControlFlow(random: Random): string {
  const helpers = [1, 2].map((level) => {
    const body = expandProduction("S S S return V;", random, 1).replaceAll(
      "helper",
      `f${level - 1}`,
    );
    return `fn f${level}(p: ptr<function, i32>, q: ptr<function, i32>, n: i32) -> i32 {
      var a = 0; var b = n; var c = array(0, 0); ${body} }`;
  });
  const [first, second] = [
    random.pickItem(["1", "i32(lane)"]),
    random.pickItem(["1", "i32(lane)"]),
  ];
  return `
    @group(0) @binding(0) var<uniform> uniformVar: i32;
    var<private> privateVar: i32;
    var<workgroup> tile: i32;
    fn f0(p: ptr<function, i32>, q: ptr<function, i32>, n: i32) -> i32 { return n; }
    ${helpers.join("\n")}
    @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) lane: u32) {
      var a = ${first}; var b = 0;
      let n = f${random.nextInteger(1, 2)}(&a, &b, ${second});
      if ${random.pickItem(["a", "b", "n", "1"])} > 0 { workgroupBarrier(); }
    }`;
}
