// A finding: what is wrong, its most telling survivor, and what to do.

import { KIND_WORDS } from "../data/glossary";
import { at } from "../data/lists";
import { placeOf, type Report } from "../data/report";
import type { Finding, MutantKind } from "../data/types";
import { diff, excerpt } from "./diff";
import { h, joined, type Child } from "./dom";
import { siteHref } from "./route";
import { described, explained } from "./terms";
import { capitalized, counted, grouped } from "./text";
import { badge, muted, note, testLink } from "./widgets";

export const kindTerm = (kind: MutantKind) => described(kind, KIND_WORDS[kind]);

export function advice(report: Report, found: Finding): Child {
  const { survivor, nearestTest, folded } = found;
  const href = siteHref(report, at(report.sites, found.site), survivor ?? undefined);
  const evidence = [
    survivor && [explained("Mutant "), h("a", { href }, survivor)],
    nearestTest !== null && ["start from ", testLink(report, nearestTest)],
    folded > 0 && explained(`${counted(folded, "more survivor")} here`),
  ];
  return [
    found.before.length > 0 && (survivor ? diff(found) : excerpt(found.line, found.before)),
    h("p", { class: "action" }, explained(`${capitalized(found.action)}.`)),
    survivor && h("p", { class: "evidence" }, joined(evidence, " · ")),
  ];
}

/** Says why there are fewer findings than statements that need a test, if there are. */
export function gapNote({ findings, leading }: Report): Child {
  const followers = findings.length - leading.length;
  return (
    followers > 0 &&
    note(
      explained(
        `${grouped(findings.length)} statements need a test: ${counted(leading.length, "finding")}, and ${grouped(followers)} more in the gaps that those begin.`,
      ),
    )
  );
}

export function findingCard(report: Report, found: Finding) {
  const site = at(report.sites, found.site);
  const link = h(
    "a",
    { class: "place", href: siteHref(report, site), "data-step": true },
    placeOf(report, site),
  );
  return h(
    "article",
    { class: `card finding ${found.weakness}` },
    h(
      "h3",
      {},
      badge(found.weakness),
      " ",
      link,
      " ",
      site.function && muted(`in ${site.function}`),
      found.kind && muted(" · ", kindTerm(found.kind)),
    ),
    h("p", {}, explained(`${capitalized(found.problem)}.`)),
    advice(report, found),
  );
}
