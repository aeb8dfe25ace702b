// How to read the heat map.

import type { Report } from "../data/report";
import { h, type Child } from "../parts/dom";
import { badge, heatClass, HEAT_STEPS, note } from "../parts/widgets";

const entry = (sign: Child, meaning: string) => [h("dt", {}, sign), h("dd", {}, meaning)];

export function listingKey({ confidence }: Report): Child {
  const swatch = (most: number) =>
    h("span", { class: `heat ${heatClass(most)}` }, most > 0 ? `≤ ${most}` : "0");
  const hits = (state: string, count: string) => h("span", { class: `hits ${state}` }, count);
  return [
    h("h2", {}, "Pick a statement"),
    note(
      "Click a line to see its mutants and tests, or press ",
      h("kbd", {}, "n"),
      " for the next finding.",
    ),
    h("h3", {}, "FEP"),
    h(
      "p",
      {},
      "Fault exposure potential estimates the chance that a test which executes a statement exposes a fault in it. Faults hide where it is low.",
    ),
    h("div", { class: "scale" }, HEAT_STEPS.map(swatch)),
    h("h3", {}, "Tests"),
    h(
      "dl",
      { class: "facts key" },
      entry(hits("all", "12"), "So many tests execute it."),
      entry(hits("part", "12"), "No test takes one of its branches."),
      entry(hits("none", "0"), "No test executes it."),
    ),
    h("h3", {}, "Findings"),
    h(
      "dl",
      { class: "facts key" },
      entry(badge("uncovered"), "No test executes it."),
      entry(badge("unobserved"), "Tests execute it, and kill none of its mutants."),
      entry(
        badge("short"),
        `It has too few tests to expose a fault with confidence ${confidence}.`,
      ),
    ),
    note("A line with several statements shows the worst of each figure."),
  ];
}
