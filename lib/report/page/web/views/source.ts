// One file, beside the statement that is picked in it.

import { at } from "../data/lists";
import type { Report, Scope } from "../data/report";
import type { Site } from "../data/types";
import { button, fill, h } from "../parts/dom";
import { hrefOf, redirect, siteHref, type Params, type View } from "../parts/route";
import { note } from "../parts/widgets";
import { listingKey } from "./key";
import { listing } from "./listing";
import { statementPanel } from "./statement";

function menu(label: string) {
  const element = h("select", { "aria-label": label });
  element.addEventListener("change", () => {
    location.hash = element.value;
  });
  return element;
}

const fileHref = (scope: Scope) => hrefOf("source", { file: scope.file.path });

export function source(report: Report): View {
  const files = menu("File");
  fill(
    files,
    report.scopes.map((scope) => h("option", { value: fileHref(scope) }, scope.name)),
  );
  const functions = menu("Function");
  const changed = h(
    "span",
    { class: "changed", hidden: true },
    "Changed since the run; shown as measured",
  );
  const frame = h("div", { class: "frame" });
  const panel = h("aside", { class: "panel", "aria-label": "Statement" });
  let shown: ReturnType<typeof listing> | undefined;
  let picked: { line: number; site?: Site | undefined } = { line: 0 };
  let details: ReturnType<typeof statementPanel> | undefined;

  function open(scope: Scope) {
    if (shown?.scope === scope) return shown;
    shown = listing(report, scope);
    files.value = fileHref(scope);
    fill(
      functions,
      h("option", { value: fileHref(scope) }, "Go to function"),
      scope.functions.map(({ name, sites }) =>
        h("option", { value: siteHref(report, at(sites, 0)) }, name),
      ),
    );
    changed.hidden = !scope.file.changed;
    fill(frame, shown.element);
    return shown;
  }

  function reveal() {
    shown?.select(picked.line, picked.site);
  }

  function show({ file, line, statement, mutant, fate = "" }: Params) {
    const scope =
      file === undefined
        ? (shown?.scope ?? report.scopes[0])
        : report.scopes.find((each) => each.file.path === file);
    if (!scope) {
      shown = undefined;
      details = undefined;
      fill(
        frame,
        note(
          file === undefined
            ? "These results have no source."
            : `This report has no file '${file}'.`,
        ),
      );
      fill(panel);
      return undefined;
    }
    const onLine = scope.sites.filter((each) => each.line === Number(line));
    const site = onLine.find(({ id }) => id === statement) ?? onLine[0];
    // Choosing among a statement's mutants must not move anything else.
    if (site && details?.site === site && details.openMutant === mutant) return details.show(fate);
    picked = { line: Number(line ?? 0), site };
    open(scope);
    reveal();
    functions.selectedIndex =
      1 + scope.functions.findIndex(({ sites }) => site && sites.includes(site));
    details = site && statementPanel(report, site, mutant);
    fill(panel, details?.content ?? listingKey(report));
    panel.scrollTop = 0;
    return details?.show(fate);
  }

  /** After the end of a file, stepping goes on in the next file. */
  function step(by: 1 | -1, onlyFindings: boolean) {
    if (!shown) return;
    const all = report.scopes.flatMap((scope) => scope.sites);
    const file = report.scopes.indexOf(shown.scope);
    const here = picked.site && all.indexOf(picked.site);
    const ahead = all.filter((site, index) => {
      const distance =
        here === undefined ? site.file - file || site.line - picked.line : index - here;
      return distance * by > 0 && (!onlyFindings || report.findingAt.get(site)?.follows === false);
    });
    const next = ahead.at(by > 0 ? 0 : -1);
    if (next) redirect(siteHref(report, next));
  }

  const toolbar = h(
    "div",
    { class: "toolbar" },
    files,
    functions,
    changed,
    h(
      "div",
      { class: "choices end" },
      button({ "aria-label": "Previous finding", title: "p" }, () => step(-1, true), "↑"),
      button(
        { "aria-label": "Next finding", title: "n" },
        () => step(1, true),
        h("span", { class: "wide-only" }, "Next finding "),
        "↓",
      ),
    ),
  );
  return {
    element: h("div", { class: "split" }, h("div", { class: "source" }, toolbar, frame), panel),
    show,
    reveal,
    step,
  };
}
