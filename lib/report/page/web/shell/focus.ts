// Places the keyboard's focus. It goes to the view, so that keys scroll the view. After Back, it
// returns to where it was.

import { byId } from "../parts/dom";

const main = byId("view", HTMLElement);

/** Focuses the part of the view that scrolls. */
export function focusView(): void {
  const scroller = main.querySelector<HTMLElement>(".sheet, .lines") ?? main;
  if (!scroller.hasAttribute("tabindex")) scroller.tabIndex = -1;
  scroller.focus({ preventScroll: true });
}

/** An element, and how to find its replacement if the view has been built again since. */
export interface Bookmark {
  element: HTMLElement;
  href: string | null;
  /** The element's index among the links to `href`. */
  index: number;
}

const linksTo = (href: string | null) =>
  href === null ? [] : [...main.querySelectorAll<HTMLElement>(`a[href="${CSS.escape(href)}"]`)];

export function bookmarkOf(element: HTMLElement): Bookmark {
  const href = element.getAttribute("href");
  return { element, href, index: linksTo(href).indexOf(element) };
}

export function restoreFocus(mark: Bookmark | undefined): void {
  focusView();
  if (mark?.element.isConnected) mark.element.focus({ preventScroll: true });
  else if (mark) linksTo(mark.href)[mark.index]?.focus();
}
