// What a test is to the suite.

import type { Amounts, Test } from "./types";

export const ROLES = ["essential", "useful", "redundant", "set-aside"] as const;
export type Role = (typeof ROLES)[number];

export const totalOf = ({ kills, statements, others }: Amounts) => kills + statements + others;

export function roleOf({ gives }: Test): Role {
  if (!gives) return "set-aside";
  if (gives.rank === null) return "redundant";
  return totalOf(gives.alone) > 0 ? "essential" : "useful";
}
