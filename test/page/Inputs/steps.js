// What the steps of several browser tests share.

/** @typedef {import("playwright-core").Page} Page */

/** Waits until the page has acted on what was done to it. @param {Page} page */
export async function settled(page) {
  await page.evaluate(
    () =>
      new Promise((done) => globalThis.requestAnimationFrame(() => globalThis.setTimeout(done))),
  );
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
}

/** @param {Page} page @param {string} hash */
export async function go(page, hash) {
  await page.locator("#tabs [aria-current]").waitFor();
  await page.evaluate((to) => (globalThis.location.hash = to), hash);
  await settled(page);
}

/** The text of each cell of each row that is shown. @param {import("playwright-core").Locator} table */
export const cellsOf = (table) =>
  table
    .locator("tbody tr:visible")
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.textContent.trim())),
    );

/** Whether all of it is in sight. @param {import("playwright-core").Locator} element */
export const isInSight = (element) =>
  element.evaluate(
    (target) =>
      new Promise((done) =>
        new globalThis.IntersectionObserver(([entry]) =>
          done((entry?.intersectionRatio ?? 0) > 0.99),
        ).observe(target),
      ),
  );
