// A small table of counts that shows how they add up.

import { h, type Child } from "./dom";
import { term } from "./terms";
import { grouped } from "./text";
import { symbol, type Kind } from "./widgets";

const row = (name: Child, counts: number[], className?: string) =>
  h(
    "tr",
    { class: className },
    h("th", { scope: "row" }, name),
    counts.map((count) => h("td", { class: "number" }, grouped(count))),
  );

/** A row for each of `kinds` that has any. */
export const kindRows = <Key extends Kind>(
  kinds: readonly Key[],
  countsOf: (kind: Key) => number[],
) =>
  kinds
    .filter((kind) => countsOf(kind).some(Boolean))
    .map((kind) => row([symbol(kind), term(kind)], countsOf(kind)));

/** The sum of the last such row, if there is one, and of the rows since. */
export const sumRow = (name: string, ...counts: number[]) => row(name, counts, "sum");

export function ledger(rows: Child, headings: Child[] = []) {
  const head = headings.map((heading) => h("th", { scope: "col", class: "number" }, heading));
  return h(
    "table",
    { class: "ledger" },
    head.length > 0 && h("thead", {}, h("tr", {}, h("td"), head)),
    h("tbody", {}, rows),
  );
}
