import { button } from "./dom";
import { grouped } from "./text";

/**
 * Fills `list` with the first `page` of `items`, and gives a button that adds more. A long list
 * would take seconds to lay out. A table keeps its head, and so the focus that may be in it.
 */
export function paged<T>(
  list: HTMLElement,
  items: T[],
  page: number,
  render: (item: T) => HTMLElement | HTMLElement[],
) {
  let shown = 0;
  const more = button({ class: "more" }, () => {
    // The button may vanish, and would take the focus with it.
    const links = extend().flatMap((item) => item.querySelector<HTMLElement>("a, summary") ?? []);
    links[0]?.focus({ preventScroll: true });
  });
  function extend() {
    const added = items.slice(shown, shown + page).flatMap(render);
    list.append(...added);
    shown += page;
    more.hidden = shown >= items.length;
    more.textContent = `Show more (${grouped(items.length - shown)} left)`;
    return added;
  }
  for (const old of list.querySelectorAll(":scope > :not(thead)")) old.remove();
  extend();
  return more;
}
