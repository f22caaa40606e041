// Zip, tar and WebDataset in place, correcting the grouping, and converting.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { crc32, gzipSync } from "node:zlib";
import { png } from "./fixtures.js";
import { host } from "./host.js";
import { folderOf, visit } from "./user.js";

const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const halves = (...values) => Buffer.from(Uint16Array.from(values).buffer);

/** A zip of stored files, as [name, content]. */
function zip(files) {
  const [members, directory] = [[], []];
  let at = 0;
  for (const [name, content] of files) {
    const fields = Buffer.concat([halves(20, 0, 0, 0, 33), words(crc32(content), content.length, content.length), halves(name.length, 0)]);
    members.push(words(0x04034b50), fields, Buffer.from(name), content);
    directory.push(words(0x02014b50), halves(20), fields, halves(0, 0, 0), words(0, at), Buffer.from(name));
    at += 30 + name.length + content.length;
  }
  const listed = Buffer.concat(directory);
  return Buffer.concat([...members, listed, words(0x06054b50), halves(0, 0, files.length, files.length), words(listed.length, at), halves(0)]);
}

function tar(files) {
  const blocks = files.flatMap(([name, content]) => {
    const header = Buffer.alloc(512);
    header.write(name);
    header.write(content.length.toString(8).padStart(11, "0"), 124);
    header.write("        0", 148);
    header.write("ustar\x0000", 257);
    header.write(`${header.reduce((sum, byte) => sum + byte).toString(8).padStart(6, "0")}\0`, 148);
    return [header, content, Buffer.alloc(-content.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

const picture = (width) => Buffer.from(png(width, 8, [200, 0, 0], [0, 0, 100]));
const pets = ["train/cat/1", "train/dog/1", "train/emu/1", "val/cat/1", "val/emu/1"].map((name, i) => [`pets/${name}.png`, picture(10 + 2 * i)]);
const names = (user) => user.page.locator(".dataset strong");

test("a zip's splits open in place, merge and split, outlast a reload, and convert", async (t) => {
  const user = await visit(t);
  const files = { "download.zip": zip(pets) };
  await user.upload(files);
  await user.sees(".dataset.selected .muted", /3 records in 3 files/);
  assert.deepEqual(await names(user).allTextContents(), ["pets/train", "pets/val"]);

  await user.page.getByText("Merge with").click();
  await user.press("pets/val", ".merge");
  await user.sees(".dataset.selected .muted", /5 records in 5 files/);
  await user.press("Pipeline");
  await user.sees(".after .type", "float32[128,128,3]");
  assert.match(await user.code(), /unpack_archive\("download.zip", "."\)/);
  await user.press("Records");

  await user.page.reload();
  await user.sees(".requests code", "download.zip");
  await user.upload(files);
  await user.sees(".dataset.selected .muted", /5 records in 5 files/);
  await user.press("Split into 2");
  await user.sees(".dataset.selected strong", "pets/train");
  await names(user).getByText("pets/val").click();

  const saved = user.page.waitForEvent("download");
  await user.press("Convert to TFRecords");
  const converted = `${folderOf(t, {})}/${(await saved).suggestedFilename()}`;
  await (await saved).saveAs(converted);
  const rows = execFileSync("bin/tensorloupe", ["cat", "--format", "jsonl", converted], { encoding: "utf8", stdio: "pipe" });
  const labels = rows.trim().split("\n").map((row) => JSON.parse(row)["image/class/label"]);
  assert.deepEqual(labels, [0, 2], "val has the labels of train, although it lacks a class");

  await user.press("Close pets/val");
  await names(user).first().waitFor({ state: "hidden" });
});

test("WebDataset shards are one dataset, and a cut one says what is lost", async (t) => {
  const user = await visit(t);
  const shard = tar([1, 2, 3].flatMap((i) => [[`${i}.png`, picture(10)], [`${i}.cls`, Buffer.from(`${40 + i}`)]]));
  await user.upload({ "shard-0.tar": shard, "shard-1.tar": shard.subarray(0, 5632) });
  await user.sees(".dataset.selected .muted", /WebDataset tar · 5 records in 2 files/);
  await user.sees(".first-problem", /3\.cls and all that follows is lost/);
  await user.sees('[data-record="4"] [role="gridcell"]', "42");
});

async function openURL(t, files) {
  const server = await host(t, files);
  const user = await visit(t, { allowed: server.url });
  await user.page.getByRole("button", { name: "Open URL", disabled: false }).waitFor();
  await user.page.getByLabel("URL of a file").fill(server.url + Object.keys(files)[0]);
  await user.page.keyboard.press("Enter");
  return { server, user };
}

/** Pictures of a photograph's size. A decoder ignores what follows their end. */
function photographs(count) {
  const content = Buffer.concat([picture(40), randomBytes(100_000)]);
  return Array.from({ length: count }, (_, i) => [`photos/class${i % 10}/${i}.png`, content]);
}

test("the first records of a 1 GB zip open by URL with under 2% of it transferred", async (t) => {
  const big = zip(photographs(10_000));
  const { server, user } = await openURL(t, { "big.zip": big });
  await user.sees(".dataset .muted", /10,000 records/);
  await user.page.locator('[data-record="3"] canvas').waitFor();
  await user.press("Pipeline");
  await user.sees(".after .type", "float32[128,128,3]");
  t.diagnostic(`${server.sent} of ${big.length} bytes`);
  assert.ok(server.sent < big.length / 50, `${server.sent} bytes were sent`);
});

test("a large tar by URL is listed only as far as the user asks", async (t) => {
  const { user } = await openURL(t, { "photos.tgz": gzipSync(tar(photographs(150)), { level: 0 }) });
  await user.sees(".first-problem", /Only the first files of photos\.tgz are listed/);
  await user.page.getByRole("button", { name: /^Read all .* of photos\.tgz/ }).click();
  await user.sees(".dataset.selected .muted", /150 records/);
  assert.equal(await user.page.locator(".first-problem").count(), 0);
});
