// Steps for browse.js: prints the text of each view of a report, and of its first statement and test.
import console from "node:console";

/** @param {import("playwright-core").Page} page */
export default async function (page) {
  for (const view of ["Overview", "Findings", "Source", "Tests", "Plots"]) {
    await page.getByRole("navigation", { name: "Views" }).getByText(view).click();
    await page.locator("#tabs [aria-current]", { hasText: view }).waitFor();
    await page.keyboard.press("j");
    if (view === "Tests") await page.keyboard.press("Enter");
    await page.locator("[aria-busy]").waitFor({ state: "detached" });
    console.log(`== ${view}\n${await page.locator("body").innerText()}`);
  }
}
