// Small pieces that several views share. Colour is never the only sign of anything.

import { meaningOf } from "../data/glossary";
import { at } from "../data/lists";
import type { Report } from "../data/report";
import type { Role } from "../data/roles";
import type { SuiteTest } from "../data/suite";
import type { Share } from "../data/totals";
import type { Counts, Fate, Status, Weakness } from "../data/types";
import { h, type Child } from "./dom";
import { testHref } from "./route";
import { grouped, percentText, shortFepText } from "./text";

export type Kind = Status | Weakness | Fate | Role;

/** The shape and colour of `kind`. */
export const symbol = (kind: Kind) => h("i", { class: `symbol ${kind}` });

/** The symbol for places where no word stands beside it. */
export const loneSymbol = (kind: Kind) =>
  h("i", {
    class: `symbol ${kind}`,
    role: "img",
    "aria-label": kind,
    "aria-description": `${kind}: ${meaningOf(kind) ?? ""}`,
  });

export const badge = (kind: Kind) =>
  h("span", { class: `badge ${kind}`, "aria-description": meaningOf(kind) }, symbol(kind), kind);

export function stackedBar<Key extends Kind>(order: readonly Key[], counts: Counts<Key>) {
  const present = order.filter((key) => counts[key]);
  const label = present.map((key) => `${grouped(counts[key] ?? 0)} ${key}`).join(", ");
  const parts = present.map((key) => {
    const part = h("span", { class: key });
    part.style.flexGrow = String(counts[key]);
    return part;
  });
  return h("div", { class: "bar", role: "img", "aria-label": label, title: label }, parts);
}

export function meter(share: Share): Child {
  if (share.total === 0) return "–";
  const level = h("span");
  level.style.width = `${(100 * share.covered) / share.total}%`;
  const title = `${grouped(share.covered)} of ${grouped(share.total)}`;
  return h(
    "span",
    { class: "meter", title },
    percentText(share),
    h("span", { class: "track" }, level),
  );
}

/** The upper ends of the steps of the heat map. Low FEP is hot. */
export const HEAT_STEPS = [0, 0.1, 0.25, 0.5, 0.75, 1];

export const heatClass = (fep: number) => `heat-${HEAT_STEPS.findIndex((most) => fep <= most)}`;

export const heatCell = (fep: number) =>
  h("span", { class: `heat ${heatClass(fep)}` }, shortFepText(fep));

/** A name that may wrap after each `_` or `/`, so that it need never be cut. */
export const breakable = (name: string): Child =>
  name.split(/(?<=[_/])/).map((part, index) => [index > 0 && h("wbr"), part]);

export function testLink(report: Report, test: number) {
  const { name, command } = at(report.tests, test);
  return h("a", { href: testHref(name), title: command }, breakable(name));
}

export const briefCommand = ({ briefCommand: text }: SuiteTest): Child =>
  text && h("code", { class: "muted" }, text);

export function facts(rows: [name: Child, value: Child][]) {
  const known = rows.filter(([, value]) => value);
  return h(
    "dl",
    { class: "facts" },
    known.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
  );
}

export const muted = (...children: Child[]) => h("span", { class: "muted" }, children);

export const note = (...children: Child[]) => h("p", { class: "note" }, children);
