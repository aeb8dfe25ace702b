// The address says all that is shown: `#source?file=a.c&line=7`.

import { at } from "../data/lists";
import type { Report } from "../data/report";
import type { Site } from "../data/types";

export type Params = Partial<Record<string, string>>;

export interface View {
  element: HTMLElement;
  /** If this returns a promise, that settles when the whole view is in the page. */
  show(params: Params): Promise<void> | void;
  /** Brings what the parameters pick into sight again, since a link to it was followed. */
  reveal?(): void;
  /** `show` is due at every visit, even with the same parameters. */
  isVolatile?: boolean;
  /** Goes to the next or the previous item; without this, focus moves among `[data-step]`. */
  step?(by: 1 | -1, onlyFindings: boolean): void;
}

export function currentRoute(): { view: string; params: Params } {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  return { view, params: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

export function hrefOf(view: string, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]);
  const query = new URLSearchParams(given).toString().replaceAll("%2F", "/").replaceAll("%3A", ":");
  return `#${view}${query && "?"}${query}`;
}

/** Goes to `href` with no new entry in the history. */
export function redirect(href: string): void {
  history.replaceState(history.state, "", href);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Changes some parameters of the current view. */
export function amend(changes: Params): void {
  const { view, params } = currentRoute();
  redirect(hrefOf(view, { ...params, ...changes }));
}

export function siteHref(report: Report, site: Site, mutant?: string): string {
  const { file, sites } = at(report.scopes, site.file);
  const isFirst = sites.find(({ line }) => line === site.line) === site;
  return hrefOf("source", {
    file: file.path,
    line: String(site.line),
    statement: isFirst ? undefined : site.id,
    mutant,
  });
}

export const testHref = (name: string) => hrefOf("tests", { test: name });
