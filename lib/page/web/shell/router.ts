// Shows the view that the address names. Each is built when it is first wanted, and then kept.

import type { Report } from "../data/report";
import { byId, fill } from "../parts/dom";
import { currentRoute, type View } from "../parts/route";
import { findings } from "../views/findings";
import { lookup } from "../views/lookup";
import { overview } from "../views/overview";
import { plots } from "../views/plots";
import { source } from "../views/source";
import { studies } from "../views/studies";
import { tests } from "../views/tests";

const MAKERS = new Map(
  Object.entries({ overview, findings, source, tests, plots, studies, mutant: lookup }),
);

interface Visit {
  view: View;
  /** Of the parameters that it shows. */
  key?: string;
  /** Elements forget this when they leave the page. */
  scrolled: Map<Element, number>;
}

/** Gives a function that tells the current view. */
export function startRouter(report: Report): () => View {
  const main = byId("view", HTMLElement);
  const visits = new Map<string, Visit>();

  function follow(): Visit {
    const route = currentRoute();
    const name = MAKERS.has(route.view) ? route.view : "overview";
    const visit: Visit = visits.get(name) ?? {
      view: (MAKERS.get(name) ?? overview)(report),
      scrolled: new Map(),
    };
    visits.set(name, visit);
    if (!visit.view.element.isConnected) {
      fill(main, visit.view.element);
      for (const [element, top] of visit.scrolled) element.scrollTop = top;
    }
    // Coming back to a list finds it as it was left.
    const key = JSON.stringify(route.params);
    if (key !== visit.key || visit.view.isVolatile) visit.view.show(route.params);
    visit.key = key;
    for (const tab of byId("tabs", HTMLElement).querySelectorAll("a"))
      if (tab.dataset["view"] === name) {
        tab.setAttribute("aria-current", "page");
        tab.href = `#${name}` + location.hash.replace(/^[^?]*/, "");
      } else tab.removeAttribute("aria-current");
    return visit;
  }

  let current = follow();
  addEventListener("hashchange", () => (current = follow()));
  main.addEventListener(
    "scroll",
    ({ target }) => {
      if (!(target instanceof Element)) return;
      for (const element of current.scrolled.keys())
        if (!element.isConnected) current.scrolled.delete(element);
      current.scrolled.set(target, target.scrollTop);
    },
    { capture: true, passive: true },
  );
  return () => current.view;
}
