// A tab of the page with a stopwatch in it. Times are taken in the page, so the driver's delays do not count.

import { readFileSync } from "node:fs";
import { launch } from "../tools/chromium.js";

/**
 * @typedef {object} Probe what is put into the page
 * @property {number} longest task so far, in milliseconds
 * @property {(start: number) => number} longestSince the longest task, of which only the part after a time counts
 * @property {File[]} files those that were picked for the benchmark
 * @property {(files: File[]) => void} drop
 * @property {(selector: string, pattern: string) => Promise<number>} until resolves to the time at which some match has the text
 */

function installProbe() {
  /** @type {PerformanceEntry[]} */
  const tasks = [];
  /** @type {Probe} */
  const probe = {
    longest: 0,
    longestSince: (start) => Math.max(0, ...tasks.map(({ startTime, duration }) => Math.min(duration, startTime + duration - start))),
    files: [],
    drop(files) {
      const dataTransfer = new DataTransfer();
      files.forEach((file) => dataTransfer.items.add(file));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    until: (selector, pattern) =>
      new Promise((resolve) => {
        const look = () => {
          if (![...document.querySelectorAll(selector)].some((element) => new RegExp(pattern).test(element.textContent ?? ""))) return;
          observer.disconnect();
          resolve(performance.now());
        };
        const observer = new MutationObserver(look);
        observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
        look();
      }),
  };
  new PerformanceObserver((list) => {
    for (const task of list.getEntries()) {
      tasks.push(task);
      probe.longest = Math.max(probe.longest, task.duration);
    }
  }).observe({ type: "longtask" });
  Object.assign(globalThis, { probe });
}

/**
 * Runs a job in a new browser, and closes that.
 *
 * @template T
 * @param {string} url
 * @param {string[]} paths files for probe.files
 * @param {(tab: Awaited<ReturnType<typeof open>>) => Promise<T>} job
 * @param {{warm?: boolean}} [options] a warm tab has its engine loaded
 */
export async function inTab(url, paths, job, { warm = true } = {}) {
  const browser = await launch();
  try {
    const tab = await open(browser);
    if (warm) await tab.warm(url, paths);
    return await job(tab);
  } finally {
    await browser.close();
  }
}

/** @param {import("playwright-core").Browser} browser */
async function open(browser) {
  const context = await browser.newContext({ viewport: { width: 1400, height: 850 }, serviceWorkers: "block" });
  context.setDefaultTimeout(600000);
  await context.addInitScript(installProbe);
  const page = await context.newPage();
  /** @type {(name: string) => Promise<void>} */
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  return {
    page,
    press,
    /**
     * @param {string} url
     * @param {string[]} paths
     */
    async warm(url, paths) {
      await page.goto(url);
      await page.locator('[data-sample="words"]').click();
      await page.locator('[data-record="1"] [role="gridcell"]').first().waitFor();
      await page.locator(".dataset .close").click();
      await page.locator(".welcome").waitFor();
      // A picker of our own, which the page does not hear.
      const picker = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file", multiple: true }));
      await picker.setInputFiles(paths);
      await picker.evaluate((input) => Object.assign(probe, { files: [...(input.files ?? [])], longest: 0 }));
    },
    /** The most memory that the tab's process has had of its own, in megabytes. Linux only. */
    async megabytes() {
      const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
      /** @type {(id: number, field: string) => number} */
      const read = (id, field) => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) / 1000;
      const tabs = processInfo.filter(({ type }) => type === "renderer");
      return Math.max(...tabs.map(({ id }) => read(id, "VmHWM") - read(id, "RssFile")));
    },
    longestTask: () => page.evaluate(() => probe.longest),
  };
}
