// Every finding, worst first.

import { at } from "../data/lists";
import { matcher } from "../data/matching";
import { placeOf, type Report } from "../data/report";
import { STATUSES } from "../data/totals";
import type { Finding } from "../data/types";
import { fill, h } from "../parts/dom";
import { filterBox, kindChoices } from "../parts/filters";
import { findingCard } from "../parts/finding";
import { paged } from "../parts/paging";
import { amend, type Params, type View } from "../parts/route";
import { counted } from "../parts/text";
import { note } from "../parts/widgets";

const PAGE = 50;

function remedyMenu(report: Report) {
  const menu = h(
    "select",
    { "aria-label": "Remedy", hidden: !report.leading.some((found) => found.remedy) },
    h("option", { value: "" }, "Any remedy"),
    h("option", { value: "input" }, "Needs an input"),
    h("option", { value: "assertion" }, "Needs an assertion"),
  );
  menu.addEventListener("change", () => amend({ remedy: menu.value }));
  return menu;
}

export function findings(report: Report): View {
  const siteOf = (found: Finding) => at(report.sites, found.site);
  const box = filterBox("Filter by file, function or code");
  const statuses = kindChoices(
    "Status",
    STATUSES,
    report.leading,
    (found) => siteOf(found).status,
    (status) => amend({ status }),
  );
  const remedies = remedyMenu(report);
  const count = h("p", { class: "note", role: "status" });
  const list = h("div", { class: "findings" });
  const footer = h("div");
  const followers = report.findings.length - report.leading.length;

  function show({ q = "", status = "", remedy = "" }: Params) {
    box.value = q;
    statuses.mark(status);
    remedies.value = remedy;
    const matches = matcher(q);
    const shown = report.leading.filter((found) => {
      const site = siteOf(found);
      return (
        (!status || site.status === status) &&
        (!remedy || found.remedy === remedy) &&
        matches(placeOf(report, site), site.function, site.code)
      );
    });
    count.textContent = report.allClear || `${counted(shown.length, "finding")}, worst first.`;
    fill(
      footer,
      paged(list, shown, PAGE, (found) => findingCard(report, found)),
    );
  }

  const element = h(
    "div",
    { class: "sheet narrow" },
    h("div", { class: "toolbar" }, statuses.element, remedies, box),
    count,
    list,
    footer,
    followers > 0 &&
      note(
        `A gap in the coverage is one finding, so ${counted(followers, "more uncovered statement")} can be seen only in the source.`,
      ),
  );
  return { element, show };
}
