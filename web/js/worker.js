// The engine's host: it starts the engine, passes messages on, and reads byte
// ranges for it.

import { readBlob } from "./blobs.js";
import { contentsAt } from "./contents.js";
import { startHelper } from "./helpers.js";
import { fetchPacked } from "./packed.js";
import { parquetHost } from "./parquet.js";
import { fetcherAt, reason } from "./remote/port.js";
import { runWasm } from "./wasm.js";

/** @type {ReturnType<typeof contentsAt>} */
let contents;
/** @type {Fetcher} */
let fetcher;
/** @type {WebAssembly.Module} */
let module;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {Envelope[]} */
const waiting = [];
/** @type {(message: Envelope) => void} */
let deliver = (message) => void waiting.push(message);
/** @type {string | undefined} */
let fatal;

self.onmessage = (/** @type {MessageEvent<Envelope>} */ { data, ports: [port, pagePort] }) => {
  // The first message brings the module, and the ways to the fetcher and to the page's files.
  if (port) {
    [module, fetcher, contents] = [data, fetcherAt(port), contentsAt(pagePort)];
    return void runWasm(module, (m) => (memory = m)).catch(die);
  }
  if (fatal) return self.postMessage({ fatal });
  deliver(data);
};

/** @param {unknown} error */
function die(error) {
  fatal ??= String(error);
  self.postMessage({ fatal });
}

const unreadable = (/** @type {unknown} */ error) => `the file was changed, moved or cannot be read; open it again (${error})`;
const changed = "the file has changed since it was opened; open it again";

globalThis.tensorloupeEngineHost = {
  cores: navigator.hardwareConcurrency ?? 1,
  startHelper: () => startHelper(module, contents.connect),
  parquet: parquetHost(() => memory),
  async fetchPart(name) {
    const response = await fetchPacked(`parts/${name}`, "application/octet-stream");
    return new Uint8Array(await response.arrayBuffer());
  },
  onMessage(listener) {
    deliver = listener;
    waiting.splice(0).forEach((message) => listener(message));
  },
  read(handle, offset, address, length) {
    if (contents.known.has(handle)) return read(handle, offset, address, length);
    return contents.fetch(handle).then(() => read(handle, offset, address, length));
  },
};

/**
 * The bytes go straight into Go's memory: a buffer handed to Go would be held until its next collection.
 *
 * @type {typeof tensorloupeEngineHost.read}
 */
function read(handle, offset, address, length) {
  const store = (/** @type {Uint8Array} */ bytes) => {
    if (bytes.length !== length) return changed;
    new Uint8Array(memory.buffer, address, length).set(bytes);
    return "";
  };
  const content = contents.known.get(handle);
  if (content === undefined) return "the file has been closed";
  if (!(content instanceof Blob)) return fetcher.read(content, offset, length).then(store, (error) => `${reason(error)}; open it again`);
  try {
    const outcome = readBlob(content, offset, length, store);
    return outcome instanceof Promise ? outcome.catch(unreadable) : outcome;
  } catch (error) {
    return unreadable(error);
  }
}

self.addEventListener("error", (event) => die(event.message));
