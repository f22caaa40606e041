// Times the page in Chromium: node web/bench/page.js FOLDER [PATTERN]
// bench/against_tensorflow.py must have filled FOLDER with its files and TensorFlow's times. PATTERN picks jobs by name.

import { createReadStream, createWriteStream, existsSync, linkSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { serveByCLI } from "../tools/servers.js";
import { inTab } from "./tab.js";

const [folder, pattern = ""] = process.argv.slice(2);
/** @type {Record<string, number>} */
const tensorflow = JSON.parse(readFileSync(join(folder, "tensorflow.json"), "utf8"));
const photos = join(folder, "photos.tfrecord");
const words = readdirSync(folder).flatMap((name) => (/^words_\d\.tfrecord$/.test(name) ? join(folder, name) : []));
const { url, close } = await serveByCLI();

/** @typedef {Parameters<Parameters<typeof inTab>[2]>[0]} Tab */

const median = (/** @type {number[]} */ values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const ms = (/** @type {number} */ value) => `${Math.round(value)} ms`;

/** @type {(name: string, figures: string, value: number, atMost: number) => void} */
function report(name, figures, value, atMost) {
  console.log(`${name.padEnd(34)} ${figures.padEnd(40)} ${value.toFixed(2).padStart(7)}  at most ${String(atMost).padEnd(5)} ${value <= atMost ? "met" : "MISSED"}`);
}

/** @type {(times: number, job: (round: number) => Promise<number>) => Promise<number[]>} */
async function repeat(times, job) {
  const results = [];
  for (let round = 0; round < times; round++) results.push(await job(round));
  return results;
}

/**
 * Drops the picked files, and times the wait for some text. A file that is repeated takes no more room on disk.
 *
 * @param {Tab} tab
 * @param {string} selector
 * @param {string} text
 * @param {{copies?: number, shards?: number, bytes?: number}} [shape]
 */
function drop({ page }, selector, text, shape = {}) {
  return page.evaluate(
    async ({ selector, text, copies = 1, shards = 1, bytes = Infinity }) => {
      const whole = (/** @type {File} */ file) => Array(copies).fill(file.slice(0, Math.min(bytes, file.size)));
      const files = probe.files.flatMap((file) => Array.from({ length: shards }, (_, i) => new File(whole(file), shards > 1 ? `${i}-${file.name}` : file.name)));
      const start = performance.now();
      probe.drop(files);
      return (await probe.until(selector, text)) - start;
    },
    { selector, text, ...shape },
  );
}

const scanned = /** @type {const} */ ([".dataset .muted", "records( in [\\d,]+ files)? ·"]);
const firstRecord = /** @type {const} */ (['[data-record="0"] [role="gridcell"]', "JPEG"]);

/** The end of the first record of a TFRecord file that ends after so many bytes. */
function recordBoundary(/** @type {string} */ path, /** @type {number} */ bytes) {
  const content = readFileSync(path);
  let at = 0;
  while (at < bytes) at += 16 + Number(content.readBigUInt64LE(at));
  return at;
}

/**
 * Changes the width that the photographs are resized to, runs the script, and times the wait until its last picture is drawn.
 * As after typing, the editor shows the text before the run starts. A grid thins its pictures to half.
 *
 * @param {Tab} tab
 * @param {string} tail
 * @param {number} size
 * @param {{count?: number, head?: string}} [options] how many photographs, and code to go above
 */
function edit({ page }, tail, size, { count = 1000, head = "" } = {}) {
  const script = head + readFileSync(join(folder, "images.py"), "utf8").replace("224, 224", `224, ${size}`).replace("take(1000)", `take(${count})`) + tail;
  return page.evaluate(
    async ({ script, picture }) => {
      const editor = Object.assign(document.querySelector("code-editor") ?? new EventTarget(), { text: script });
      await new Promise((shown) => setTimeout(shown, 100));
      const start = performance.now();
      editor.dispatchEvent(new Event("run"));
      return (await probe.until(picture, "")) - start;
    },
    { script, picture: tail ? `.after .tiles > :nth-child(32) canvas[width="${size / 2}"]` : `.after canvas[width="${size}"]` },
  );
}

/** @param {Tab} tab */
async function openEditor(tab) {
  await drop(tab, ...scanned);
  await tab.press("Pipeline");
  await tab.page.locator(".after canvas").first().waitFor();
}

/** @type {(tab: Tab, record: number) => Promise<number>} */
const jump = ({ page }, record) =>
  page.evaluate(async (record) => {
    const field = Object.assign(document.querySelector('[aria-label="record number"]') ?? new EventTarget(), { value: record });
    const start = performance.now();
    field.dispatchEvent(new Event("change"));
    return (await probe.until(".detail h3 + .origin", `record ${record}\\b`)) - start;
  }, record);

/** A folder of so many JPEGs in ten classes. They are links to a few files, and take no room. */
function jpegFolder(/** @type {number} */ count) {
  const path = resolve(folder, `jpegs_${count}`);
  if (existsSync(path)) return path;
  const content = readFileSync(photos);
  const start = content.indexOf(Buffer.from([0xff, 0xd8, 0xff]));
  const jpeg = content.subarray(start, content.indexOf(Buffer.from([0xff, 0xd9]), start) + 2);
  const unfinished = `${path}.part`;
  const name = (/** @type {number} */ i) => join(unfinished, `class_${i % 10}`, `img_${i}.jpg`);
  rmSync(unfinished, { recursive: true, force: true });
  for (let i = 0; i < 10; i++) {
    mkdirSync(join(unfinished, `class_${i}`), { recursive: true });
    writeFileSync(name(i), jpeg);
  }
  for (let i = 10; i < count; i++) linkSync(name(i % 10), name(i));
  renameSync(unfinished, path);
  return path;
}

/**
 * Picks a folder, and times the waits for its first records and for all of them, from when the browser has listed it.
 *
 * @param {Tab} tab
 * @param {number} count
 */
async function pickJPEGs({ page }, count) {
  const timing = await page.evaluateHandle(
    ({ firstRecord, all }) => {
      /** @type {Promise<number>} */
      const listed = new Promise((resolve) => addEventListener("change", () => resolve(performance.now()), true));
      const result = listed.then(async (start) => {
        const first = (await probe.until(...firstRecord)) - start;
        const whole = (await probe.until(".dataset .muted", all)) - start;
        await new Promise((drawn) => setTimeout(drawn, 1000));
        return { first, whole, longest: probe.longestSince(start) };
      });
      return { result };
    },
    { firstRecord, all: ` ${count.toLocaleString("en")} records` },
  );
  // Playwright's own way to pick a folder reads every file's name in the page, which would count as our task.
  const session = await page.context().newCDPSession(page);
  const { result } = await session.send("Runtime.evaluate", { expression: 'document.getElementById("pick-folder")' });
  await session.send("DOM.setFileInputFiles", { objectId: result.objectId, files: [jpegFolder(count)] });
  return timing.evaluate(({ result }) => result);
}

/**
 * Times "Check all" on 4,000 photographs, in an engine that sees so many cores.
 *
 * @param {Tab} tab
 * @param {number} cores
 */
async function checkAll(tab, cores) {
  await tab.page.route("**/worker.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} });${await response.text()}` });
  });
  await tab.warm(url, [photos]);
  await openEditor(tab);
  await edit(tab, "", 224, { count: 4000 });
  await tab.press("Check all");
  return tab.page.evaluate(async () => {
    const start = performance.now();
    return (await probe.until(".checked", "Checked 4,000 elements\\.")) - start;
  });
}

/** A notebook's first cells: a large array, a loop in Python, and a layer that learns from a dataset. */
const slowSetUp = `import numpy as np, tensorflow as tf
x = np.ones((50000, 32, 32, 3), np.uint8).astype("float32") / 255.0
texts = [" ".join(f"w{i * j % 9973}" for j in range(200)) for i in range(15000)]
words = tf.keras.layers.TextVectorization()
words.adapt(tf.data.Dataset.from_tensor_slices(texts).batch(32))
`;

/** @type {Record<string, () => Promise<void>>} */
const jobs = {
  async cold() {
    const load = async (/** @type {Tab} */ { page }) => {
      await page.goto(url, { waitUntil: "domcontentloaded" });
      return page.evaluate(async () => {
        const click = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector)).click();
        click(".sample");
        await probe.until(".tabs button", "Pipeline");
        click(".tabs button:last-child");
        return probe.until(".after canvas", "");
      });
    };
    const ours = median(await repeat(3, () => inTab(url, [], load, { warm: false })));
    const theirs = tensorflow["first element, cold"] * 1000;
    report("cold load to a preview", `${ms(ours)}, TensorFlow ${ms(theirs)}`, ours / theirs, 0.5);
  },

  async first() {
    const time = (/** @type {object} */ shape) => repeat(7, () => inTab(url, [photos], (tab) => drop(tab, ...firstRecord, shape)));
    const [small, large] = [median(await time({ bytes: recordBoundary(photos, 1e7) })), median(await time({ copies: 10 }))];
    report("first records, 10 GB to 10 MB", `${ms(large)}, ${ms(small)}`, large / small, 1.2);
  },

  async many() {
    const few = median(await repeat(5, () => inTab(url, [], async (tab) => (await pickJPEGs(tab, 1000)).first)));
    const { first, whole, longest } = await inTab(url, [], (tab) => pickJPEGs(tab, 100000));
    report("first records, 100,000 to 1,000", `${ms(first)}, ${ms(few)}; all in ${ms(whole)}`, first / few, 1.5);
    report("  longest task, ms", "0 stands for under 50", longest, 100);
  },

  async check() {
    const time = (/** @type {number} */ cores) => inTab(url, [], (tab) => checkAll(tab, cores), { warm: false });
    /** @type {number[][]} */
    const [ones, twos, pairs] = [[], [], []];
    for (let round = 0; round < 3; round++) {
      ones.push(await time(1));
      twos.push(await time(2));
      // Two browsers with one worker each show how much this machine's second core can give at most.
      pairs.push(Math.max(...(await Promise.all([time(1), time(1)]))));
    }
    const [one, two, pair] = [ones, twos, pairs].map(median);
    report("check all, two cores to one", `${ms(two)}, ${ms(one)}`, two / one, 0.625);
    report("  two browsers at once, for each", `${ms(pair)} for both`, pair / 2 / one, 0.625);
  },

  async edit() {
    for (const [name, tail] of [["edit", ""], ["edit, shuffled", "ds = ds.shuffle(1000).batch(32)"]]) {
      await inTab(url, [photos], async (tab) => {
        await openEditor(tab);
        await edit(tab, "", 100);
        await tab.page.evaluate(() => (probe.longest = 0));
        const ours = median(await repeat(15, (round) => edit(tab, tail, 210 + 2 * round)));
        report(`${name} to preview`, `${ms(ours)}, TensorFlow ${ms(tensorflow[name] * 1000)}`, ours / tensorflow[name] / 1000, 1);
        report("  longest task, ms", "0 stands for under 50", await tab.longestTask(), 50);
      });
    }
  },

  async setup() {
    await inTab(url, [photos], async (tab) => {
      await openEditor(tab);
      const edits = (/** @type {number} */ times, /** @type {number} */ from) => repeat(times, (round) => edit(tab, "", from + round, { head: slowSetUp }));
      const [first, ...later] = await edits(6, 100);
      report("edit below a slow set-up", `${ms(median(later))}, first run ${ms(first)}`, median(later) / first, 0.1);
      const early = await tab.megabytes();
      await edits(30, 110);
      const late = await tab.megabytes();
      report("  memory, 30 more edits to 5", `${Math.round(late)} MB, ${Math.round(early)} MB`, late / early, 1.1);
    });
  },

  async index() {
    await inTab(url, [photos], async (tab) => {
      const read = () =>
        tab.page.evaluate(async () => {
          const [start, reader] = [performance.now(), probe.files[0].stream().getReader({ mode: "byob" })];
          for (let view = new Uint8Array(4 << 20); ; ) {
            const { value, done } = await reader.read(view);
            if (done) return performance.now() - start;
            view = new Uint8Array(value.buffer);
          }
        });
      const bare = Math.min(...(await repeat(2, read)));
      const ours = await drop(tab, ...scanned);
      report("index 1 GB, time to a bare read's", `${ms(ours)}, ${ms(bare)}`, ours / bare, 2.86);
      for (let i = 0; i < 40; i++) await tab.page.locator(".scroller").evaluate((list) => new Promise((done) => (list.scrollBy(0, 300), setTimeout(done, 40))));
      report("  longest task, ms, and scrolling", "", await tab.longestTask(), 50);
    });
  },

  async statistics() {
    await inTab(url, words, async (tab) => {
      const ours = await drop(tab, ".pass span", "all 1,641,790");
      const theirs = tensorflow["pipeline: words"] * 1000;
      report("statistics of the word pairs", `${ms(ours)}, TensorFlow's parse ${ms(theirs)}`, ours / theirs, 2);
      report("  longest task, ms", "", await tab.longestTask(), 50);
    });
  },

  async jump() {
    const packed = join(folder, "clips.tfrecord.gz");
    if (!existsSync(packed)) await pipeline(createReadStream(join(folder, "clips.tfrecord")), createGzip({ level: 1 }), createWriteStream(packed));
    for (const [name, path] of [["plain", join(folder, "clips.tfrecord")], ["gzip", packed]]) {
      await inTab(url, [path], async (tab) => {
        await drop(tab, ...scanned);
        await repeat(7, (i) => jump(tab, 2400 - 57 * i)); // the first jumps also compile the viewers
        // Each jump goes backwards, so that reading on is no help.
        const [far, near] = [median(await repeat(7, (i) => jump(tab, 3990 - 57 * i))), median(await repeat(7, (i) => jump(tab, 400 - 57 * i)))];
        report(`jump, ${name}: end to start`, `${ms(far)}, ${ms(near)}`, far / near, 1.5);
      });
    }
  },

  async memory() {
    /** @type {[string, string[], object][]} */
    const loads = [
      ["10 GB", [photos], { copies: 10 }],
      ["16 M records", words, { copies: 10 }],
      ["1,000 shards", [photos], { shards: 1000, bytes: recordBoundary(photos, 5e5) }],
    ];
    for (const [name, paths, shape] of loads) {
      await inTab(url, paths, async (tab) => {
        const time = await drop(tab, ...scanned, shape);
        // The statistics of several shards bring in the helpers.
        if (name !== "10 GB") await tab.page.evaluate(() => probe.until(".pass span", "Charts of all"));
        report(`memory, MB: ${name}`, `scanned in ${ms(time)}`, await tab.megabytes(), 500);
      });
    }
    await inTab(url, [photos], async (tab) => {
      await openEditor(tab);
      const after = async (/** @type {number} */ edits) => {
        await repeat(edits, (round) => edit(tab, "", 200 + (round % 50)));
        return tab.megabytes();
      };
      const [early, late] = [await after(50), await after(200)];
      report("memory, 200 more edits to 50", `${Math.round(late)} MB, ${Math.round(early)} MB`, late / early, 1.1);
    });
  },
};

try {
  for (const [name, job] of Object.entries(jobs)) if (new RegExp(pattern).test(name)) await job();
} finally {
  close();
}
