// A file's lines as a heat map of FEP, beside coverage. Lines are built as they come into sight.

import { at, leastBy } from "../data/lists";
import type { Report, Scope } from "../data/report";
import { isExecutable, STATUSES, WEAKNESSES } from "../data/totals";
import type { Site } from "../data/types";
import { h } from "../parts/dom";
import { painted, tokenLines, type Token } from "../parts/highlight";
import { hrefOf, siteHref } from "../parts/route";
import { described, term } from "../parts/terms";
import { counted, grouped } from "../parts/text";
import { heatCell, heatClass, loneSymbol } from "../parts/widgets";

const CHUNK = 100;

interface Line {
  number: number;
  tokens: Token[];
  sites: Site[];
}

function linesOf({ file, sites }: Scope): Line[] {
  const texts = file.text === null ? [] : tokenLines(file.text.replace(/\n$/, ""));
  const lines = texts.map((tokens, index): Line => ({ number: index + 1, tokens, sites: [] }));
  // Results that were imported with no source still list their statements.
  for (const site of sites)
    if (site.line >= 1 && site.line <= texts.length) lines[site.line - 1]?.sites.push(site);
    else
      lines.push({
        number: site.line,
        tokens: tokenLines(site.code || site.id).flat(),
        sites: [site],
      });
  return lines;
}

const worstOf = (sites: Site[]) => leastBy(sites, ({ status }) => STATUSES.indexOf(status));

const worstFinding = ({ findingAt }: Report, sites: Site[]) =>
  leastBy(
    sites.flatMap((site) => findingAt.get(site) ?? []),
    ({ weakness }) => WEAKNESSES.indexOf(weakness),
  );

function coverageCell(sites: Site[], missed: string[]) {
  const fewest = leastBy(sites.filter(isExecutable), (site) => site.tests)?.tests;
  if (fewest === undefined) return h("span", { class: "hits" });
  const state = fewest === 0 ? "none" : missed.length > 0 ? "part" : "all";
  const title = [`Executed by ${counted(fewest, "test")}`, ...missed].join("\n");
  return h("span", { class: `hits ${state}`, title }, grouped(fewest));
}

/** A line with several statements shows the worst of each figure. */
function lineElement(
  report: Report,
  scope: Scope,
  { number, tokens, sites }: Line,
  missed: string[],
) {
  const worst = worstOf(sites);
  const fep = leastBy(
    sites.flatMap((site) => site.estimate?.fep ?? []),
    (value) => value,
  );
  const found = worstFinding(report, sites);
  const opened = found ? at(report.sites, found.site) : worst;
  const href = opened
    ? siteHref(report, opened)
    : hrefOf("source", { file: scope.file.path, line: String(number) });
  const tint =
    worst?.status === "uncovered" ? "unreached" : fep === undefined ? "" : heatClass(fep);
  const link = h("a", { class: "margin", href, tabindex: -1 }, String(number));
  const element = h(
    "div",
    { class: `line ${tint}`, "data-line": number },
    h(
      "span",
      { class: "gutter" },
      link,
      coverageCell(sites, missed),
      fep === undefined ? h("span") : heatCell(fep),
      found && loneSymbol(found.weakness),
    ),
    h("code", {}, painted(tokens)),
  );
  element.addEventListener("click", ({ target }) => {
    if (target !== link && getSelection()?.isCollapsed !== false) link.click();
  });
  return element;
}

/** A mark for each finding, where it is in the whole file. */
function ruler(report: Report, lines: Line[]) {
  const marks = lines.map(({ sites }, index) => {
    const found = worstFinding(report, sites);
    if (!found) return undefined;
    const site = at(report.sites, found.site);
    const mark = h("a", {
      class: found.weakness,
      href: siteHref(report, site),
      tabindex: -1,
      title: `${site.line}: ${found.weakness}`,
    });
    mark.style.top = `${(100 * index) / lines.length}%`;
    return mark;
  });
  return h("div", { class: "ruler", "aria-hidden": "true" }, marks);
}

/** On a narrow screen the indentation alone may fill the line, so this scrolls past it. */
function revealStart(scroller: HTMLElement, line: Element) {
  const [gutter, code] = line.children;
  const text = code?.textContent ?? "";
  if (!gutter || !code || !text.trim()) return;
  const indentation = h("code", {}, text.slice(0, text.search(/\S/)));
  line.append(indentation);
  const start = indentation.clientWidth - parseFloat(getComputedStyle(indentation).paddingRight);
  indentation.remove();
  const room = scroller.clientWidth - gutter.clientWidth;
  if (start < scroller.scrollLeft || start > scroller.scrollLeft + room / 4)
    scroller.scrollLeft = code.clientWidth <= room ? 0 : Math.max(0, start - room / 16);
}

export function listing(report: Report, scope: Scope) {
  const lines = linesOf(scope);
  const branchesAt = Map.groupBy(scope.branches, (branch) => branch.line);
  const head = h(
    "div",
    { class: "line head" },
    h(
      "span",
      { class: "gutter" },
      h("span", {}, "Line"),
      h("span", { class: "hits-title" }, described("Tests", "How many tests execute the line.")),
      h("span", {}, term("FEP")),
    ),
  );
  const chunks = Array.from({ length: Math.ceil(lines.length / CHUNK) }, (_, index) => {
    const chunk = h("div", { class: "chunk" });
    chunk.style.setProperty("--lines", String(Math.min(CHUNK, lines.length - index * CHUNK)));
    return chunk;
  });
  const scroller = h(
    "div",
    { class: "lines", tabindex: 0, role: "region", "aria-label": scope.name },
    h("div", {}, head, chunks),
  );

  function build(index: number) {
    const chunk = chunks[index];
    if (!chunk || chunk.hasChildNodes()) return chunk;
    for (const line of lines.slice(index * CHUNK, (index + 1) * CHUNK)) {
      const missed = branchesAt.get(line.number)?.flatMap((branch) => branch.missed ?? []);
      chunk.append(lineElement(report, scope, line, missed ?? []));
    }
    return chunk;
  }
  const watcher = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries)
        if (isIntersecting) build(chunks.findIndex((chunk) => chunk === target));
    },
    { root: scroller, rootMargin: "100%" },
  );
  for (const chunk of chunks) watcher.observe(chunk);
  build(0);

  return {
    scope,
    element: h("div", { class: "listing" }, scroller, ruler(report, lines)),
    /** Marks the line of `site`, or else line `number`, and brings it into sight. */
    select(number: number, site?: Site) {
      scroller.querySelector("[aria-current]")?.removeAttribute("aria-current");
      const index = lines.findIndex((line) =>
        site ? line.sites.includes(site) : line.number === number,
      );
      const element = build(Math.floor(index / CHUNK))?.children[index % CHUNK];
      if (!element) return;
      element.setAttribute("aria-current", "true");
      const { top, height } = element.getBoundingClientRect();
      const offset = top - scroller.getBoundingClientRect().top;
      if (offset < height || offset > scroller.clientHeight - height)
        scroller.scrollTop += offset - scroller.clientHeight / 3;
      revealStart(scroller, element);
    },
  };
}
