// A fix says whether it is safe, and a finding leads to its rule.

import assert from "node:assert/strict";
import { test } from "node:test";
import { serveEdge } from "../tools/edge.js";
import { serveByCLI, serveStatic } from "../tools/servers.js";
import { pictures, png } from "./fixtures.js";
import { eventually, visit } from "./user.js";

const [red, blue] = [[255, 0, 0], [0, 0, 255]];
const head = "import tensorflow as tf\n";
const cachedOrder = `${head}ds = tf.data.Dataset.range(12).shuffle(12).cache().batch(4)\n`;
const trained = `${head}from tensorflow import keras
ds = tf.data.Dataset.from_tensor_slices((tf.ones([40, 4]), [0, 1] * 20)).shuffle(40)
train = ds.take(32).batch(4)
val = ds.skip(32).batch(4)
model = keras.Sequential([keras.Input([4]), keras.layers.Dense(2, activation="softmax")])
model.compile("adam", "categorical_crossentropy")
model.fit(train, validation_data=val, epochs=3)
`;

async function visitWith(t, script, options = {}) {
  const user = await visit(t, options);
  await user.upload({ "train.tfrecord": pictures(2) });
  await user.write(script);
  return user;
}

/** Follows the first finding's link, and waits until the new tab shows that rule. */
async function openRule({ page }, rule, within = page) {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), within.getByRole("link", { name: rule }).first().click()]);
  await eventually(async () => {
    const { y, width } = await tab.locator(`section#${rule}:target`).boundingBox();
    assert.ok(Math.abs(y) < 2 && width > 300, `the rule is at ${y}, and ${width} wide`);
  });
  assert.deepEqual(await tab.locator(":target h3").allTextContents(), ["Wrong", "Right"]);
  return tab;
}

test("a fix that keeps the values is called safe, and compares nothing", async (t) => {
  const user = await visitWith(t, `${head}ds = tf.data.Dataset.range(8).map(lambda n: n.numpy() * 2)\n`);
  await user.sees(".fix .safety", "Safe");
  await user.sees(".finding .why code", "n");
  assert.equal(await user.page.locator(".before-after").count(), 0);
});

test("a warning's fix shows an element before and after, and can be applied and undone", async (t) => {
  const user = await visitWith(t, cachedOrder);
  await user.sees(".fix .safety", "Changes results");
  await user.sees(".fix .changes", /Each epoch has an order of its own/);
  await user.sees(".before-after caption", "Element 0 of ds, in epoch 2");
  const [before, after] = await user.page.locator(".before-after td").allTextContents();
  assert.match(before, /^int64 \[4\] = /);
  assert.notEqual(after, before);

  await user.press("Apply the fix");
  await user.sees(".verdict", "No findings");
  assert.match(await user.code(), /cache\(\)\.shuffle\(12\)/);
  await user.page.keyboard.press("ControlOrMeta+z");
  await user.sees(".fix .safety", "Changes results");
  assert.equal(await user.code(), cachedOrder);
});

test("pictures of two sizes are resized before the batch, and the fix says so", async (t) => {
  const user = await visit(t);
  await user.upload({ "a.png": png(16, 12, red, blue), "b.png": png(10, 10, red, blue) });
  await user.write(`${head}paths = tf.data.Dataset.list_files("*.png", shuffle=False)
ds = paths.map(lambda path: tf.io.decode_png(tf.io.read_file(path), 3)).batch(2)\n`);
  await user.sees(".fix .changes", /stretched to \(12, 16\)/);
  await user.sees(".before-after tr", /^BeforeInvalidArgumentError/);
  await user.sees(".before-after tr", /^Afteruint8 \[2, 12, 16, 3\]/);
  await user.press("Apply the fix");
  await user.sees(".verdict", "No findings");
});

test("a warning and a model's error each have a fix, and the later one can go first", async (t) => {
  const user = await visitWith(t, trained);
  await user.sees(".finding.warning .message", /held-out elements are also trained on/);
  await user.press("Apply the fix", ".finding.warning + .fix");
  await user.page.locator(".finding.warning").waitFor({ state: "detached" });
  await user.press("Apply the fix", ".finding.error + .fix");
  await user.sees(".verdict", "No findings");
  assert.match(await user.code(), /reshuffle_each_iteration=False[^]*"sparse_categorical_crossentropy"/);
});

const hosts = {
  "a static host": serveStatic,
  "the CLI's server": serveByCLI,
  "the edge worker": () => serveEdge({ vars: { PUBLIC: "true" } }),
};

for (const [host, serve] of Object.entries(hosts)) {
  test(`on ${host}, a finding opens its rule in another tab, also offline`, async (t) => {
    const site = await serve();
    let closed;
    const close = () => (closed ??= Promise.resolve(site.close()));
    t.after(close);
    const user = await visitWith(t, cachedOrder, { url: site.url, serviceWorkers: "allow" });
    await user.page.waitForFunction(() => navigator.serviceWorker.controller);
    // The findings are drawn again when their fix arrives, and a click in that moment would be lost.
    await user.page.getByRole("button", { name: "Apply the fix" }).waitFor();
    await (await openRule(user, "cache-after-shuffle")).close();
    await close();
    await eventually(() => assert.rejects(fetch(site.url)));
    await openRule(user, "cache-after-shuffle");
    assert.equal(await user.code(), cachedOrder);
    await user.sees(".dataset", /train\.tfrecord/);
  });
}

test("each link on the page of rules leads to a rule, or to the page", async (t) => {
  const { page, url } = await visit(t);
  await page.getByRole("button", { name: "Open URL", disabled: false }).waitFor();
  await page.goto(`${url}rules.html`);
  const targets = await page.locator("a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
  const rules = await page.locator("section").evaluateAll((sections) => sections.map(({ id }) => `#${id}`));
  assert.deepEqual(new Set(targets), new Set(["./", ...rules]));
});

test("a lesson in a frame opens a rule outside the frame", async (t) => {
  const user = await visit(t);
  const course = `${user.url}course.html`;
  const body = '<link rel="icon" href="data:,"><iframe src="./?embed#lesson=heart-rate" width="1400" height="800"></iframe>';
  await user.page.route(course, (route) => route.fulfill({ contentType: "text/html", body }));
  await user.page.goto(course);
  const frame = user.page.frameLocator("iframe");
  await frame.locator(".choice").first().click();
  const tab = await openRule(user, await frame.locator("a.rule").first().textContent(), frame);
  assert.ok(tab.url().startsWith(`${user.url}rules.html#`));
  await frame.locator(".lesson").waitFor();
});
