// A table that sorts by any column.

import { at } from "../data/lists";
import { button, fill, h, type Child } from "./dom";
import { paged } from "./paging";
import { note } from "./widgets";

const PAGE = 100;
const NAMES = new Intl.Collator("en", { numeric: true });

export interface Column<Row> {
  title: string;
  help?: string;
  /** `number` is set to the right, and sorts downwards at first. */
  class?: string;
  cell(row: Row): Child;
  /** Null comes last either way. */
  key(row: Row): number | string | null;
}

export interface Nesting<Row> {
  /** The rows that `row` opens to. They are sorted among themselves. */
  childrenOf(row: Row): Row[];
  startsOpen(row: Row): boolean;
}

export function sortableTable<Row>(label: string, columns: Column<Row>[], nesting?: Nesting<Row>) {
  let rows: Row[] = [];
  let order = { by: -1, direction: 1 };
  const body = h("tbody");
  const footer = h("div");
  const heads = columns.map((column, index) => {
    const sort = () => {
      const first = column.class === "number" ? -1 : 1;
      order = { by: index, direction: order.by === index ? -order.direction : first };
      for (const head of heads) head.removeAttribute("aria-sort");
      at(heads, index).setAttribute("aria-sort", order.direction > 0 ? "ascending" : "descending");
      render();
    };
    return h(
      "th",
      { scope: "col", class: column.class },
      button({ title: column.help }, sort, column.title),
    );
  });

  function sorted(some: Row[]): Row[] {
    const column = columns[order.by];
    if (!column) return some;
    const keyed = some.map((row) => ({ row, key: column.key(row) }));
    keyed.sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return (
        order.direction * (typeof a === "string" ? NAMES.compare(a, String(b)) : a - Number(b))
      );
    });
    return keyed.map(({ row }) => row);
  }

  const line = (row: Row, level?: string) =>
    h(
      "tr",
      { class: level },
      columns.map((column) => h("td", { class: column.class }, column.cell(row))),
    );

  function family(row: Row, children: Row[], startsOpen: boolean) {
    const parent = line(row, "parent");
    let lines = startsOpen ? children.map((child) => line(child, "child")) : [];
    const opener = button(
      { class: "opener", "aria-label": "Expand", "aria-expanded": String(startsOpen) },
      () => {
        for (const each of lines) each.remove();
        lines = lines.length > 0 ? [] : children.map((child) => line(child, "child"));
        parent.after(...lines);
        opener.setAttribute("aria-expanded", String(lines.length > 0));
      },
    );
    parent.firstElementChild?.prepend(opener);
    return [parent, ...lines];
  }

  function render() {
    const more = paged(body, sorted(rows), PAGE, (row) =>
      nesting ? family(row, sorted(nesting.childrenOf(row)), nesting.startsOpen(row)) : line(row),
    );
    fill(footer, rows.length > 0 ? more : note("Nothing matches."));
  }

  const table = h("table", { "aria-label": label }, h("thead", {}, h("tr", {}, heads)), body);
  return {
    element: h("div", { class: "card table" }, table, footer),
    show(shown: Row[]) {
      rows = shown;
      render();
    },
  };
}
