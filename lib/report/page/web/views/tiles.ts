// The overview's totals. Each tile shows how its figure adds up.

import { at, sum } from "../data/lists";
import type { Report } from "../data/report";
import { isNeeded, ROLES } from "../data/roles";
import { FATES, STATUSES, totalsOf, type Totals } from "../data/totals";
import type { Counts } from "../data/types";
import { h, type Child } from "../parts/dom";
import { kindRows, ledger, sumRow } from "../parts/ledger";
import { described, term } from "../parts/terms";
import { counted, grouped, percentText } from "../parts/text";
import { meter, muted, stackedBar } from "../parts/widgets";

const MAIN_CRITERIA = ["statement", "function", "branch", "all-uses", "weak-mutation"];

export const NEEDS_A_TEST =
  "The statements that are findings, or in the gap of one. In the others a new test has nothing to kill.";

export const meters = (scores: Report["scores"]) =>
  h(
    "dl",
    { class: "facts meters" },
    scores.map((score) => [h("dt", {}, term(score.name)), h("dd", {}, meter(score))]),
  );

const tile = (title: string, heading: Child, ...content: Child[]) =>
  h("section", { class: "card tile", "aria-label": title }, h("h2", {}, heading), content);

const headline = (figure: string, caption: string) =>
  h("p", {}, h("strong", {}, figure), " ", muted(caption));

function countsOf<Key extends string>(keys: Key[]): Counts<Key> {
  const counts: Counts<Key> = {};
  for (const key of keys) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}

function statementTile({ findings, sites }: Report, { statuses }: Totals) {
  const all = sum(Object.values(statuses));
  const weak = countsOf(findings.map((found) => at(sites, found.site).status));
  const verb = findings.length === 1 ? "needs" : "need";
  return tile(
    "Statements",
    "Statements",
    headline(grouped(findings.length), `of ${grouped(all)} ${verb} a test`),
    stackedBar(STATUSES.toReversed(), statuses),
    ledger(
      [
        kindRows(STATUSES, (status) => [weak[status] ?? 0, statuses[status] ?? 0]),
        sumRow("in all", findings.length, all),
      ],
      [described("need a test", NEEDS_A_TEST), "of"],
    ),
  );
}

function mutantTile({ fates, mutation }: Totals) {
  const rows = (...some: typeof FATES) => kindRows(some, (fate) => [fates[fate] ?? 0]);
  const all = sum(Object.values(fates));
  return tile(
    "Mutation score",
    term("mutation score", "Mutation score"),
    headline(percentText(mutation), `of ${counted(mutation.total, "mutant")}`),
    stackedBar(FATES.toReversed(), fates),
    ledger([
      rows("killed", "survived", "uncovered"),
      all > mutation.total && [
        sumRow("in the score", mutation.total),
        rows("equivalent", "not-run"),
      ],
      sumRow("in all", all),
    ]),
  );
}

function testTile({ tests }: Report) {
  const roles = countsOf(tests.map((test) => test.role));
  const rows = (needed: boolean) =>
    kindRows(
      ROLES.filter((role) => isNeeded(role) === needed),
      (role) => [roles[role] ?? 0],
    );
  const needed = tests.filter((test) => isNeeded(test.role)).length;
  return tile(
    "Tests",
    "Tests",
    headline(grouped(needed), `of ${grouped(tests.length)} do the work of all`),
    stackedBar(ROLES, roles),
    ledger([
      rows(true),
      needed < tests.length && [sumRow("do the work", needed), rows(false)],
      sumRow("in all", tests.length),
    ]),
  );
}

export function tiles(report: Report): Child {
  const totals = totalsOf(report.sites, report.branches);
  const criteria = report.scores.filter(({ name }) => MAIN_CRITERIA.includes(name));
  return h(
    "div",
    { class: "tiles" },
    statementTile(report, totals),
    mutantTile(totals),
    testTile(report),
    criteria.length > 0 && tile("Coverage", "Coverage", meters(criteria)),
  );
}
