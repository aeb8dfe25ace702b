// What each test adds, and which are redundant.

import { matcher } from "../data/matching";
import type { Report } from "../data/report";
import { roleOf, ROLES } from "../data/roles";
import type { Contribution, Test } from "../data/types";
import { fill, h } from "../parts/dom";
import { filterBox, kindChoices } from "../parts/filters";
import { amend, testHref, type Params, type View } from "../parts/route";
import { sortableTable, type Column } from "../parts/table";
import { grouped } from "../parts/text";
import { badge, muted, note } from "../parts/widgets";
import { roleKey, testPanel } from "./test";

function countColumn(
  title: string,
  help: string,
  countOf: (gives: Contribution) => number,
): Column<Test> {
  return {
    title,
    help,
    class: "number",
    key: ({ gives }) => (gives ? countOf(gives) : null),
    cell: ({ gives }) => gives && (countOf(gives) > 0 ? grouped(countOf(gives)) : muted("0")),
  };
}

/** A click keeps the filters; a copied link is to the test alone. */
function picker({ name }: Test) {
  const link = h("a", { href: testHref(name), "data-step": true }, name);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    amend({ test: name });
  });
  return link;
}

const rankOf = ({ gives }: Test) => gives?.rank ?? null;

const COLUMNS: Column<Test>[] = [
  {
    title: "#",
    help: "Each test adds the most to those before it",
    class: "rank",
    key: rankOf,
    cell: (test) => rankOf(test)?.toString(),
  },
  {
    title: "Test",
    class: "test",
    key: (test) => test.name,
    cell: (test) => [picker(test), " ", h("code", { class: "muted" }, test.command)],
  },
  {
    title: "Role",
    key: (test) => ROLES.indexOf(roleOf(test)),
    cell: (test) => badge(roleOf(test)),
  },
  countColumn("Statements", "Those that it executes", (gives) => gives.statements),
  countColumn("Kills", "The mutants that it kills", (gives) => gives.kills),
  countColumn(
    "New kills",
    "Those that no test of an earlier rank kills",
    (gives) => gives.added.kills,
  ),
  countColumn("Sole kills", "Those that no other test kills", (gives) => gives.alone.kills),
];

export function tests(report: Report): View {
  const last = report.tests.length + 1;
  const ranked = report.tests.toSorted((a, b) => (rankOf(a) ?? last) - (rankOf(b) ?? last));
  const box = filterBox("Filter by name or command");
  const roles = kindChoices("Role", ROLES, report.tests, roleOf, (role) => amend({ role }));
  const table = sortableTable("Tests", COLUMNS);
  const panel = h("aside", { class: "panel", "aria-label": "Test" });
  let listed: string | undefined;

  function show({ q = "", role = "", test }: Params) {
    box.value = q;
    roles.mark(role);
    // Picking a test must not move the list.
    if (listed !== `${role} ${q}`) {
      listed = `${role} ${q}`;
      const matches = matcher(q);
      table.show(
        ranked.filter(
          (each) => (!role || roleOf(each) === role) && matches(each.name, each.command),
        ),
      );
    }
    for (const link of table.element.querySelectorAll("a"))
      link.setAttribute("aria-current", String(link.textContent === test));
    const picked = report.tests.find(({ name }) => name === test);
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
  return { element: h("div", { class: "split tests" }, list, panel), show };
}
