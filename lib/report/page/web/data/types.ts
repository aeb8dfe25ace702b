// What lib/report/page writes into the page. A file, site or test is named by its index in
// `Summary`.

export type Status =
  | "uncovered"
  | "unobserved"
  | "short"
  | "adequate"
  | "observed"
  | "not-run"
  | "no-mutants"
  | "infeasible"
  | "no-statement";
export type Weakness = "uncovered" | "unobserved" | "survivors" | "short";
export type MutantKind =
  "memory" | "allocation-failure" | "assert" | "logging" | "errno" | "zero-fill";
export type Fate = "killed" | "survived" | "uncovered" | "equivalent" | "not-run";
export type Counts<Key extends string> = Partial<Record<Key, number>>;

export interface SourceFile {
  path: string;
  /** Null if the results were imported without their sources. */
  text: string | null;
  changed: boolean;
}

export interface Estimate {
  fep: number;
  interval: string;
  needs: number;
  needsInterval: string;
  infection: string | null;
  propagation: string | null;
}

/** A statement, or a line with mutants that belong to no statement. */
export interface Site {
  id: string;
  file: number;
  line: number;
  function: string;
  code: string;
  status: Status;
  reason: string;
  tests: number;
  estimate: Estimate | null;
  fates: Counts<Fate>;
  /** The block that holds the site's `Details`, and their index in that block. */
  block: number;
  slot: number;
}

export interface Branch {
  file: number;
  line: number;
  function: string;
  /** If no test takes the branch, a clause that says so. */
  missed: string | null;
}

export interface Change {
  /** The number of the first line of `before`. */
  line: number;
  before: string[];
  after: string[];
}

export interface Finding extends Change {
  site: number;
  problem: string;
  action: string;
  survivor: string | null;
  /** How many other survivors the statement has. */
  folded: number;
  /** The test that came nearest to killing the survivor. */
  nearestTest: number | null;
  /** What `action` asks for. */
  remedy: "input" | "assertion" | null;
  /** An earlier finding stands for this one: they are one gap, or one change to a macro. */
  follows: boolean;
  weakness: Weakness;
  /** Set if each of its living mutants has a kind. */
  kind: MutantKind | null;
}

export interface Amounts {
  kills: number;
  statements: number;
  /** Functions, blocks, branches and def-use pairs. */
  others: number;
}

/** Where a test does what no other does. */
export interface SoleSite {
  site: number;
  /** Whether this is the only test that executes the site. */
  executes: boolean;
  /** How many of the site's mutants only this test kills, and the first of those mutants. */
  kills: number;
  mutant: string | null;
}

/** A function, block, branch or def-use pair that only one test covers. */
export interface SoleCoverage {
  file: number | null;
  line: number;
  text: string;
}

/** A program that has cases counts here only for what no case kills or covers. */
export interface Contribution {
  kills: number;
  statements: number;
  alone: Amounts;
  /** From 1, in a greedy order; null if the ranked tests do all that it does. */
  rank: number | null;
  /** What the test adds to the tests that rank above it. */
  added: Amounts;
  sameAs: number | null;
  soleSites: SoleSite[];
  soleCoverage: SoleCoverage[];
}

export interface Test {
  name: string;
  command: string;
  isFromPool: boolean;
  /** The program that runs it, if it is a case. */
  caseOf: number | null;
  setAside: string;
  /** For a program that has cases, what it and they do together. */
  withCases?: { kills: number; statements: number; soleKills: number };
  /** Missing if the test takes no part. */
  gives?: Contribution;
}

export type Killers = [killers: number, mutants: number][];

export interface Summary {
  title: string;
  notices: string[];
  /** What stands in the place of findings, if there are none. */
  allClear: string;
  origin: [name: string, text: string][];
  isComplete: boolean;
  /** Options have left out some mutants. */
  isNarrowed: boolean;
  stopsAtFirstKill: boolean;
  confidence: number;
  scores: { name: string; covered: number; total: number }[];
  operators: Partial<Record<string, string>>;
  killers: Killers;
  suiteSizes: { confidence: number; tests: number; short: number }[];
  files: SourceFile[];
  sites: Site[];
  branches: Branch[];
  tests: Test[];
  /** Worst first. */
  findings: Finding[];
  /** The sites of the findings to start with. */
  top: number[];
}

/** The offsets count the bytes of `SourceFile.text` in UTF-8. */
export type Edit = [begin: number, end: number, text: string];

export interface Mutant {
  id: string;
  operator: string;
  original: string;
  replacement: string;
  file: number;
  kind?: MutantKind;
  edits: Edit[];
  fate: Fate;
  verdict: string;
  /** How many tests were run on the mutant, and on how many of them it infects the run. */
  runs: number;
  infections?: number;
  /** How many tests kill the mutant, or if it lives come nearest to that; and the first few. */
  witnesses: number;
  tests: number[];
  why?: string;
  sameAs?: string;
}

/** The truth table of a decision that has several conditions. */
export interface Decision {
  text: string;
  conditions: string[];
  evaluations: {
    /** `T`, `F` or `-` for each condition. */
    values: string;
    outcome: boolean;
    decided_by: string;
    status: string;
    missing_for: string[];
  }[];
  left_out: number;
}

export interface Details {
  /** The first few tests that execute the statement, with how many of its mutants each kills. */
  tests: [test: number, kills: number][];
  decisions?: Decision[];
  mutants: Mutant[];
}

export interface StudyTable {
  name: string;
  caption: string;
  isSummary: boolean;
  columns: { title: string; isNumeric: boolean }[];
  /** Rounded already. A missing number is `-`. */
  rows: string[][];
}

export interface Study {
  name: string;
  title: string;
  version: string;
  command: string;
  notes: string[];
  tables: StudyTable[];
  figures: { caption: string; svg: string }[];
}
