// What the sites of a function, a file or the program add up to.

import { sum } from "./lists";
import type { Branch, Counts, Fate, Site, Status, Weakness } from "./types";

/** These three lists are worst first. */
export const WEAKNESSES: Weakness[] = ["uncovered", "unobserved", "survivors", "short"];
export const STATUSES: Status[] = [
  "uncovered",
  "unobserved",
  "short",
  "not-run",
  "observed",
  "adequate",
  "no-mutants",
  "infeasible",
  "no-statement",
];
export const FATES: Fate[] = ["survived", "uncovered", "not-run", "equivalent", "killed"];

export interface Share {
  covered: number;
  total: number;
}

export interface Totals {
  statuses: Counts<Status>;
  fates: Counts<Fate>;
  statements: Share;
  branches: Share;
  mutation: Share;
  meanFep: number | null;
}

/** Whether the site counts towards statement coverage. */
export const isExecutable = ({ status }: Site) =>
  status !== "no-statement" && status !== "infeasible";

export function totalsOf(sites: Site[], branches: Branch[]): Totals {
  const statuses: Counts<Status> = {};
  const fates: Counts<Fate> = {};
  for (const site of sites) {
    if (site.status !== "no-statement") statuses[site.status] = (statuses[site.status] ?? 0) + 1;
    for (const fate of FATES) fates[fate] = (fates[fate] ?? 0) + (site.fates[fate] ?? 0);
  }
  const { killed = 0, survived = 0, uncovered = 0 } = fates;
  const statements = sites.filter(isExecutable).length;
  const feps = sites.flatMap((site) => site.estimate?.fep ?? []);
  return {
    statuses,
    fates,
    statements: { covered: statements - (statuses.uncovered ?? 0), total: statements },
    branches: {
      covered: branches.filter((branch) => branch.missed === null).length,
      total: branches.length,
    },
    mutation: { covered: killed, total: killed + survived + uncovered },
    meanFep: feps.length > 0 ? sum(feps) / feps.length : null,
  };
}
