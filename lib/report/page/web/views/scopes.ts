// The overview's table of files and functions.

import { WORDS } from "../data/glossary";
import { sum } from "../data/lists";
import { matcher } from "../data/matching";
import type { Report, Scope } from "../data/report";
import { STATUSES, totalsOf, type Share, type Totals } from "../data/totals";
import { h } from "../parts/dom";
import { filterBox } from "../parts/filters";
import { hrefOf, siteHref, type Params } from "../parts/route";
import { sortableTable, type Column } from "../parts/table";
import { grouped } from "../parts/text";
import { breakable, heatCell, meter, muted, stackedBar } from "../parts/widgets";
import { NEEDS_A_TEST } from "./tiles";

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

/** As in the tile above the table, this counts the infeasible ones too. */
const statementCount = (row: Row) => sum(Object.values(row.statuses));

const COLUMNS: Column<Row>[] = [
  {
    title: "Name",
    class: "name",
    key: (row) => row.name,
    cell: (row) => h("a", { href: row.href, "data-step": true }, breakable(row.name)),
  },
  {
    title: "Statements",
    help: "How many statements it has, and their statuses.",
    class: "statuses",
    key: (row) => -statementCount(row),
    cell: (row) =>
      h("div", {}, grouped(statementCount(row)), stackedBar(STATUSES.toReversed(), row.statuses)),
  },
  countColumn("Need a test", NEEDS_A_TEST, (row) => row.findings),
  shareColumn(
    "Covered",
    "The statements that a test executes, in percent.",
    (row) => row.statements,
  ),
  shareColumn("Branches", "The branches that a test takes, in percent.", (row) => row.branches),
  shareColumn("Killed", WORDS["mutation score"], (row) => row.mutation),
  countColumn(
    "Survivors",
    "How many mutants tests execute and do not kill.",
    (row) => row.fates.survived ?? 0,
  ),
  {
    title: "Mean FEP",
    help: `${WORDS.FEP} This is the mean of the statements that have one.`,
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
    nesting: {
      childrenOf,
      startsOpen: (file) => files.length <= FEW_FILES || !matcher(box.value)(file.name),
    },
  });
  let listed = { query: "", rows: files };
  function show(params: Params) {
    const { q: query = "" } = params;
    box.value = query;
    const isListed = (file: Row) => matcher(query)(file.name) || childrenOf(file).length > 0;
    if (query !== listed.query) listed = { query, rows: files.filter(isListed) };
    table.show(listed.rows, params);
  }
  return {
    element: h(
      "section",
      {},
      h("div", { class: "heading" }, h("h2", {}, "Files and functions"), box),
      table.element,
    ),
    show,
  };
}
