// Shows the `aria-description` of what the reader points at, taps or tabs to. A `title` would
// serve only a mouse.

import { byId } from "../parts/dom";

const MARGIN = 8;

export function startTips(): void {
  const tip = byId("tip", HTMLDivElement);
  let owner: Element | null = null;

  function place() {
    tip.hidden = !owner?.isConnected;
    if (!owner) return;
    tip.textContent = owner.getAttribute("aria-description");
    const { left, top, bottom } = owner.getBoundingClientRect();
    const fitsBelow = bottom + tip.offsetHeight + MARGIN < innerHeight;
    tip.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - tip.offsetWidth - MARGIN))}px`;
    tip.style.top = `${fitsBelow ? bottom + MARGIN / 2 : top - tip.offsetHeight - MARGIN / 2}px`;
  }
  function follow(target: EventTarget | null) {
    owner = target instanceof Element ? target.closest("[aria-description]") : null;
    place();
  }

  for (const event of ["pointerover", "focusin"])
    addEventListener(event, ({ target }) => follow(target));
  for (const event of ["focusout", "hashchange"]) addEventListener(event, () => follow(null));
  addEventListener("keydown", ({ key }) => key === "Escape" && follow(null));
  addEventListener("scroll", place, { capture: true, passive: true });
}
