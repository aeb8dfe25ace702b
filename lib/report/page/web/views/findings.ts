// Every finding, worst first.

import { at } from "../data/lists";
import { matcher } from "../data/matching";
import { placeOf, type Report } from "../data/report";
import { WEAKNESSES } from "../data/totals";
import type { Finding } from "../data/types";
import { fill, h } from "../parts/dom";
import { filterBox, kindChoices } from "../parts/filters";
import { findingCard, gapNote } from "../parts/finding";
import { paged } from "../parts/paging";
import { amend, type Params, type View } from "../parts/route";
import { counted, grouped } from "../parts/text";

const PAGE = 50;

const REMEDIES = {
  "": "Any remedy",
  input: "Needs an input",
  assertion: "Needs an assertion",
  memory: "Needs a sanitizer",
  "allocation-failure": "Needs an allocation to fail",
  assert: "Is in an assert",
  logging: "Needs a check of the log",
  errno: "Needs a check of errno",
  "zero-fill": "Needs a check of undefined values",
};

const needs = (remedy: string) => (found: Finding) =>
  !remedy || (found.kind ?? found.remedy) === remedy;

/** The menu offers only the remedies that some finding needs. */
function remedyMenu({ leading }: Report) {
  const options = Object.entries(REMEDIES)
    .filter(([remedy]) => leading.some(needs(remedy)))
    .map(([value, label]) => ({ label, element: h("option", { value }) }));
  const menu = h(
    "select",
    { "aria-label": "Remedy" },
    options.map(({ element }) => element),
  );
  menu.addEventListener("change", () => amend({ remedy: menu.value }));
  return {
    element: menu,
    mark(chosen: string, among: Finding[]) {
      menu.value = chosen;
      menu.hidden = !chosen && options.length <= 2;
      for (const { label, element } of options)
        element.textContent = `${label} (${grouped(among.filter(needs(element.value)).length)})`;
    },
  };
}

export function findings(report: Report): View {
  const siteOf = (found: Finding) => at(report.sites, found.site);
  const box = filterBox("Filter by file, function or code");
  const statuses = kindChoices(
    "Status",
    WEAKNESSES,
    report.leading,
    (found) => found.weakness,
    (status) => amend({ status }),
  );
  const remedies = remedyMenu(report);
  const count = h("p", { class: "note", role: "status" });
  const list = h("div", { class: "findings" });
  const footer = h("div");

  function show({ q = "", status = "", remedy = "" }: Params) {
    box.value = q;
    const matches = matcher(q);
    const hasStatus = (found: Finding) => !status || found.weakness === status;
    const matching = report.leading.filter((found) => {
      const site = siteOf(found);
      return matches(placeOf(report, site), site.function, site.code);
    });
    statuses.mark(status, matching.filter(needs(remedy)));
    remedies.mark(remedy, matching.filter(hasStatus));
    const shown = matching.filter(hasStatus).filter(needs(remedy));
    const all = counted(report.leading.length, "finding");
    const some = shown.length < report.leading.length ? `${grouped(shown.length)} of ` : "";
    count.textContent = report.allClear || `${some}${all}, worst first.`;
    fill(
      footer,
      paged(list, shown, PAGE, (found) => findingCard(report, found)),
    );
  }

  const element = h(
    "div",
    { class: "sheet narrow" },
    h("div", { class: "toolbar" }, statuses.element, remedies.element, box),
    count,
    gapNote(report),
    list,
    footer,
  );
  return { element, show };
}
