// All that is known of one test, and what its role means.

import { ROLE_WORDS } from "../data/glossary";
import { at } from "../data/lists";
import { placeOf, type Report } from "../data/report";
import { ROLES, totalOf } from "../data/roles";
import type { SuiteTest } from "../data/suite";
import type { Amounts, Contribution, SoleCoverage, SoleSite } from "../data/types";
import { h, joined, type Child } from "../parts/dom";
import { code } from "../parts/highlight";
import { paged } from "../parts/paging";
import { hrefOf, siteHref, testHref } from "../parts/route";
import { explained } from "../parts/terms";
import { capitalized, counted, grouped } from "../parts/text";
import { badge, breakable, facts, note, testLink } from "../parts/widgets";

const PAGE = 20;

function caveat({ isComplete, isNarrowed }: Report): Child {
  return (
    (!isComplete || isNarrowed) &&
    note(
      `This run is ${isComplete ? "narrowed" : "incomplete"}, so a test may kill more than is known. Look at a whole run before you remove one.`,
    )
  );
}

export function roleKey(report: Report): Child {
  const hasCases = report.tests.some((test) => test.program);
  return [
    h("h2", {}, "Pick a test"),
    note(
      explained(
        "Tests are ranked so that each adds the most kills and coverage to those before it.",
      ),
    ),
    h(
      "dl",
      { class: "facts key" },
      ROLES.filter((role) => hasCases || role !== "program").map((role) => [
        h("dt", {}, badge(role)),
        h("dd", {}, ROLE_WORDS[role]),
      ]),
    ),
    note(
      explained(
        "The redundant tests add no kill or coverage, even together, but they still count towards hit numbers. ",
      ),
      hasCases && "A case may also set up what a later one needs. ",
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

/** Its link opens the first of the mutants that only this test kills. */
function soleSiteRow(report: Report, { site: index, executes, kills, mutant }: SoleSite) {
  const site = at(report.sites, index);
  const href = siteHref(report, site, mutant ?? undefined);
  const deeds = [executes && "executes", kills > 0 && `kills ${grouped(kills)}`];
  return h(
    "li",
    {},
    h("a", { class: "place", href }, placeOf(report, site)),
    " ",
    h("span", { class: "deed" }, joined(deeds, ", ")),
    " ",
    code(site.code),
  );
}

function soleCoverageRow(report: Report, { file, line, text }: SoleCoverage) {
  const path = file === null ? "" : at(report.files, file).path;
  const href = hrefOf("source", { file: path, line: String(line) });
  return h(
    "li",
    {},
    path && h("a", { class: "place", href }, `${path}:${line}`),
    " ",
    h("p", {}, capitalized(text)),
  );
}

function listOf<T>(title: string, items: T[], render: (item: T) => HTMLElement): Child {
  const list = h("ul", { class: "rows", "aria-label": title });
  return items.length > 0 && [h("h3", {}, title), list, paged(list, items, PAGE, render)];
}

function soleWork(report: Report, { soleSites, soleCoverage }: Contribution): Child {
  return [
    listOf(
      "What no other test executes or kills",
      soleSites.toSorted((a, b) => b.kills - a.kills),
      (sole) => soleSiteRow(report, sole),
    ),
    listOf("What no other test covers", soleCoverage, (sole) => soleCoverageRow(report, sole)),
  ];
}

function casesText({ cases }: SuiteTest): Child {
  const groups = Map.groupBy(cases, (each) => each.role);
  const present = ROLES.filter((role) => groups.has(role));
  return present.map((role) => `${grouped(groups.get(role)?.length ?? 0)} ${role}`).join(", ");
}

function figures(report: Report, { withCases }: SuiteTest, gives: Contribution): Child {
  const { kills, statements } = withCases ?? gives;
  const together = withCases && ", with its cases";
  return facts([
    ["Kills", [explained(counted(kills, "mutant")), together]],
    ["Executes", [counted(statements, "statement"), together]],
    ["Adds", gives.rank !== null && [amountsText(gives.added), `, at rank ${grouped(gives.rank)}`]],
    [withCases ? "Beyond all cases" : "Alone", amountsText(gives.alone)],
    // Beyond their cases, most programs are alike in doing nothing.
    [
      "The same as",
      !withCases &&
        gives.kills + gives.statements > 0 &&
        gives.sameAs !== null &&
        testLink(report, gives.sameAs),
    ],
  ]);
}

export function testPanel(report: Report, test: SuiteTest): Child {
  const { gives, program } = test;
  return [
    h("h2", {}, badge(test.role), " ", h("span", { class: "place" }, breakable(test.name))),
    test.command && h("pre", {}, test.command),
    h("p", {}, explained(ROLE_WORDS[test.role])),
    facts([
      ["Why", test.setAside],
      ["A case of", program && h("a", { href: testHref(program.name) }, program.name)],
      ["Cases", casesText(test)],
    ]),
    gives && [figures(report, test, gives), soleWork(report, gives), caveat(report)],
  ];
}
