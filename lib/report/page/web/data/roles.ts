// What a test is to the suite.

import type { Amounts, Test } from "./types";

export const ROLES = ["essential", "useful", "redundant", "program", "set-aside"] as const;
export type Role = (typeof ROLES)[number];

export const totalOf = ({ kills, statements, others }: Amounts) => kills + statements + others;

export const isNeeded = (role: Role) => role === "essential" || role === "useful";

/** A program is redundant only if all of its `cases` are: they would go with it. */
export function roleOf({ gives }: Test, cases: Test[]): Role {
  if (!gives) return "set-aside";
  if (gives.rank !== null) return totalOf(gives.alone) > 0 ? "essential" : "useful";
  return cases.every((each) => roleOf(each, []) === "redundant") ? "redundant" : "program";
}
