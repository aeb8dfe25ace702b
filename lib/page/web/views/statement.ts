// All that is known of one statement.

import { loadDetails } from "../data/blocks";
import { at } from "../data/lists";
import { placeOf, type Report } from "../data/report";
import type { Details, Site } from "../data/types";
import { excerpt } from "../parts/diff";
import { h, type Child } from "../parts/dom";
import { advice } from "../parts/finding";
import { code } from "../parts/highlight";
import { paged } from "../parts/paging";
import { siteHref } from "../parts/route";
import { capitalized, counted, fepText, grouped } from "../parts/text";
import { badge, muted, note, symbol, testLink } from "../parts/widgets";
import { mutantList } from "./mutants";

const TEST_PAGE = 10;

function neighbours(report: Report, site: Site): Child {
  const onLine = at(report.scopes, site.file).sites.filter(({ line }) => line === site.line);
  const link = (each: Site) =>
    h(
      "a",
      { href: siteHref(report, each), "aria-current": each === site && "true" },
      symbol(each.status),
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
  const figure = (name: string, help: string, value: string | null, interval?: string) =>
    value !== null &&
    h(
      "div",
      { title: help },
      h("dt", {}, name),
      h("dd", {}, h("b", {}, value), " ", interval && muted(interval)),
    );
  return h(
    "dl",
    { class: "figures" },
    figure("FEP", "With its 95% interval", fepText(estimate.fep), estimate.interval),
    figure("Tests", "Those that execute it", grouped(tests)),
    figure(
      "Needs",
      `Its hit number at confidence ${report.confidence}`,
      // No number of such tests would do.
      estimate.fep > 0 ? grouped(estimate.needs) : null,
      estimate.needsInterval,
    ),
    figure("Infection", "How often a mutant changes the state", estimate.infection),
    figure("Propagation", "How often such a change shows", estimate.propagation),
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
      h("code", { class: "muted" }, at(report.tests, test).command),
      " ",
      mutants.length > 0 && h("span", {}, `kills ${grouped(kills)}`),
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

/** With the mutant `openMutant` unfolded. */
export function statementPanel(report: Report, site: Site, openMutant?: string): Child {
  const found = report.findingAt.get(site);
  const rest = h("div", { "aria-busy": "true" });
  void loadDetails(site).then((details) => {
    const first = openMutant ?? found?.survivor;
    rest.replaceWith(
      h(
        "div",
        {},
        mutantList(report, details.mutants, first, openMutant !== undefined),
        testList(report, site, details),
      ),
    );
    document.querySelector(".mutant[open]")?.scrollIntoView({ block: "nearest" });
  });
  return [
    h(
      "h2",
      {},
      badge(site.status),
      " ",
      h("span", { class: "place" }, placeOf(report, site)),
      " ",
      site.function && muted(`in ${site.function}`),
    ),
    neighbours(report, site),
    h("p", {}, `${capitalized(found?.problem ?? site.reason)}.`),
    found ? advice(report, found) : site.code && excerpt(site.line, [site.code]),
    figures(report, site),
    missedBranches(report, site),
    rest,
  ];
}
