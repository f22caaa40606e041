// Compresses standard input to standard output as one Zstandard frame, for web/sitegen.

import { buffer } from "node:stream/consumers";
import { compress, init } from "@bokuweb/zstd-wasm";

const level = 19;

await init();
process.stdout.write(compress(await buffer(process.stdin), level));
