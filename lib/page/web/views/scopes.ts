// The overview's table of files and functions.

import { matcher } from "../data/matching";
import type { Report, Scope } from "../data/report";
import { STATUSES, totalsOf, type Share, type Totals } from "../data/totals";
import { h } from "../parts/dom";
import { filterBox } from "../parts/filters";
import { hrefOf, siteHref } from "../parts/route";
import { sortableTable, type Column } from "../parts/table";
import { grouped } from "../parts/text";
import { heatCell, meter, muted, stackedBar } from "../parts/widgets";

/** With more files than this, each starts with its functions hidden. */
const FEW_FILES = 3;

interface Row extends Totals {
  name: string;
  href: string;
  findings: number;
  functions: Row[];
}

function rowOf(report: Report, scope: Scope): Row {
  const [first] = scope.sites;
  const isFunction = first && scope.functions.length === 0;
  return {
    ...totalsOf(scope.sites, scope.branches),
    name: scope.name,
    href: isFunction ? siteHref(report, first) : hrefOf("source", { file: scope.file.path }),
    findings: scope.sites.filter((site) => report.findingAt.has(site)).length,
    functions: scope.functions.map((each) => rowOf(report, each)),
  };
}

function shareColumn(title: string, help: string, shareOf: (row: Row) => Share): Column<Row> {
  const key = (row: Row) =>
    shareOf(row).total > 0 ? shareOf(row).covered / shareOf(row).total : null;
  return { title, help, class: "share", key, cell: (row) => meter(shareOf(row)) };
}

function countColumn(title: string, help: string, key: (row: Row) => number): Column<Row> {
  return {
    title,
    help,
    class: "number",
    key,
    cell: (row) => (key(row) > 0 ? grouped(key(row)) : muted("0")),
  };
}

const COLUMNS: Column<Row>[] = [
  {
    title: "Name",
    key: (row) => row.name,
    cell: (row) => h("a", { href: row.href, "data-step": true }, row.name),
  },
  {
    title: "Statements",
    help: "By status; sorts by their number",
    class: "statuses",
    key: (row) => -row.statements.total,
    cell: (row) =>
      h("div", {}, grouped(row.statements.total), stackedBar(STATUSES.toReversed(), row.statuses)),
  },
  countColumn(
    "Need a test",
    "Statements that are uncovered, unobserved or short",
    (row) => row.findings,
  ),
  shareColumn("Covered", "Statements that a test executes", (row) => row.statements),
  shareColumn("Branches", "Branches that a test takes", (row) => row.branches),
  shareColumn("Killed", "The mutation score", (row) => row.mutation),
  countColumn(
    "Survivors",
    "Mutants that tests execute and do not kill",
    (row) => row.fates.survived ?? 0,
  ),
  {
    title: "Mean FEP",
    help: "Over the statements that have one",
    class: "share",
    key: (row) => row.meanFep,
    cell: (row) => (row.meanFep === null ? "–" : heatCell(row.meanFep)),
  },
];

export function scopeTable(report: Report) {
  const files = report.scopes.map((scope) => rowOf(report, scope));
  const box = filterBox("Filter files and functions");
  const childrenOf = (file: Row) =>
    file.functions.filter(({ name }) => matcher(box.value)(file.name, name));
  const table = sortableTable("Files and functions", COLUMNS, {
    childrenOf,
    startsOpen: (file) => files.length <= FEW_FILES || !matcher(box.value)(file.name),
  });
  return {
    element: h(
      "section",
      {},
      h("div", { class: "heading" }, h("h2", {}, "Files and functions"), box),
      table.element,
    ),
    filter(query: string) {
      box.value = query;
      table.show(files.filter((file) => matcher(query)(file.name) || childrenOf(file).length > 0));
    },
  };
}
