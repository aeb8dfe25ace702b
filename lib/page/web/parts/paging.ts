import { button, fill } from "./dom";
import { grouped } from "./text";

/**
 * Fills `list` with the first `page` of `items`, and gives a button that adds more. A long list
 * would take seconds to lay out.
 */
export function paged<T>(
  list: HTMLElement,
  items: T[],
  page: number,
  render: (item: T) => HTMLElement | HTMLElement[],
) {
  let shown = 0;
  const more = button({ class: "more" }, extend);
  function extend() {
    list.append(...items.slice(shown, shown + page).flatMap(render));
    shown += page;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${grouped(items.length - shown)} left)`;
  }
  fill(list);
  extend();
  return more;
}
