import { readFileSync } from "node:fs";
import { test } from "node:test";
import { blobs, example, tfrecord } from "./fixtures.js";
import { visit } from "./user.js";

/** @param {string} name */
const recorded = (name) => readFileSync(new URL(`../../acceptance/programs/data/codecs/${name}`, import.meta.url));

test("FLAC, MP3 and TIFF inside a record are drawn, and the starter code decodes them", async (t) => {
  const user = await visit(t);
  const features = { a: blobs(recorded("speech.flac")), b: blobs(recorded("bare.mp3")), c: blobs(recorded("deep.tiff")) };
  await user.upload({ "mixed.tfrecord": tfrecord([example(features)]) });
  await user.sees('.detail [data-name="a"] .type', "float32[9000,1]");
  await user.sees('.detail [data-name="a"] .problem', /decode_wav reads only WAV/);
  await user.sees('.detail [data-name="b"] .summary', /MP3 file, 1.15 s, MPEG-2.5, 16 kbit\/s, 8,000 Hz/);
  await user.sees('.detail [data-name="c"] .type', "uint16[12,16,1]");
  await user.press("Pipeline");
  await user.sees('.result [data-name*="spectrogram"] .type', "float32[69,129]");
});

test("an Ogg file is named, and the browser plays it", async (t) => {
  const user = await visit(t);
  await user.upload({ "voice.ogg": recorded("vorbis.ogg") });
  await user.sees(".detail .summary", "Ogg file, 0.5 s, Vorbis, 8,000 Hz");
  await user.press("Play");
  await user.sees(".moment", /^0\.5\d s$/);
});
