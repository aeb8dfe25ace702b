// `#mutant?id=3f9c` leads to that mutant in the source.

import { findMutant } from "../data/blocks";
import type { Report } from "../data/report";
import { h } from "../parts/dom";
import { redirect, siteHref, type Params, type View } from "../parts/route";

export function lookup(report: Report): View {
  const message = h("p", { class: "note", role: "status" });
  function show({ id = "" }: Params) {
    const asked = location.hash;
    message.textContent = `Looking for mutant ${id}…`;
    void findMutant(report.sites, id).then((found) => {
      if (location.hash !== asked) return;
      if (found) redirect(siteHref(report, found.site, found.mutant.id));
      else message.textContent = `This report has no mutant '${id}'.`;
    });
  }
  return { element: h("div", { class: "sheet" }, message), show, isVolatile: true };
}
