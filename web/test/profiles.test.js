import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { example, tfrecord } from "./fixtures.js";
import { host } from "./host.js";
import { folderOf, visit } from "./user.js";

const command = fileURLToPath(new URL("../../bin/tensorloupe", import.meta.url));
const pet = (i) => example(i === 27 ? { name: `Pet ${i}` } : { name: `Pet ${i}`, label: i % 2 });
const pets = (from, to) => tfrecord(Array.from({ length: to - from }, (_, i) => pet(from + i)));

test("a stored profile shows its statistics, leads to a record once its shard is open, and is compared", async (t) => {
  const shards = { "pets-00000-of-00002": pets(0, 20), "pets-00001-of-00002": pets(20, 30) };
  const cwd = folderOf(t, shards);
  execFileSync(command, ["inspect", "--save", "pets.tlprofile", ...Object.keys(shards)], { cwd });
  const stored = readFileSync(join(cwd, "pets.tlprofile"));
  const server = await host(t, { "pets.tlprofile": stored });
  const user = await visit(t, { allowed: server.url });
  const openAnomaly = async () => {
    await user.page.locator(".dataset .pick", { hasText: "pets.tlprofile" }).click();
    await user.press("Schema");
    await user.press("Open record pets-00001-of-00002 #7");
  };

  await user.page.getByRole("button", { name: "Open URL", disabled: false }).waitFor();
  await user.page.getByLabel("URL of a file").fill(`${server.url}pets.tlprofile`);
  await user.page.keyboard.press("Enter");
  await user.sees(".dataset .muted", /^profile of 30 records in 2 shards/);
  await user.sees(".anomalies .message", "label is missing in 1 record");
  await openAnomaly();
  await user.sees(".detail .problem", /record 7 of pets-00001-of-00002 .* is not open here/);

  await user.upload({ "pets-00001-of-00002": shards["pets-00001-of-00002"], "cut.tlprofile": stored.subarray(0, 99) });
  await user.sees(".dataset .first-problem", /cut\.tlprofile: the profile is cut short/);
  await openAnomaly();
  await user.sees(".detail", /Record 7.*Pet 27/s);
  await user.press("Schema");
  await user.press("Compare");
  await user.sees(".compare .anomalies .message", /A has an equal record for 10 records of B/);
  await user.sees(".compare .links span", "0 = pets-00001-of-00002 #0");

  await user.upload({ "pets-00000-of-00002": shards["pets-00000-of-00002"] });
  await user.sees(".dataset .muted", /30 records in 2 files/);
  await user.page.locator(".dataset .pick", { hasText: "pets.tlprofile" }).click();
  await user.press("Features");
  await user.press("List all");
  await user.sees(".matches [role=status]", "1 of all 30 records match");
});
