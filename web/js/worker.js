// The engine's host: it starts engine.wasm, passes messages on, and reads byte
// ranges for it. Reads are synchronous, which only a worker allows.

import { runWasm } from "./wasm.js";

/** @type {Map<number, Source["content"]>} */
let contents = new Map();
/** @type {WebAssembly.Memory} */
let memory;
/** @type {Envelope[]} */
const waiting = [];
/** @type {(message: Envelope) => void} */
let deliver = (message) => void waiting.push(message);
/** @type {string | undefined} */
let fatal;

self.onmessage = (/** @type {MessageEvent<Envelope>} */ { data }) => {
  if (fatal) return self.postMessage({ fatal });
  if (data.contents) contents = data.contents;
  deliver(data);
};

/** @param {unknown} error */
function die(error) {
  fatal ??= String(error);
  self.postMessage({ fatal });
}

/**
 * @param {string} url
 * @param {number} offset
 * @param {number} length
 * @returns {ArrayBuffer}
 */
function readURL(url, offset, length) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.setRequestHeader("Range", `bytes=${offset}-${offset + length - 1}`);
  request.send();
  if (request.status !== 206) throw new Error(`the server answered a range request with HTTP ${request.status}`);
  return request.response;
}

globalThis.tensorloupeEngineHost = {
  onMessage(listener) {
    deliver = listener;
    waiting.splice(0).forEach((message) => listener(message));
  },
  // The bytes go straight into Go's memory: a buffer handed to Go would be held until its next collection.
  read(handle, offset, address, length) {
    try {
      const content = contents.get(handle);
      if (content === undefined) return "the file has been closed";
      const bytes =
        typeof content === "string"
          ? readURL(content, offset, length)
          : new FileReaderSync().readAsArrayBuffer(content.slice(offset, offset + length));
      if (bytes.byteLength !== length) return "the file has changed since it was opened; open it again";
      new Uint8Array(memory.buffer, address, length).set(new Uint8Array(bytes));
      return "";
    } catch (error) {
      return `the file was changed, moved or cannot be read; open it again (${error})`;
    }
  },
};

self.addEventListener("error", (event) => die(event.message));
runWasm(new URL("engine.wasm", import.meta.url), { onMemory: (m) => (memory = m) }).catch(die);
