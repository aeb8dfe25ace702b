// How to read the heat map.

import { STATUS_WORDS, WORDS } from "../data/glossary";
import type { Report } from "../data/report";
import { WEAKNESSES } from "../data/totals";
import { h, type Child } from "../parts/dom";
import { explained } from "../parts/terms";
import { badge, heatClass, HEAT_STEPS, note } from "../parts/widgets";

const entry = (sign: Child, meaning: string) => [
  h("dt", {}, sign),
  h("dd", {}, explained(meaning)),
];

export function listingKey({ findingAt }: Report): Child {
  const flagged = new Set([...findingAt.values()].map((found) => found.weakness));
  const swatch = (most: number) =>
    h("span", { class: `heat ${heatClass(most)}` }, most > 0 ? `≤ ${most}` : "0");
  const hits = (state: string, count: string) => h("span", { class: `hits ${state}` }, count);
  return [
    h("h2", {}, "Pick a statement"),
    note(
      explained("Click a line to see its mutants and tests, or press "),
      h("kbd", {}, "n"),
      " for the next finding.",
    ),
    h("h3", {}, "FEP"),
    h("p", {}, WORDS.FEP),
    h("div", { class: "scale" }, HEAT_STEPS.map(swatch)),
    h("h3", {}, "Tests"),
    h(
      "dl",
      { class: "facts key" },
      entry(hits("all", "12"), "So many tests execute it."),
      entry(hits("part", "12"), "No test takes one of its branches."),
      entry(hits("none", "0"), "No test executes it."),
    ),
    flagged.size > 0 && h("h3", {}, "Findings"),
    h(
      "dl",
      { class: "facts key" },
      WEAKNESSES.filter((weakness) => flagged.has(weakness)).map((weakness) =>
        entry(badge(weakness), STATUS_WORDS[weakness]),
      ),
    ),
    note("A line with several statements shows the worst of each figure."),
  ];
}
