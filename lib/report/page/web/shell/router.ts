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
import { bookmarkOf, focusView, restoreFocus, type Bookmark } from "./focus";

const MAKERS = new Map(
  Object.entries({ overview, findings, source, tests, plots, studies, mutant: lookup }),
);

interface Visit {
  view: View;
  /** The parameters that the view shows, as JSON. */
  key?: string;
  /** How far each element was scrolled. Elements forget that when they leave the page. */
  scrolled: Map<Element, ScrollToOptions>;
}

let entryCount = 0;

/** Names the current entry of the history. A new one has no name yet. */
function historyEntry(): { entry: string; isNew: boolean } {
  const state: unknown = history.state;
  if (typeof state === "string") return { entry: state, isNew: false };
  // Entries outlive a reload.
  const entry = `${performance.timeOrigin} ${++entryCount}`;
  history.replaceState(entry, "");
  return { entry, isNew: true };
}

function markTab(name: string) {
  for (const tab of byId("tabs", HTMLElement).querySelectorAll("a"))
    if (tab.dataset["view"] === name) {
      tab.setAttribute("aria-current", "page");
      tab.href = `#${name}` + location.hash.replace(/^[^?]*/, "");
    } else tab.removeAttribute("aria-current");
}

/** Starts routing, and returns a function that gives the current view. */
export function startRouter(report: Report): () => View {
  const main = byId("view", HTMLElement);
  const visits = new Map<string, Visit>();
  /** Where the focus was last, for each entry of the history. */
  const bookmarks = new Map<string, Bookmark>();
  let currentEntry: string | undefined;
  let cameByTab = false;

  function visitOf(name: string): Visit {
    const visit: Visit = visits.get(name) ?? {
      view: (MAKERS.get(name) ?? overview)(report),
      scrolled: new Map(),
    };
    visits.set(name, visit);
    return visit;
  }

  function follow(): Visit {
    const route = currentRoute();
    const name = MAKERS.has(route.view) ? route.view : "overview";
    const visit = visitOf(name);
    const { entry, isNew } = historyEntry();
    const isBackOrForward = !isNew && entry !== currentEntry;
    const bookmark = bookmarks.get(entry);
    currentEntry = entry;

    const opens = !visit.view.element.isConnected;
    if (opens) {
      fill(main, visit.view.element);
      for (const [element, place] of visit.scrolled) element.scrollTo(place);
    }
    // Coming back to a view finds it as it was left, but a link leads to what it names.
    const key = JSON.stringify(route.params);
    const shown = key !== visit.key || visit.view.isVolatile ? visit.view.show(route.params) : null;
    if (isNew && !cameByTab) visit.view.reveal?.();
    visit.key = key;
    markTab(name);

    if (opens || document.activeElement === document.body || cameByTab) focusView();
    cameByTab = false;
    if (isBackOrForward)
      void Promise.resolve(shown).then(() => entry === currentEntry && restoreFocus(bookmark));
    return visit;
  }

  let current = follow();
  addEventListener("hashchange", () => (current = follow()));
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const isTab = link.parentElement?.id === "tabs";
    // Safari does not focus a link that is clicked.
    if (main.contains(link) && currentEntry) bookmarks.set(currentEntry, bookmarkOf(link));
    if (link.href !== location.href) {
      cameByTab = isTab;
      return;
    }
    // A link to the current address causes no `hashchange`.
    event.preventDefault();
    if (isTab) focusView();
    else current.view.reveal?.();
  });
  main.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement && currentEntry)
      bookmarks.set(currentEntry, bookmarkOf(target));
  });
  main.addEventListener(
    "scroll",
    ({ target }) => {
      if (!(target instanceof Element)) return;
      for (const element of current.scrolled.keys())
        if (!element.isConnected) current.scrolled.delete(element);
      current.scrolled.set(target, { top: target.scrollTop, left: target.scrollLeft });
    },
    { capture: true, passive: true },
  );
  return () => current.view;
}
