// All that is known of one test, and what its role means.

import { at } from "../data/lists";
import type { Report } from "../data/report";
import { roleOf, ROLES, totalOf, type Role } from "../data/roles";
import type { Amounts, Contribution, Test } from "../data/types";
import { h, joined, type Child } from "../parts/dom";
import { code } from "../parts/highlight";
import { paged } from "../parts/paging";
import { counted, grouped } from "../parts/text";
import { badge, facts, note, siteLink, testLink } from "../parts/widgets";

const PAGE = 20;

const MEANINGS: Record<Role, string> = {
  essential: "It kills or covers something that no other test does.",
  useful: "It adds to the tests ranked before it, though others could stand in for it.",
  redundant: "The essential and useful tests kill and cover all that it does.",
  "set-aside": "It takes no part in the results.",
};

function caveat({ isComplete }: Report): Child {
  return (
    !isComplete &&
    note("Roles rest on the cells that were run. A test may kill more than is known.")
  );
}

export function roleKey(report: Report): Child {
  return [
    h("h2", {}, "Pick a test"),
    note("Tests are ranked so that each adds the most kills and coverage to those before it."),
    h(
      "dl",
      { class: "facts key" },
      ROLES.map((role) => [h("dt", {}, badge(role)), h("dd", {}, MEANINGS[role])]),
    ),
    note(
      "All redundant tests can go at once with no loss of kills or coverage, but they still count towards hit numbers. ",
      h("code", {}, "fep minimize"),
      " finds the smallest suite.",
    ),
    caveat(report),
  ];
}

function amountsText(amounts: Amounts): Child {
  const { kills, statements, others } = amounts;
  if (totalOf(amounts) === 0) return "nothing";
  return joined(
    [
      kills > 0 && counted(kills, "kill"),
      statements > 0 && counted(statements, "statement"),
      others > 0 && counted(others, "other coverage requirement"),
    ],
    ", ",
  );
}

function soleSites(report: Report, gives: Contribution): Child {
  const list = h("ul", { class: "rows" });
  const more = paged(
    list,
    gives.soleSites.toSorted(([, a], [, b]) => b - a),
    PAGE,
    ([index, kills]) => {
      const site = at(report.sites, index);
      return h(
        "li",
        {},
        siteLink(report, site),
        " ",
        code(site.code),
        " ",
        h("span", {}, kills > 0 ? `kills ${grouped(kills)}` : "executes"),
      );
    },
  );
  return gives.soleSites.length > 0 && [h("h3", {}, "What no other test does"), list, more];
}

export function testPanel(report: Report, test: Test): Child {
  const { gives } = test;
  return [
    h("h2", {}, badge(roleOf(test)), " ", h("span", { class: "place" }, test.name)),
    test.command && h("pre", {}, test.command),
    h("p", {}, MEANINGS[roleOf(test)]),
    test.setAside && facts([["Why", test.setAside]]),
    gives && [
      facts([
        ["Kills", counted(gives.kills, "mutant")],
        ["Executes", counted(gives.statements, "statement")],
        [
          "Adds",
          gives.rank !== null && [amountsText(gives.added), `, at rank ${grouped(gives.rank)}`],
        ],
        ["Alone", amountsText(gives.alone)],
        ["The same as", gives.sameAs !== null && testLink(report, gives.sameAs)],
      ]),
      gives.hasCases && note("This whole program counts only for what no case kills or covers."),
      soleSites(report, gives),
      caveat(report),
    ],
  ];
}
