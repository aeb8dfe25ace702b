// All that is known of one statement.

import { loadDetails } from "../data/blocks";
import { WORDS } from "../data/glossary";
import { at } from "../data/lists";
import { placeOf, type Report } from "../data/report";
import type { Details, Site } from "../data/types";
import { excerpt } from "../parts/diff";
import { h, type Child } from "../parts/dom";
import { advice } from "../parts/finding";
import { code } from "../parts/highlight";
import { paged } from "../parts/paging";
import { siteHref } from "../parts/route";
import { described, explained } from "../parts/terms";
import { capitalized, counted, fepText, grouped } from "../parts/text";
import { badge, briefCommand, loneSymbol, muted, note, testLink } from "../parts/widgets";
import { truthTable } from "./decisions";
import { mutantList } from "./mutants";

const TEST_PAGE = 10;

function neighbours(report: Report, site: Site): Child {
  const onLine = at(report.scopes, site.file).sites.filter(({ line }) => line === site.line);
  const link = (each: Site) =>
    h(
      "a",
      { href: siteHref(report, each), "aria-current": each === site && "true" },
      loneSymbol(each.status),
      code(each.code),
    );
  return (
    site.line > 0 &&
    onLine.length > 1 &&
    h("nav", { class: "neighbours", "aria-label": "Statements of this line" }, onLine.map(link))
  );
}

function figures(report: Report, { estimate, tests }: Site): Child {
  if (!estimate) return undefined;
  const figure = (name: string, meaning: string, value: string | null, interval?: string) =>
    value !== null &&
    h(
      "div",
      {},
      h("dt", {}, described(name, interval ? `${meaning} Below is its 95% interval.` : meaning)),
      h("dd", {}, h("b", {}, value), " ", interval && muted(interval)),
    );
  return h(
    "dl",
    { class: "figures" },
    figure("FEP", WORDS.FEP, fepText(estimate.fep), estimate.interval),
    figure("Tests", "How many tests execute it.", grouped(tests)),
    figure(
      "Hit number",
      `${WORDS["hit number"]} Here that is ${report.confidence}.`,
      // At an FEP of 0, no number of tests would be enough.
      estimate.fep > 0 ? grouped(estimate.needs) : null,
      estimate.needsInterval,
    ),
    figure("Infection", WORDS.infection, estimate.infection),
    figure("Propagation", WORDS.propagation, estimate.propagation),
  );
}

function missedBranches(report: Report, site: Site): Child {
  const missed = at(report.scopes, site.file).branches.flatMap((branch) =>
    branch.line === site.line ? (branch.missed ?? []) : [],
  );
  return (
    site.tests > 0 &&
    missed.length > 0 && [
      h("h3", {}, "Branches missed on this line"),
      missed.map((text) => h("p", {}, text)),
    ]
  );
}

function testList(report: Report, site: Site, { tests, mutants }: Details): Child {
  if (tests.length === 0) return undefined;
  const list = h("ul", { class: "rows", "aria-label": "Tests that execute it" });
  const more = paged(list, tests, TEST_PAGE, ([test, kills]) =>
    h(
      "li",
      {},
      testLink(report, test),
      " ",
      mutants.length > 0 && h("span", { class: "deed" }, `kills ${grouped(kills)}`),
      " ",
      briefCommand(at(report.tests, test)),
    ),
  );
  return [
    h("h3", {}, "Tests that execute it"),
    list,
    more,
    tests.length < site.tests &&
      note(
        `The report lists ${grouped(tests.length)} of ${counted(site.tests, "test")}, the shortest first.`,
      ),
  ];
}

/** The panel for `site`, with the mutant `openMutant` unfolded. */
export function statementPanel(report: Report, site: Site, openMutant?: string) {
  const found = report.findingAt.get(site);
  const rest = h("div", { "aria-busy": "true" });
  const loaded = loadDetails(site).then((details) => {
    const first = openMutant ?? found?.survivor;
    const mutants = mutantList(report, details.mutants, first, openMutant !== undefined);
    const tables = site.tests > 0 && details.decisions?.map(truthTable);
    rest.replaceWith(h("div", {}, mutants.content, tables, testList(report, site, details)));
    return mutants;
  });
  /** Lists the mutants of `fate`, or all for "". */
  async function show(fate: string) {
    (await loaded).show(fate);
  }
  const content = [
    h(
      "h2",
      {},
      badge(found?.weakness ?? site.status),
      " ",
      h("span", { class: "place" }, placeOf(report, site)),
      " ",
      site.function && muted(`in ${site.function}`),
    ),
    neighbours(report, site),
    h("p", {}, explained(`${capitalized(found?.problem ?? site.reason)}.`)),
    found ? advice(report, found) : site.code && excerpt(site.line, [site.code]),
    figures(report, site),
    missedBranches(report, site),
    rest,
  ];
  return { site, openMutant, content, show };
}
