// Controls that narrow a list.

import { button, h } from "./dom";
import { amend } from "./route";
import { grouped } from "./text";
import { muted, symbol, type Kind } from "./widgets";

/** A box whose text is the parameter `q` of the address. */
export function filterBox(label: string): HTMLInputElement {
  const box = h("input", {
    type: "search",
    class: "filter",
    placeholder: label,
    "aria-label": label,
  });
  box.addEventListener("input", () => amend({ q: box.value }));
  return box;
}

/** A button for all `items`, whose value is "", and one for each kind among them. */
export function kindChoices<T>(
  label: string,
  order: readonly Kind[],
  items: T[],
  kindOf: (item: T) => Kind,
  onChoose: (kind: string) => void,
) {
  const groups = Map.groupBy(items, kindOf);
  const choice = (kind: Kind | undefined, count: number) =>
    button(
      { value: kind ?? "" },
      () => onChoose(kind ?? ""),
      kind && symbol(kind),
      kind ?? "all",
      " ",
      muted(grouped(count)),
    );
  const buttons = [
    choice(undefined, items.length),
    ...order.flatMap((kind) =>
      groups.has(kind) ? choice(kind, groups.get(kind)?.length ?? 0) : [],
    ),
  ];
  return {
    element: h("div", { class: "choices", role: "group", "aria-label": label }, buttons),
    mark(chosen: string) {
      for (const each of buttons) each.setAttribute("aria-pressed", String(each.value === chosen));
    },
  };
}
