// What the columns and the values of the studies' tables mean. lib/study makes those tables.

type Meanings = Record<string, string>;

const interval = (of: string): Meanings => ({
  low: `The lower end of the 95% interval of ${of}.`,
  high: `The upper end of the 95% interval of ${of}.`,
});

const SHARED: Meanings = {
  program: "The program that was measured. 'all' is the others together.",
  "fault set": "The faults that the suites are judged on.",
  "effect size": "The mean difference divided by its standard deviation; it has no unit.",
  "p value": "The chance, from 0 to 1, of so large a difference if there were really none.",
  outcome: "Whether the difference is significant at the level 0.05.",
};

const FEPC_GAIN = "How many more faults these suites find than ASC suites, in percentage points.";
const ASC = "The faults that ASC suites find, in percent. They are random suites of the same size.";
const FEPC: Meanings = {
  method: "How FEP was estimated.",
  confidence: "The chance, from 0 to 1, of exposing a fault, which sets the hit numbers.",
  contender: "The suites that are held against ASC suites.",
  pairs: "How many pairs of suites were drawn.",
  size: "The mean size of a suite, in tests.",
  asc: ASC,
  "asc efficacy": ASC,
  efficacy: "The faults that these suites find, in percent.",
  gain: "How many more faults FEPC suites find than ASC suites, in percentage points.",
  "mean difference": FEPC_GAIN,
  ...interval("that gain, in percentage points"),
  "held out":
    "The gain in percentage points, if the mutants that stand for faults are kept out of the estimates of FEP.",
  selector: "The gain in percentage points, if 'fep select' chooses the suite.",
  least: "The smallest suite, in tests.",
  "lower quartile": "The size in tests that a quarter of the suites stay within.",
  median: "The size in tests that half of the suites stay within.",
  "upper quartile": "The size in tests that three quarters of the suites stay within.",
  most: "The largest suite, in tests.",
  short: "How many statements have fewer tests in the whole pool than their hit number.",
  x0: "The constant term of the fitted size, in tests.",
  ...Object.fromEntries(
    [1, 2, 3, 4].map((power) => [
      `x${power}`,
      `The coefficient of the confidence to the power ${power}, in tests.`,
    ]),
  ),
  "r squared": "The share of the variance in size that the fit explains, from 0 to 1.",
  "up to": "The highest FEP in this row, from 0 to 1. It starts above that of the row before.",
  from: "The lowest hit number in this row, in tests.",
  to: "The highest hit number in this row, in tests.",
  statements: "How many statements are in this row.",
  "whole size": "The mean size of the FEPC suites before minimizing, in tests.",
  "whole efficacy": "The faults that they found before minimizing, in percent.",
  "cost found": "The cost of the faults that FEPC suites find, in percent of that of all.",
  "asc cost found": "The cost of the faults that ASC suites find, in percent of that of all.",
  revealers: "How many tests of an FEPC suite reveal a fault, on average.",
  "asc revealers": "How many tests of an ASC suite reveal a fault, on average.",
  "equal size": "The size in tests at which ASC suites find as many faults as these do.",
  "break even": "How many runs of the suite it takes for the tests saved to pay for the analysis.",
  measure: "A statement's nesting, its def-use pairs, or its distance to output in dependences.",
  correlation: "Spearman's rank correlation, from -1 to 1.",
  "fault count": "How many real faults have a statement with an FEP.",
  "at least predicted": "How many of them fail at least as often as their sensitivity says.",
};

const GROUP = "How its suites were drawn.";
const MINIMIZED = "The mean size of a suite after minimizing, in tests.";
const KEPT = "The mean number of faults that a suite finds after minimizing.";
const SAVED = "The tests that minimizing drops, in percent.";
const LOST = "The found faults that minimizing loses, in percent.";
const GAINED =
  "How many more faults a minimized suite finds than random subsets of its size, in faults.";
const MINIMIZATION: Meanings = {
  class: "The class that the fault was given, or else a mutant's operator.",
  group: GROUP,
  name: GROUP,
  suites: "How many suites were drawn.",
  size: "The mean size of a suite as drawn, in tests.",
  minimized: MINIMIZED,
  "minimized size": MINIMIZED,
  faults: "The mean number of faults that a suite finds as drawn.",
  kept: KEPT,
  "minimized faults": KEPT,
  reduction: SAVED,
  "size reduction": SAVED,
  loss: LOST,
  "effectiveness reduction": LOST,
  ...Object.fromEntries(
    ["size reduction", "effectiveness reduction"].flatMap((name) =>
      Object.entries(interval(`the ${name}, in percent`)).map(([end, meaning]) => [
        `${name} ${end}`,
        meaning,
      ]),
    ),
  ),
  compared: "How many suites were held against random subsets.",
  "random faults": "The mean number of faults that those subsets find.",
  gain: GAINED,
  "mean difference": GAINED,
  ...interval("that gain, in faults"),
  "revealed by": "The share of the pool's tests that reveal a fault, in percent.",
  "fault count": "How many faults are in this row.",
  fault: "A faulty version of the program, or a mutant that stands for one.",
  tests: "How many of the pool's tests reveal it.",
  "tests percent": "The tests that reveal it, in percent of the pool.",
  found: "How many times a suite found such a fault, as drawn.",
  lost: "How many of those times it no longer did after minimizing.",
  "lost percent": "Lost, in percent of found.",
};

const DATAFLOW: Meanings = {
  definitions: "How many definitions are in a statement that a mutant deletes.",
  killed: "How many of those definitions have a deletion that some test kills.",
  exceptions: "How many have a test that kills the deletion, and covers none of their pairs.",
  kills: "How often a test kills the deletion of a definition.",
  "kills without use": "In how many of those kills the test covers no pair of the definition.",
  "adequate for": "The criterion that the suites were chosen to meet.",
  "scored by": "The other criterion, by which they are scored.",
  size: "The size of a suite in tests, or the mean of those.",
  score: "What a suite meets of the other criterion, in percent of all that is feasible.",
  ...interval("the score, in percent"),
  "score of pool": "The score in percent of what the whole pool meets.",
  "fault count": "How many real faults the program has.",
  faults: "How many of the real faults a suite finds, or the mean of that.",
  tests: "How many tests the pool has.",
  requirements: "How many things the data-flow criterion asks tests to cover.",
  infeasible: "How many of those no test could cover.",
  uncovered: "How many of the others no test of the pool covers.",
  mutants: "How many mutants there are. For an operator, only those that the pool kills count.",
  equivalent: "How many of the mutants no test could kill.",
  unkilled: "How many of the others no test of the pool kills.",
  operator: "The rule by which the mutants were made.",
  alive: "The mean number of those mutants that a data-flow suite leaves alive.",
  "alive percent": "Those left alive, in percent of the mutants.",
  suite: "The number of the suite.",
};

const STUDIES: Partial<Record<string, { question: string; columns: Meanings }>> = {
  fepc: {
    question:
      "An FEPC suite gives each statement its hit number of tests. An ASC suite covers every statement, and has random tests up to the same size. Does the first find more faults?",
    columns: FEPC,
  },
  minimization: {
    question:
      "Each random suite is cut to the fewest tests that cover as much. How many tests does that save, and how many faults does it lose?",
    columns: MINIMIZATION,
  },
  dataflow: {
    question:
      "Some suites kill every mutant that the pool does, and others follow each value from its assignment to its uses. How near does each kind come to the other's goal?",
    columns: DATAFLOW,
  },
};

export const questionOf = (study: string) => STUDIES[study]?.question;

/** Every study ends with this table. */
const ORIGINS: Meanings = {
  tests: "How many tests take part.",
  mutants: "How many mutants take part.",
  marks: "How many marks of equivalent mutants and infeasible code apply.",
  fep: "The version of fep that measured it.",
  compiler: "The compiler that built it.",
  commit: "The commit that was measured.",
  command: "The command that measures it again.",
};

export const columnMeaning = (study: string, table: string, title: string) =>
  (table === "origins" ? ORIGINS : STUDIES[study]?.columns)?.[title] ?? SHARED[title];

const VALUES: Partial<Record<string, Meanings>> = {
  "fault set": {
    original: "The program's real faults.",
    mutation: "Up to 200 random mutants that some test kills.",
    tough: "Up to 200 mutants that are killed, but by under a fifth of the tests that run them.",
  },
  method: {
    basic: "FEP is a statement's kills, divided by its mutants times its tests.",
    collapsed:
      "As basic, but the mutants that no test kills count once, as do those that all kill.",
    mixture: "As basic, but the hit numbers allow for mutants of unequal difficulty.",
    fep: "The estimates of the file that --fep named.",
  },
  contender: {
    fepc: "Suites that give each statement its hit number of tests.",
    held_out: "FEPC suites, with the mutants that stand for faults kept out of the estimates.",
    selector: "The first tests that 'fep select' chooses.",
  },
  outcome: {
    better: "These suites find significantly more faults.",
    worse: "These suites find significantly fewer faults.",
    inconclusive: "The difference may be chance.",
    identical: "Every difference is 0.",
    "not-compared": "Too few suites have enough different subsets.",
  },
};

function groupMeaning(name: string): [word: string, meaning: string] | undefined {
  const criterion = /^(.+)-\d+$/.exec(name)?.[1];
  if (criterion === undefined) return undefined;
  return criterion === "size"
    ? ["size-N", "Suites of N random tests."]
    : [`${criterion}-N`, `Suites of random tests that together reach N% ${criterion} coverage.`];
}

/** The word that explains `value` in the column `title`, and its meaning. */
export function valueMeaning(
  title: string,
  value: string,
): [word: string, meaning: string] | undefined {
  if (title === "group" || title === "name") return groupMeaning(value);
  const meaning = VALUES[title]?.[value];
  return meaning === undefined ? undefined : [value, meaning];
}
