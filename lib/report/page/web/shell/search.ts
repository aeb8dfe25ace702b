// The search box in the header.

import type { Report } from "../data/report";
import { byId, fill, h } from "../parts/dom";
import { muted, note } from "../parts/widgets";
import { focusView } from "./focus";
import { search } from "./results";

export function startSearch(report: Report): void {
  const box = byId("search", HTMLInputElement);
  const list = byId("results", HTMLDivElement);
  let options: HTMLAnchorElement[] = [];
  let active = 0;

  function activate(index: number) {
    active = (index + options.length) % options.length;
    for (const [place, option] of options.entries())
      option.setAttribute("aria-selected", String(place === active));
    box.setAttribute("aria-activedescendant", options[active]?.id ?? "");
    options[active]?.scrollIntoView({ block: "nearest" });
  }

  function update() {
    const query = document.activeElement === box ? box.value.trim() : "";
    options = (query ? search(report, query) : []).map(({ kind, name, detail, href }, index) =>
      h(
        "a",
        { id: `result-${index}`, role: "option", href, tabindex: -1 },
        muted(kind),
        " ",
        h("b", {}, name),
        " ",
        h("code", {}, detail),
      ),
    );
    fill(list, options.length > 0 ? options : note("Nothing matches."));
    list.hidden = !query;
    box.setAttribute("aria-expanded", String(!list.hidden));
    activate(0);
  }

  for (const event of ["input", "focus", "blur"]) box.addEventListener(event, update);
  box.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") activate(active + 1);
    else if (event.key === "ArrowUp") activate(active - 1);
    else if (event.key === "Enter") options[active]?.click();
    else if (event.key === "Escape") box.value = "";
    else return;
    event.preventDefault();
  });
  // The box would lose the focus, and close the list, before the click arrived.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => {
    box.value = "";
    // A link that has left the page leads nowhere.
    setTimeout(() => document.activeElement === box && focusView());
  });
}
