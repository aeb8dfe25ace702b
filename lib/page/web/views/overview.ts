// The scores, the findings to start with, and where the run came from.

import { at, sum } from "../data/lists";
import type { Report } from "../data/report";
import { roleOf, ROLES, type Role } from "../data/roles";
import { FATES, STATUSES, totalsOf } from "../data/totals";
import type { Counts } from "../data/types";
import { h, type Child } from "../parts/dom";
import { findingCard } from "../parts/finding";
import { hrefOf, type View } from "../parts/route";
import { counted, grouped, percentText } from "../parts/text";
import { facts, legend, meter, muted, note, stackedBar, type Kind } from "../parts/widgets";
import { scopeTable } from "./scopes";

const MAIN_CRITERIA = ["statement", "function", "branch", "all-uses", "weak-mutation"];

const meters = (scores: Report["scores"]) =>
  h("div", { class: "meters" }, facts(scores.map((score) => [score.name, meter(score)])));

const titled = (title: string, content: Child) =>
  h(
    "section",
    { "aria-label": title },
    h("div", { class: "heading" }, h("h2", {}, title)),
    h("div", { class: "card" }, content),
  );

function tile<Key extends Kind>(
  title: string,
  figure: string,
  caption: string,
  order: readonly Key[],
  counts: Counts<Key>,
) {
  return h(
    "section",
    { class: "card tile", "aria-label": title },
    h("h2", {}, title),
    h("p", {}, h("strong", {}, figure), " ", muted(caption)),
    stackedBar(order, counts),
    legend(order, counts),
  );
}

function testTile({ tests }: Report) {
  const roles: Counts<Role> = {};
  for (const role of tests.map(roleOf)) roles[role] = (roles[role] ?? 0) + 1;
  const needed = (roles.essential ?? 0) + (roles.useful ?? 0);
  return tile(
    "Tests",
    grouped(needed),
    `of ${grouped(tests.length)} do the work of all`,
    ROLES,
    roles,
  );
}

function tiles(report: Report): Child {
  const { statuses, fates, mutation } = totalsOf(report.sites, report.branches);
  const statements = sum(Object.values(statuses));
  const weak = report.findings.length;
  const criteria = report.scores.filter(({ name }) => MAIN_CRITERIA.includes(name));
  return h(
    "div",
    { class: "tiles" },
    tile(
      "Statements",
      grouped(weak),
      `of ${grouped(statements)} ${weak === 1 ? "needs" : "need"} a test`,
      STATUSES.toReversed(),
      statuses,
    ),
    tile(
      "Mutation score",
      percentText(mutation),
      `of ${counted(mutation.total, "mutant")}`,
      FATES.toReversed(),
      fates,
    ),
    testTile(report),
    criteria.length > 0 &&
      h(
        "section",
        { class: "card tile", "aria-label": "Coverage" },
        h("h2", {}, "Coverage"),
        meters(criteria),
      ),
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
      h("a", { href: hrefOf("findings") }, "All findings"),
    ),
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
  return {
    element,
    show: ({ q = "" }) => scopes.filter(q),
  };
}
