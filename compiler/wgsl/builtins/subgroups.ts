/** The subgroup and quad builtins, which need `enable subgroups;`. */

import type { Builtin, LaneArgument } from "./builtin.ts";
import {
  BOOLEANS,
  CONCRETE_INTEGERS,
  CONCRETE_NUMBERS,
  createOverloadSet,
  type OverloadPatterns,
} from "./overload-patterns.ts";

interface SubgroupRow {
  /** Space-separated. */
  readonly names: string;
  readonly overloads: OverloadPatterns;
  readonly isSubgroupUniform?: boolean;
  readonly lane?: LaneArgument;
}

/** The largest subgroup size of any device. */
const MAX_SUBGROUP_SIZE = 128;

const UNARY: OverloadPatterns = [CONCRETE_NUMBERS, "gen<T> -> gen<T>"];
const WITH_U32: OverloadPatterns = [CONCRETE_NUMBERS, "gen<T>, u32 -> gen<T>"];
const WITH_ID: OverloadPatterns = [
  CONCRETE_NUMBERS,
  "gen<T>, i32 -> gen<T>",
  "gen<T>, u32 -> gen<T>",
];

const ROWS: readonly SubgroupRow[] = [
  {
    names: "subgroupAdd subgroupMul subgroupMin subgroupMax subgroupBroadcastFirst",
    overloads: UNARY,
    isSubgroupUniform: true,
  },
  {
    names: "subgroupAnd subgroupOr subgroupXor",
    overloads: [CONCRETE_INTEGERS, "gen<T> -> gen<T>"],
    isSubgroupUniform: true,
  },
  {
    names: "subgroupAll subgroupAny",
    overloads: [BOOLEANS, "bool -> bool"],
    isSubgroupUniform: true,
  },
  { names: "subgroupBallot", overloads: [BOOLEANS, "bool -> vec4<u32>"], isSubgroupUniform: true },
  { names: "subgroupElect", overloads: [BOOLEANS, "-> bool"] },
  { names: "subgroupExclusiveAdd subgroupExclusiveMul", overloads: UNARY },
  { names: "subgroupInclusiveAdd subgroupInclusiveMul", overloads: UNARY },
  {
    names: "subgroupBroadcast",
    overloads: WITH_ID,
    isSubgroupUniform: true,
    lane: { role: "invocation ID", limit: MAX_SUBGROUP_SIZE, mustBe: "constant" },
  },
  {
    names: "subgroupShuffle",
    overloads: WITH_ID,
    lane: { role: "invocation ID", limit: MAX_SUBGROUP_SIZE },
  },
  {
    names: "subgroupShuffleUp subgroupShuffleDown",
    overloads: WITH_U32,
    lane: { role: "delta", limit: MAX_SUBGROUP_SIZE, mustBe: "uniform" },
  },
  {
    names: "subgroupShuffleXor",
    overloads: WITH_U32,
    lane: { role: "mask", limit: MAX_SUBGROUP_SIZE, mustBe: "uniform" },
  },
  {
    names: "quadBroadcast",
    overloads: WITH_ID,
    lane: { role: "invocation ID", limit: 4, mustBe: "constant" },
  },
  { names: "quadSwapDiagonal quadSwapX quadSwapY", overloads: UNARY },
];

export const SUBGROUP_BUILTINS: readonly Builtin[] = ROWS.flatMap(
  ({ names, overloads, ...traits }) =>
    names.split(" ").map((name) => ({
      name,
      constant: false,
      stages: ["fragment", "compute"],
      extension: "subgroups",
      ...traits,
      ...createOverloadSet([overloads]),
    })),
);
