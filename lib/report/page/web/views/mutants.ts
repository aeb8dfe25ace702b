// A statement's mutants, survivors first. Each unfolds to its diff and its tests.

import { applyEdits } from "../data/changes";
import { at } from "../data/lists";
import type { Report } from "../data/report";
import { FATES } from "../data/totals";
import type { Change, Mutant } from "../data/types";
import { diff, inlineDiff } from "../parts/diff";
import { fill, h, joined, type Child } from "../parts/dom";
import { kindChoices } from "../parts/filters";
import { kindTerm } from "../parts/finding";
import { paged } from "../parts/paging";
import { amend, hrefOf } from "../parts/route";
import { described, explained, term } from "../parts/terms";
import { counted, grouped } from "../parts/text";
import { facts, muted, symbol, testLink } from "../parts/widgets";

const PAGE = 20;
const MOST_TESTS = 40;

/** For each verdict of a living mutant, what the tests that come nearest to killing it do. */
const WITNESSES: Partial<Record<string, string>> = {
  bypassed: "Skipped by",
  uninfected: "Reached by",
  survived: "Survives",
};

const VERDICTS: Partial<Record<string, string>> = {
  "not-run": "No test was tried on it.",
  "not-executed": "No test executes its statement.",
  bypassed: "Tests execute its statement, but skip the part that it changes.",
  uninfected: "Tests reach it, and it always acts as the original does.",
  survived: "It acts otherwise than the original, and no test notices.",
  different: "A test fails on it, or gives another result.",
  crashed: "It crashes in a test.",
  "timed-out": "It runs out of steps or time in a test.",
};

const mutantLink = (id: string) => h("a", { href: hrefOf("mutant", { id }) }, id);

function witnesses(report: Report, { tests, witnesses: count }: Mutant): Child {
  const named = tests.slice(0, MOST_TESTS).map((test) => testLink(report, test));
  return (
    count > 0 && [
      joined(named, ", "),
      count > named.length && ` and ${grouped(count - named.length)} more`,
    ]
  );
}

function explanation(report: Report, mutant: Mutant, change: Change | undefined): Child {
  const { fate, verdict, runs, infections, operator, kind, sameAs } = mutant;
  return [
    change && diff(change),
    mutant.why && h("p", {}, explained(mutant.why)),
    facts([
      [
        fate === "killed" ? "Killed by" : (WITNESSES[verdict] ?? "Tests"),
        witnesses(report, mutant),
      ],
      [
        "Run on",
        runs > 0 && [
          counted(runs, "test"),
          infections !== undefined && `; takes effect in ${grouped(infections)}`,
        ],
      ],
      [
        described("Verdict", "The nearest that any test comes to killing it."),
        described(verdict, VERDICTS[verdict]),
      ],
      [
        term("operator", "Operator"),
        operator && [operator, " ", muted(report.operators[operator])],
      ],
      ["Kind", kind && kindTerm(kind)],
      ["Duplicate of", sameAs && mutantLink(sameAs)],
      ["Id", mutantLink(mutant.id)],
    ]),
  ];
}

function changeOf(report: Report, { file, edits }: Mutant): Change | undefined {
  const { text } = at(report.files, file);
  return text === null || edits.length === 0
    ? undefined
    : applyEdits(new TextEncoder().encode(text), edits);
}

function headline({ id, original, replacement }: Mutant, change: Change | undefined): Child {
  if (change) return inlineDiff(change);
  return original || replacement ? [h("del", {}, original), h("ins", {}, replacement)] : id;
}

function mutantRow(report: Report, mutant: Mutant, isOpen: boolean) {
  const outcome = mutant.fate === "killed" ? `killed by ${grouped(mutant.witnesses)}` : mutant.fate;
  const change = changeOf(report, mutant);
  const row = h(
    "details",
    { class: "mutant", open: isOpen },
    h(
      "summary",
      {},
      symbol(mutant.fate),
      h("code", {}, headline(mutant, change)),
      " ",
      muted(outcome),
    ),
  );
  const explain = () => {
    if (row.open && row.childElementCount === 1)
      row.append(h("div", {}, explanation(report, mutant, change)));
  };
  row.addEventListener("toggle", explain);
  explain();
  return row;
}

/** The mutant `first` leads, and is unfolded if `opensFirst`. */
export function mutantList(
  report: Report,
  mutants: Mutant[],
  first: string | null | undefined,
  opensFirst: boolean,
) {
  const rank = ({ id, fate }: Mutant) => (id === first ? -1 : FATES.indexOf(fate));
  // Among killed mutants, those that few tests kill are the most informative.
  const rarity = (mutant: Mutant) => (mutant.fate === "killed" ? mutant.witnesses : 0);
  const sorted = mutants.toSorted((a, b) => rank(a) - rank(b) || rarity(a) - rarity(b));
  const list = h("div", { class: "mutants" });
  const footer = h("div");
  const fates = kindChoices(
    "Fate",
    FATES,
    mutants,
    (mutant) => mutant.fate,
    (fate) => amend({ fate }),
  );
  function show(fate: string) {
    fates.mark(fate);
    const shown = sorted.filter((mutant) => !fate || mutant.fate === fate);
    fill(
      footer,
      paged(list, shown, PAGE, (mutant) =>
        mutantRow(report, mutant, opensFirst && mutant.id === first),
      ),
    );
    list.querySelector(".mutant[open]")?.scrollIntoView({ block: "nearest" });
  }
  const heading = h("h3", {}, term("mutant", "Mutants"));
  return { content: mutants.length > 0 && [heading, fates.element, list, footer], show };
}
