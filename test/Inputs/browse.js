// Usage: browse.js PAGE [STEPS]
//
// Opens the file PAGE in headless Chromium. STEPS is a module whose default
// export gets Playwright's `Page`. Fails if the steps throw, if the page logs an
// error or a warning, or if it asks for anything but a file; no such request
// leaves the browser. CHROMIUM names another browser than the one in PATH.

import { execFileSync } from "node:child_process";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {(page: import("playwright-core").Page) => Promise<void>} Steps */

const [file, steps] = process.argv.slice(2);
if (file === undefined) throw new Error("usage: browse.js PAGE [STEPS]");

const executablePath =
  process.env["CHROMIUM"] ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({
  executablePath,
  // The browser's own services get no further than the page does.
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});

/** @type {string[]} */
const faults = [];
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
  });
  page.on("pageerror", (error) => faults.push(`exception: ${error.message}`));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) faults.push(`console: ${message.text()}`);
  });
  await page.route(
    (url) => url.protocol !== "file:",
    (route) => {
      faults.push(`request: ${route.request().url()}`);
      return route.abort();
    },
  );
  await page.goto(pathToFileURL(file).href);
  if (steps !== undefined) {
    /** @type {{ default: Steps }} */
    const { default: run } = await import(pathToFileURL(steps).href);
    await run(page);
  }
} finally {
  await browser.close();
  for (const fault of faults) console.error(fault);
}
process.exitCode = faults.length > 0 ? 1 : 0;
