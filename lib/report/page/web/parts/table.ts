// A table that sorts by any column. The address holds its order: `sort=kills`, or `sort=-kills`.

import { button, fill, h, type Child } from "./dom";
import { paged } from "./paging";
import { amend, type Params } from "./route";
import { note } from "./widgets";

const PAGE = 100;
const NAMES = new Intl.Collator("en", { numeric: true });

export interface Column<Row> {
  title: string;
  help?: string | undefined;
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

interface Options<Row> {
  nesting?: Nesting<Row>;
  /** The parameter of the address that holds the order. */
  param?: string;
}

const idOf = ({ title }: { title: string }) => title.toLowerCase().replaceAll(" ", "-");

export function sortableTable<Row>(
  label: string,
  columns: Column<Row>[],
  { nesting, param = "sort" }: Options<Row> = {},
) {
  let rows: Row[] | undefined;
  let order = "";
  /** The rows that the reader has opened or closed. */
  const isOpen = new Map<Row, boolean>();
  const body = h("tbody");
  const footer = h("div");
  const heads = columns.map((column) => {
    const [up, down] = [idOf(column), `-${idOf(column)}`];
    const [first, second] = column.class === "number" ? [down, up] : [up, down];
    const sort = () => amend({ [param]: order === first ? second : first });
    const element = h(
      "th",
      { scope: "col", class: column.class },
      button({ "aria-description": column.help }, sort, column.title),
    );
    return { up, down, element };
  });

  function sorted(some: Row[]): Row[] {
    const column = columns.find((each) => idOf(each) === order.replace(/^-/, ""));
    if (!column) return some;
    const direction = order.startsWith("-") ? -1 : 1;
    const keyed = some.map((row) => ({ row, key: column.key(row) }));
    keyed.sort(({ key: a }, { key: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return direction * (typeof a === "string" ? NAMES.compare(a, String(b)) : a - Number(b));
    });
    return keyed.map(({ row }) => row);
  }

  const line = (row: Row, level?: string) =>
    h(
      "tr",
      { class: level },
      columns.map((column) => h("td", { class: column.class }, column.cell(row))),
    );

  /** A body of its own for `row` and its children, which come a page at a time. */
  function family(row: Row, children: Row[], startsOpen: boolean) {
    const parent = line(row, "parent");
    const group = h("tbody");
    const rest = h("td", { colspan: columns.length });
    const restLine = h("tr", { class: "rest" }, rest);
    const opener = button({ class: "opener", "aria-label": "Expand" }, () =>
      unfold(opener.ariaExpanded !== "true"),
    );
    function unfold(opens: boolean) {
      isOpen.set(row, opens);
      opener.ariaExpanded = String(opens);
      const shown = opens ? children : [];
      fill(
        rest,
        paged(group, shown, PAGE, (child) => line(child, "child")),
      );
      restLine.hidden = shown.length <= PAGE;
    }
    parent.querySelector("a")?.before(opener);
    unfold(isOpen.get(row) ?? startsOpen);
    return [h("tbody", {}, parent), group, h("tbody", {}, restLine)];
  }

  function render(shown: Row[]) {
    for (const { up, down, element } of heads)
      element.ariaSort = order === up ? "ascending" : order === down ? "descending" : null;
    const more = paged(nesting ? table : body, sorted(shown), PAGE, (row) => {
      if (!nesting) return line(row);
      const children = sorted(nesting.childrenOf(row));
      return children.length > 0
        ? family(row, children, nesting.startsOpen(row))
        : h("tbody", {}, line(row, "single"));
    });
    fill(footer, shown.length > 0 ? more : note("Nothing matches."));
  }

  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      heads.map(({ element }) => element),
    ),
  );
  const table = h("table", { "aria-label": label }, head, body);
  return {
    element: h("div", { class: "card table" }, table, footer),
    /** Nothing moves if `shown` is the same array as before, and the order is the same. */
    show(shown: Row[], params: Params) {
      if (shown === rows && order === (params[param] ?? "")) return;
      if (shown !== rows) isOpen.clear();
      rows = shown;
      order = params[param] ?? "";
      render(shown);
    },
  };
}
