// The keyboard. The dialog in body.html lists these keys.

import { byId } from "../parts/dom";
import type { View } from "../parts/route";
import { focusView } from "./focus";
import { startHelp } from "./help";
import { toggleTheme } from "./theme";

const SCROLL_KEYS = new Set([" ", "PageDown", "PageUp", "ArrowDown", "ArrowUp", "Home", "End"]);

function step(view: View, by: 1 | -1, onlyFindings: boolean) {
  if (view.step) {
    view.step(by, onlyFindings);
    return;
  }
  const items = [...view.element.querySelectorAll<HTMLElement>("[data-step]")];
  const here = items.findIndex((item) => item === document.activeElement);
  items[Math.max(0, here + by)]?.focus();
}

export function startKeys(currentView: () => View): void {
  const help = startHelp();

  const actions = new Map<string, () => void>([
    ["/", () => byId("search", HTMLInputElement).focus()],
    ["f", () => currentView().element.querySelector<HTMLElement>(".filter")?.focus()],
    ["j", () => step(currentView(), 1, false)],
    ["k", () => step(currentView(), -1, false)],
    ["n", () => step(currentView(), 1, true)],
    ["p", () => step(currentView(), -1, true)],
    ["t", toggleTheme],
    ["?", () => help.showModal()],
  ]);
  for (const [index, tab] of byId("tabs", HTMLElement).querySelectorAll("a").entries())
    actions.set(String(index + 1), () => tab.click());

  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || help.open) return;
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) {
      if (key === "Escape") focusView();
    } else if (actions.has(key)) {
      event.preventDefault();
      actions.get(key)?.();
    } else if (SCROLL_KEYS.has(key) && target === document.body) {
      // The browser then scrolls what has the focus. The page as a whole never scrolls.
      focusView();
    }
  });
}
