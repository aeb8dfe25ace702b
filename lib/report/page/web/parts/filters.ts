// Controls that narrow a list.

import { meaningOf } from "../data/glossary";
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
  // Some browsers empty the box themselves, and do not say so.
  box.addEventListener("keydown", ({ key }) => key === "Escape" && amend({ q: "" }));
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
  const present = new Set(items.map(kindOf));
  const choices = [undefined, ...order.filter((kind) => present.has(kind))].map((kind) => {
    const count = muted();
    const element = button(
      { value: kind ?? "", "aria-description": kind && meaningOf(kind) },
      () => onChoose(kind ?? ""),
      kind && symbol(kind),
      kind ?? "all",
      " ",
      count,
    );
    return { kind, count, element };
  });
  return {
    element: h(
      "div",
      { class: "choices", role: "group", "aria-label": label },
      choices.map(({ element }) => element),
    ),
    /** Each button counts what it would show of `among`: the items that other filters leave. */
    mark(chosen: string, among = items) {
      const groups = Map.groupBy(among, kindOf);
      for (const { kind, count, element } of choices) {
        element.setAttribute("aria-pressed", String(element.value === chosen));
        count.textContent = grouped(kind ? (groups.get(kind)?.length ?? 0) : among.length);
      }
    },
  };
}
