// What each test adds, and which are redundant. Cases stand under their program.

import { sum } from "../data/lists";
import { matcher } from "../data/matching";
import type { Report } from "../data/report";
import { isNeeded, ROLES } from "../data/roles";
import type { SuiteTest } from "../data/suite";
import { fill, h, type Child } from "../parts/dom";
import { filterBox, kindChoices } from "../parts/filters";
import { amend, testHref, type Params, type View } from "../parts/route";
import { sortableTable, type Column } from "../parts/table";
import { counted, grouped } from "../parts/text";
import { badge, breakable, briefCommand, muted, note } from "../parts/widgets";
import { roleKey, testPanel } from "./test";

/** With more cases than this in the list, each program starts with its own hidden. */
const FEW_CASES = 500;

function countColumn(
  title: string,
  help: string,
  countOf: (test: SuiteTest) => number | undefined,
): Column<SuiteTest> {
  return {
    title,
    help,
    class: "number",
    key: (test) => countOf(test) ?? null,
    cell(test) {
      const count = countOf(test);
      return count !== undefined && (count > 0 ? grouped(count) : muted("0"));
    },
  };
}

/** A click keeps the filters; a copied link is to the test alone. */
function picker({ name, ownName }: SuiteTest) {
  const link = h("a", { href: testHref(name), "data-step": true }, breakable(ownName));
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    amend({ test: name });
  });
  return link;
}

function neededCases({ cases }: SuiteTest): Child {
  const needed = cases.filter((each) => isNeeded(each.role)).length;
  return cases.length > 0 && muted(`${grouped(needed)} of ${counted(cases.length, "case")} needed`);
}

/** A program stands where its best case does. */
function bestRank(test: SuiteTest): number | null {
  const ranks = [test, ...test.cases].flatMap(({ gives }) => gives?.rank ?? []);
  return ranks.length > 0 ? ranks.reduce((a, b) => Math.min(a, b)) : null;
}

function byRank(tests: SuiteTest[]): SuiteTest[] {
  const ranks = new Map(tests.map((test) => [test, bestRank(test) ?? Number.MAX_SAFE_INTEGER]));
  return tests.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0));
}

const WITH_CASES = " A program's figure is that of it and its cases together.";

const COLUMNS: Column<SuiteTest>[] = [
  {
    title: "Rank",
    help: "Each test adds the most kills and coverage to those before it.",
    class: "rank",
    key: bestRank,
    cell: ({ gives }) => gives?.rank?.toString(),
  },
  {
    title: "Test",
    class: "test",
    key: (test) => test.name,
    cell: (test) => [picker(test), " ", neededCases(test), briefCommand(test)],
  },
  {
    title: "Role",
    help: "What the suite would lose without it.",
    key: (test) => ROLES.indexOf(test.role),
    cell: (test) => badge(test.role),
  },
  countColumn(
    "Statements",
    `How many statements it executes.${WITH_CASES}`,
    ({ withCases, gives }) => (withCases ?? gives)?.statements,
  ),
  countColumn(
    "Kills",
    `How many mutants it notices.${WITH_CASES}`,
    ({ withCases, gives }) => (withCases ?? gives)?.kills,
  ),
  countColumn(
    "New kills",
    `How many of those no test of an earlier rank kills.${WITH_CASES}`,
    (test) => test.gives && sum([test, ...test.cases].map(({ gives }) => gives?.added.kills ?? 0)),
  ),
  countColumn(
    "Sole kills",
    `How many of those no other test kills.${WITH_CASES}`,
    ({ withCases, gives }) => withCases?.soleKills ?? gives?.alone.kills,
  ),
];

export function tests(report: Report): View {
  const outermost = byRank(report.tests.filter((test) => !test.program));
  const box = filterBox("Filter by name or command");
  const roles = kindChoices(
    "Role",
    ROLES,
    report.tests,
    (test) => test.role,
    (role) => amend({ role }),
  );
  const panel = h("aside", { class: "panel", "aria-label": "Test" });
  let listed = { filters: "", tests: new Set<SuiteTest>(), rows: outermost, opensAll: true };
  let picked: SuiteTest | undefined;
  const childrenOf = ({ cases }: SuiteTest) => byRank(cases.filter((it) => listed.tests.has(it)));
  const table = sortableTable("Tests", COLUMNS, {
    nesting: { childrenOf, startsOpen: (test) => listed.opensAll || test === picked?.program },
  });

  /** A program is listed with any of its cases, even if the filters leave it out. */
  function filter(query: string, role: string) {
    const filters = `${role} ${query}`;
    // Picking a test must not move the list.
    if (filters === listed.filters) return;
    const matches = matcher(query);
    const matching = report.tests.filter((test) => matches(test.name, test.command));
    roles.mark(role, matching);
    const shown = new Set(matching.filter((test) => !role || test.role === role));
    listed = {
      filters,
      tests: shown,
      rows: outermost.filter((test) => [test, ...test.cases].some((each) => shown.has(each))),
      opensAll: [...shown].filter((test) => test.program).length <= FEW_CASES,
    };
  }

  function markPicked() {
    const href = picked && testHref(picked.name);
    for (const link of table.element.querySelectorAll("a"))
      link.ariaCurrent = String(link.getAttribute("href") === href);
  }

  function reveal() {
    table.element.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }

  function show(params: Params) {
    const { q = "", role = "", test } = params;
    const before = picked;
    picked = report.tests.find(({ name }) => name === test);
    box.value = q;
    filter(q, role);
    table.show(listed.rows, params);
    markPicked();
    if (picked !== before) reveal();
    fill(
      panel,
      picked
        ? testPanel(report, picked)
        : [test && note(`This report has no test '${test}'.`), roleKey(report)],
    );
  }

  const list = h(
    "div",
    { class: "sheet" },
    h("div", { class: "toolbar" }, roles.element, box),
    table.element,
  );
  return { element: h("div", { class: "split tests" }, list, panel), show, reveal };
}
