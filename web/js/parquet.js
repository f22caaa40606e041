// Hosts wasm/parquet beside the engine, and copies bytes between their memories.

import { compileWasm, runWasm } from "./wasm.js";

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {{decoder: ParquetDecoder, memory: WebAssembly.Memory} | undefined} */
let running;
/** @type {Promise<string> | undefined} */
let loading;
/** @type {MemorySpan[]} the parts of the last reply */
let reply = [];

/** @returns {Promise<string>} why it failed, or "" */
async function start() {
  try {
    const compiled = (module ??= await compileWasm("parts/parquet.wasm"));
    running = await new Promise((resolve, reject) => {
      /** @type {WebAssembly.Memory} */
      let memory;
      globalThis.tensorloupeParquetReady = (decoder) => resolve({ decoder, memory });
      runWasm(compiled, (exported) => (memory = exported)).catch(reject);
    });
    return "";
  } catch (error) {
    return `the reader of Parquet is downloaded when it is first used, and that failed (${error}); check the connection, and try again`;
  }
}

/**
 * @param {WebAssembly.Memory} memory
 * @param {MemorySpan} span
 */
const bytesOf = (memory, [address, length]) => new Uint8Array(memory.buffer, address, length);

/**
 * @param {() => WebAssembly.Memory} engineMemory
 * @returns {ParquetHost}
 */
export function parquetHost(engineMemory) {
  return {
    isLoaded: () => running !== undefined,
    load: () => (loading ??= start().finally(() => (loading = undefined))),
    decode(request, data) {
      try {
        const { decoder, memory } = /** @type {NonNullable<typeof running>} */ (running);
        const room = decoder.reserve(data[1]);
        bytesOf(memory, room).set(bytesOf(engineMemory(), data));
        reply = decoder.decode(request);
        return reply.map(([, length]) => length);
      } catch (error) {
        // It ran out of memory. The next request starts it anew.
        running = undefined;
        return `the reader of Parquet stopped, perhaps on a page too large for the browser (${error})`;
      }
    },
    take(index, into) {
      if (running) bytesOf(engineMemory(), into).set(bytesOf(running.memory, reply[index]));
    },
  };
}
