// More files than open at once.

import assert from "node:assert/strict";
import { test } from "node:test";
import { png } from "./fixtures.js";
import { visit } from "./user.js";

const picture = [...png(4, 4, [0, 0, 0], [9, 9, 9])];

/**
 * Drops a folder of 2,500 pictures, in reverse order. All but the first 200 wait for `release`, and the last cannot be read.
 * A script cannot drop a real folder, so it stands in for the browser's entries.
 */
function dropFolder({ page }) {
  return page.evaluate((picture) => {
    const released = new Promise((resolve) => (globalThis.release = resolve));
    const entries = Array.from({ length: 2500 }, (_, i) => ({
      isFile: true,
      fullPath: `/pets/img_${i}.png`,
      async file(resolve, reject) {
        if (i >= 200) await released;
        if (i === 2499) reject(new Error("gone"));
        else resolve(new File([Uint8Array.from(picture)], `img_${i}.png`));
      },
    })).reverse();
    const folder = { isDirectory: true, fullPath: "/pets", createReader: () => ({ readEntries: (resolve) => resolve(entries.splice(0, 100)) }) };
    const dataTransfer = { types: ["Files"], items: [{ getAsFile: () => null, webkitGetAsEntry: () => folder }] };
    document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  }, picture);
}

test("the first of many files show at once, and the rest join them", async (t) => {
  const user = await visit(t);
  await dropFolder(user);
  await user.sees(".dataset .muted", /200 records in 200 files/);
  await user.sees(".request p", /^Opening 2,500 files… .*only the first 200\.$/);
  await user.sees('[data-record="2"]', /img_2\.png/);

  await user.page.evaluate(() => globalThis.release());
  await user.sees(".dataset.selected .muted", /2,499 records in 2,499 files/);
  await user.sees('[data-record="2"]', /img_2\.png/);
  assert.deepEqual(await user.page.locator(".notices p, .request:visible").allTextContents(), ["pets/img_2499.png could not be read: Error: gone"]);
});

test("cancelling many files leaves no part of them open", async (t) => {
  const user = await visit(t);
  await dropFolder(user);
  await user.sees(".dataset .muted", /200 records/);
  await user.press("Cancel");
  await user.page.evaluate(() => globalThis.release());
  await user.page.locator(".welcome").waitFor();
  assert.equal(await user.page.locator(".dataset, .request:visible").count(), 0);
});
