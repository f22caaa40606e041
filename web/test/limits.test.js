import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32, gzipSync } from "node:zlib";
import { decompress } from "fzstd";
import { pictures } from "./fixtures.js";
import { visit } from "./user.js";

const imports = "import numpy as np, tensorflow as tf\nD = tf.data.Dataset\n";

/** A record's header that claims 2^60 bytes, with a sound checksum. */
const longRecord = Buffer.from("0000000000000010c4234e8e78787878", "hex");

/** @param {number} side */
function squarePNGHeader(side) {
  const word = (n) => Buffer.from(n.toString(16).padStart(8, "0"), "hex");
  const chunks = [Buffer.concat([Buffer.from("IHDR"), word(side), word(side), Buffer.from([8, 2, 0, 0, 0])]), Buffer.from("IDAT"), Buffer.from("IEND")];
  return Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks.flatMap((chunk) => [word(chunk.length - 4), chunk, word(crc32(chunk))])]);
}

const recursion = /maximum recursion depth/;
const refusals = [
  ["tf.zeros([10**6] * 3)", /limit for one tensor/],
  ["def f(): return f()\nf()", recursion],
  ["10**10**10", /bits is over the limit/],
  ["def f(x): return f(x)\nds = D.range(3).map(f)", recursion],
  ["ds = D.range(10**12).shuffle(10**12)", /shuffle buffer would hold more/],
  ["class A:\n  def __repr__(self): return repr(self)\nrepr(A())", recursion],
  ["ds = D.range(10**12).batch(10**12)", /batch would hold more/],
  ["a = ()\nfor _ in range(5000): a = (a,)\nds = D.from_tensors(a)", recursion],
  ["list(D.range(3).repeat().filter(lambda x: x > 5))", /passes none of the elements/],
  ['ds = tf.data.TFRecordDataset("long.bin")', /claims 1152921504606846976 bytes/],
  ['tf.io.decode_png(tf.io.read_file("huge.bin"))', /3600000000 pixels/],
  ["ds = D.range(3)\nfor _ in range(4900): ds = ds.skip(0)\nlist(ds)\nwhile True: ds = ds.skip(0)", /limit of 5000 steps/],
  ['from PIL import Image\nnp.array(Image.open("huge.bin"))', /3600000000 pixels/],
  ['ds = tf.data.TextLineDataset("bomb.bin", "GZIP")', /line is longer than the limit/],
];

test("what is past a limit is refused by name, and the engine lives on", async (t) => {
  const user = await visit(t);
  await user.upload({ "long.bin": longRecord, "huge.bin": squarePNGHeader(60000), "bomb.bin": Buffer.concat(Array(300).fill(gzipSync(Buffer.alloc(1 << 20)))) });
  for (const [script, message] of refusals) {
    await user.write(imports + script);
    await user.sees(".finding .message", message);
  }
  assert.equal(await user.page.getByText("The engine was restarted").count(), 0);
});

test("a pipeline of the greatest length is previewed and checked", async (t) => {
  const user = await visit(t);
  await user.press("Just paste code");
  await user.write(`${imports}ds = D.range(3)\nfor _ in range(4900): ds = ds.skip(0)`);
  await user.sees(".coverage", /1 element of 1 dataset/);
  await user.page.locator(".toolbar button", { hasText: "Check all" }).dispatchEvent("click");
  await user.sees(".checked", "Checked 3 elements.");
  await user.write(`${imports}ds = D.from_tensors("x").map(tf.strings.to_number).filter(lambda x: x > 0)\nfor _ in range(4900): ds = ds.skip(0)`);
  await user.sees(".verdict", "1 error");
  assert.equal(await user.page.getByText("The engine was restarted").count(), 0);
});

test("Stop ends a loop, a filter, a regular expression and one long kernel", async (t) => {
  const user = await visit(t);
  await user.upload({ "empty.py": "pass" });
  const stop = user.page.getByRole("button", { name: "Stop", exact: true });
  /** @param {number} n */
  async function runsAndRests(n) {
    await user.write(`print(${n})`);
    await user.seesPrinted(`${n}\n`);
    await stop.and(user.page.locator(":disabled")).waitFor();
  }
  for (const [i, script] of [
    "while True: np.sort(np.ones(999))",
    "list(D.range(10**15).filter(lambda x: x < 0))",
    'import re\nre.match("(a+)+$", "a" * 50 + "b")',
    "x = np.arange(2 * 10**7) ** 2 % 9973\nwhile True: np.sort(x)",
  ].entries()) {
    await runsAndRests(i);
    await user.write(imports + script);
    await stop.click();
    await user.page.getByText(/the run was cancelled|The engine was restarted/).first().waitFor();
  }
  await runsAndRests(-1);
});

test("long work shows its line and its count, and can be let go on past the limit", async (t) => {
  const user = await visit(t);
  await user.press("Just paste code");
  // The product counts as a million steps, and is quick because of its zeros.
  const work = "big = tf.zeros([400, 400])\n";
  await user.write(`${imports}${work}for i in range(15000):\n  big @ big`);
  await user.sees(".running", /line [45], [\d,]+ of 15,000/);
  await user.page.getByRole("button", { name: "Stop", exact: true }).click();
  await user.sees(".finding .message", /the run was cancelled/);
  await user.write(`${imports}${work}name = ""\nwhile name != "x" * 40:\n  big @ big\n  name += "x"\nprint(len(name))`);
  await user.sees(".finding .message", /steps with no progress/);
  await user.press("Go on without the limit");
  await user.seesPrinted("40\n");
});

/** Wraps bytes in a Zstandard frame of uncompressed blocks (RFC 8878, section 3.1.1), after its size as web/sitegen writes it. */
function zstdFrame(bytes) {
  const blockSize = 1 << 17;
  const parts = [Buffer.from("28b52ffd0038", "hex")];
  for (let at = 0; at < bytes.length; at += blockSize) {
    const block = bytes.subarray(at, at + blockSize);
    const isLast = at + blockSize >= bytes.length;
    const header = Buffer.alloc(3);
    header.writeUIntLE(block.length * 8 + Number(isLast), 0, 3);
    parts.push(header, block);
  }
  const frame = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(Uint32Array.of(0x184d2a50, 4, frame.length).buffer), frame]);
}

/** Gives the engine's memory a maximum of 256 MiB, as a small device would. */
async function littleMemory(context) {
  await context.route("**/*.wasm.packed", async (route) => {
    const wasm = decompress(await (await route.fetch()).body());
    const memorySection = 5;
    for (let at = 8; ; ) {
      let [content, size] = [at + 1, 0];
      do size += (wasm[content] & 127) * 128 ** (content - at - 1);
      while (wasm[content++] > 127);
      if (wasm[at] === memorySection) {
        const limits = [1, 1, ...wasm.subarray(content + 2, content + size), 0x80, 0x20];
        const body = Buffer.concat([wasm.subarray(0, at), Buffer.from([memorySection, limits.length, ...limits]), wasm.subarray(content + size)]);
        return route.fulfill({ body: zstdFrame(body) });
      }
      at = content + size;
    }
  });
}

test("the page keeps code and files when the worker runs out of memory", async (t) => {
  const user = await visit(t, { tolerated: /./, prepare: littleMemory });
  await user.upload({ "pictures.tfrecord": pictures(5) });
  const script = imports + "kept = [np.ones(10**7) for _ in range(20)]";
  await user.write(script);
  await user.page.getByText(/The engine was restarted .*Your code and files are kept/).waitFor();
  assert.equal(await user.code(), script);
  await user.write(imports + 'print(len(list(tf.data.TFRecordDataset("pictures.tfrecord"))))');
  await user.seesPrinted("5\n");
});

test("if the page itself fails, it says so, and the code stays", async (t) => {
  const user = await visit(t, { tolerated: /released function/ });
  await user.press("Just paste code");
  await user.page.evaluate(() => {
    addEventListener("error", (event) => event.preventDefault()); // listeners of the ended program
    CanvasRenderingContext2D.prototype.putImageData = () => {
      throw new Error("no canvas");
    };
  });
  const script = imports + "ds = D.from_tensors(tf.zeros([9, 9, 3]))";
  await user.write(script);
  await user.sees('[role="alert"]', /The page has stopped.*Copy your code/);
  assert.equal(await user.code(), script);
});
