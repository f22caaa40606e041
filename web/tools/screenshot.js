// Retakes the README's screenshot, of the image sample, into the file named on the command line.

import { launch } from "./chromium.js";
import { serveStatic } from "./servers.js";

const [browser, site] = await Promise.all([launch(), serveStatic()]);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 800 }, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  await page.locator(".sample").first().click();
  await page.getByRole("button", { name: "Pipeline" }).click();
  await page.locator('.pipeline[aria-busy="false"] .after .frame').first().hover();
  await page.screenshot({ path: process.argv[2] });
} finally {
  site.close();
  await browser.close();
}
