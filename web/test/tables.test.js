import assert from "node:assert/strict";
import { test } from "node:test";
import { png } from "./fixtures.js";
import { host } from "./host.js";
import { eventually, visit } from "./user.js";

// Just enough of Thrift's compact protocol to write a Parquet file. A value is its type's number and its bytes.
const varint = (n) => (n < 128 ? [n] : [(n % 128) + 128, ...varint(Math.floor(n / 128))]);
const i32 = (n) => [5, varint(2 * n)];
const i64 = (n) => [6, varint(2 * n)];
const text = (string) => [8, [...varint(Buffer.byteLength(string)), ...Buffer.from(string)]];
const list = (...items) => [9, [(items.length << 4) | items[0][0], ...items.flatMap(([, bytes]) => bytes)]];
const struct = (fields) => [12, [...Object.entries(fields).flatMap(([id, [type, bytes]]) => [type, ...varint(2 * Number(id)), ...bytes]), 0]];
const uint32 = (n) => Buffer.from(Uint32Array.of(n).buffer);

/** Images and named labels. Each column is a single page, as pyarrow writes the first thousand images. */
function parquet(rows, padding = 0) {
  const image = Buffer.concat([png(40, 20, [200, 0, 0], [0, 0, 100]), Buffer.alloc(padding)]);
  const columns = [
    { name: "image", type: 6, values: Buffer.concat(Array(rows).fill(Buffer.concat([uint32(image.length), image]))) },
    { name: "label", type: 1, values: Buffer.from(Int32Array.from({ length: rows }, (_, i) => i % 2).buffer) },
  ];
  const parts = [Buffer.from("PAR1")];
  const chunks = columns.map(({ type, values }) => {
    const start = parts.reduce((sum, part) => sum + part.length, 0);
    const [, header] = struct({ 1: i32(0), 2: i32(values.length), 3: i32(values.length), 5: struct({ 1: i32(rows), 2: i32(0), 3: i32(3), 4: i32(3) }) });
    const size = i64(header.length + values.length);
    parts.push(Buffer.from(header), values);
    return struct({ 3: struct({ 1: i32(type), 4: i32(0), 5: i64(rows), 6: size, 7: size, 9: i64(start) }) });
  });
  const features = { label: { _type: "ClassLabel", names: ["heron", "stork"] } };
  const [, footer] = struct({
    2: list(struct({ 4: text("row"), 5: i32(2) }), ...columns.map(({ name, type }) => struct({ 1: i32(type), 3: i32(0), 4: text(name) }))),
    4: list(struct({ 1: list(...chunks), 3: i64(rows) })),
    5: list(struct({ 1: text("huggingface"), 2: text(JSON.stringify({ info: { features } })) })),
  });
  return Buffer.concat([...parts, Buffer.from(footer), uint32(footer.length), parts[0]]);
}

test("a CSV needs no module, and Parquet's is fetched on first use, again after a failure, and kept for offline use", async (t) => {
  const asked = [];
  let isReachable = false;
  const prepare = (context) =>
    context.route("**/parts/parquet.*", (route) => {
      asked.push(route.request().url());
      return isReachable ? route.continue() : route.abort();
    });
  const user = await visit(t, { prepare, tolerated: /ERR_FAILED/ });
  await user.upload({ "prices.csv": "Prices in May\nname;price\ntea;1,5\ncake;1.234,25\n" });
  await user.sees('[data-record="1"] [role="gridcell"]', /^1,?234\.25$/);
  assert.deepEqual(asked, []);

  await user.upload({ "birds.parquet": parquet(6) });
  await user.sees(".problem", /the reader of Parquet is downloaded when it is first used, and that failed/);
  isReachable = true;
  await user.press("Try again");
  await user.sees('[data-record="5"] [role="gridcell"]', /stork/);
  await eventually(async () => assert.ok(await user.page.evaluate(async (url) => (await caches.match(url)) !== undefined, asked[0])));
});

test("the first rows of a large Parquet file and their preview transfer under 2% of it", async (t) => {
  const big = parquet(15000, 20000);
  const server = await host(t, { "big.parquet": big });
  const user = await visit(t, { allowed: server.url });
  await user.page.getByRole("button", { name: "Open URL", disabled: false }).waitFor();
  await user.page.getByLabel("URL of a file").fill(`${server.url}big.parquet`);
  await user.page.keyboard.press("Enter");
  await user.sees('[data-record="3"] [role="gridcell"]', /stork/);
  await user.sees(".dataset .muted", /15,000 records/);
  await user.press("Pipeline");
  await user.sees(".result", /float32\s*\[128, ?128, ?3\]/);
  await user.page.locator(".result canvas").first().waitFor();
  t.diagnostic(`${server.sent} of ${big.length} bytes`);
  assert.ok(server.sent < big.length / 50, `${server.sent} bytes were sent`);
});
