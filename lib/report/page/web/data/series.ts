// The numbers that the plots draw.

import { sum } from "./lists";
import type { Killers, Test } from "./types";

export const FEP_BINS = ["0", ...Array.from({ length: 10 }, (_, tenth) => `≤ ${(tenth + 1) / 10}`)];

/** An FEP of 0 has a bin to itself. */
export const fepBin = (fep: number) => Math.ceil(fep * 10);

/** 1, 2, 3, and so on in steps that grow by a quarter, up to `most`. */
export function growingSizes(most: number): number[] {
  const sizes = [];
  for (let size = 1; size < most; size = Math.max(size + 1, Math.round(size * 1.25)))
    sizes.push(size);
  return [...sizes, most];
}

/** What the ranked tests kill, for each of `sizes` of the best of them. */
export function rankedKills(tests: Test[], sizes: number[]): number[] {
  const ranked = tests.flatMap(({ gives }) =>
    gives?.rank ? { rank: gives.rank, kills: gives.added.kills } : [],
  );
  return sizes.map((size) => sum(ranked.map(({ rank, kills }) => (rank <= size ? kills : 0))));
}

/**
 * The mean kills of all suites of `size` among `tests`. It is exact: such a suite misses a mutant
 * that has k killers with the chance C(tests - size, k) / C(tests, k).
 *
 * @param killers by rising number of killers
 */
export function expectedKills(killers: Killers, tests: number, size: number): number {
  let kills = 0;
  let missed = 1;
  let k = 0;
  for (const [count, mutants] of killers) {
    for (; k < count; k++) missed *= Math.max(0, tests - size - k) / (tests - k);
    kills += mutants * (1 - missed);
  }
  return kills;
}

/** The mutants that have 1 killer, 2 or 3, 4 to 7, and so on. */
export function killerBins(killers: Killers): { least: number; most: number; mutants: number }[] {
  const highest = killers.at(-1)?.[0] ?? 0;
  const bins = [];
  for (let least = 1; least <= highest; least *= 2) {
    const most = Math.min(2 * least - 1, highest);
    const inside = killers.filter(([count]) => count >= least && count <= most);
    bins.push({ least, most, mutants: sum(inside.map(([, mutants]) => mutants)) });
  }
  return bins;
}
