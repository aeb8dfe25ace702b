// Steps for test/Inputs/browse.js: how long a report takes to open, and to show each view.
// Usage: node test/Inputs/browse.js report.html bench/page.js
import console from "node:console";

const VIEWS = {
  Findings: "[role=status]",
  Source: ".line[data-line]",
  Tests: "tbody tr",
  Plots: ".plot",
};

/** @param {import("playwright-core").Page} page */
export default async function (page) {
  let last = 0;
  /** @param {string} name @param {string} selector */
  async function timeUntilDrawn(name, selector) {
    await page.locator(selector).first().waitFor();
    const now = await page.evaluate(async () => {
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      return performance.now();
    });
    console.log(`${name.padEnd(10)} ${(now - last).toFixed(0).padStart(5)} ms`);
    last = now;
  }

  await timeUntilDrawn("Opening", ".tile");
  for (const [view, selector] of Object.entries(VIEWS)) {
    await page.locator("#tabs").getByText(view).click();
    await timeUntilDrawn(view, selector);
    if (view !== "Source") continue;
    await page.keyboard.press("n");
    await timeUntilDrawn("Statement", ".mutant");
  }
}
