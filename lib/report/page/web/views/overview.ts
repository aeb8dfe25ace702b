// The scores, the findings to start with, and where the run came from.

import { at } from "../data/lists";
import type { Report } from "../data/report";
import { h, type Child } from "../parts/dom";
import { findingCard, gapNote } from "../parts/finding";
import { hrefOf, type View } from "../parts/route";
import { term } from "../parts/terms";
import { counted } from "../parts/text";
import { facts, note } from "../parts/widgets";
import { scopeTable } from "./scopes";
import { meters, tiles } from "./tiles";

const titled = (title: string, content: Child) =>
  h(
    "section",
    { "aria-label": title },
    h("div", { class: "heading" }, h("h2", {}, title)),
    h("div", { class: "card" }, content),
  );

function introduction({ sites }: Report) {
  return h(
    "p",
    { class: "note introduction" },
    sites.some((site) => Object.keys(site.fates).length > 0) && [
      "Each ",
      term("mutant"),
      " is the program with one small change. A test that notices the change ",
      term("kill", "kills"),
      " it, and a ",
      term("survivor"),
      " shows a test that is missing. ",
    ],
    "Point at a dotted word, or tap it, for its meaning.",
  );
}

function firstFindings(report: Report): Child {
  const findings = report.top.flatMap((site) => report.findingAt.get(at(report.sites, site)) ?? []);
  if (findings.length === 0) return note(report.allClear);
  return [
    h(
      "div",
      { class: "heading" },
      h("h2", {}, "Start here"),
      h("a", { href: hrefOf("findings") }, `See ${counted(report.leading.length, "finding")}`),
    ),
    gapNote(report),
    h(
      "div",
      { class: "findings first" },
      findings.map((found) => findingCard(report, found)),
    ),
  ];
}

export function overview(report: Report): View {
  const scopes = scopeTable(report);
  const element = h(
    "div",
    { class: "sheet" },
    introduction(report),
    tiles(report),
    firstFindings(report),
    scopes.element,
    h(
      "div",
      { class: "closing" },
      titled("Every criterion", meters(report.scores)),
      titled("This run", facts(report.origin)),
    ),
  );
  return { element, show: scopes.show };
}
