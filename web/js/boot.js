// Starts the engine and the page side by side, and takes what the user drops
// or clicks before the wasm has arrived.

import { offerContents } from "./contents.js";
import { acceptFiles } from "./intake.js";
import { readLesson } from "./lesson-reader.js";
import { endLoading, showLoading, showProgress } from "./loading.js";
import { fetchPacked, importPacked } from "./packed.js";
import { acceptRemoteFiles } from "./remote/page.js";
import "./storage.js";
import { compileWasm, runWasm } from "./wasm.js";

/** @param {string} name */
const asset = (name) => new URL(name, import.meta.url);

const compiled = compileWasm("tensorloupe.wasm", showProgress);

/** @type {Intake[]} */
const waiting = [];
/** @type {(intake: Intake) => void} */
let deliver = (intake) => {
  waiting.push(intake);
  say("Got it. Opening as soon as the page has loaded…");
};

const fetcher = acceptRemoteFiles(asset("fetcher.js"), (intake) => deliver(intake));

/** @type {Map<number, Source["content"]>} */
const opened = new Map();

function newHandle(/** @type {Source["content"]} */ content) {
  const handle = opened.size;
  opened.set(handle, content);
  return handle;
}

/** Gives a source its handle, and returns it as a protocol.File. */
function register(/** @type {Source} */ { path, size, content, remote, address }) {
  const handle = newHandle(content);
  // A file is told from another of its name by its date, and a remote one by its URL and ETag.
  const { lastModified, url, version } = /** @type {{lastModified?: number, url?: string, version?: string}} */ (content);
  return { path, size, handle, remote, address, version: [lastModified, url, version, address].join(" ") };
}

function startWorker() {
  const worker = new Worker(asset("worker.js"), { type: "module" });
  worker.postMessage(module, [fetcher.connect(), offerContents(opened)]);
  return worker;
}

/** @type {WebAssembly.Module} */
let module;
/** @type {Worker | undefined} it starts beside the page, and says nothing until spoken to */
let early;

globalThis.tensorloupeHost = {
  contents: "",
  opened,
  newHandle,
  register: (sources = []) => JSON.stringify(sources.map(register)),
  startWorker() {
    const worker = early ?? startWorker();
    early = undefined;
    return worker;
  },
  onIntake(listener) {
    deliver = listener;
    waiting.splice(0).forEach((intake) => listener(intake));
    keepForOffline();
  },
  assets: asset(".").href.slice(0, -1),
  async read(content, offset, length) {
    if (!(content instanceof Blob)) return fetcher.read(content, offset, length);
    const bytes = await content.slice(offset, offset + length).arrayBuffer().catch(() => new ArrayBuffer(0));
    if (bytes.byteLength !== length) throw new Error("the file was changed or moved since it was opened; open it again");
    return new Uint8Array(bytes);
  },
  readLesson,
  arrived: endLoading,
};

// go-app reads its settings through this function; the page has none.
globalThis.goappGetenv = () => "";

/** @param {string} text */
function say(text) {
  const status = document.getElementById("boot-status");
  if (status) status.textContent = text;
}

/** @param {unknown} error */
function sayStopped(error) {
  endLoading();
  const text = `The page has stopped (${error}). Copy your code, if you have any, and reload.`;
  document.body.prepend(Object.assign(document.createElement("div"), { className: "notices", role: "alert", textContent: text }));
}

/** It waits for the page's own downloads, so that nothing is fetched twice. Without https there is no service worker. */
function keepForOffline() {
  navigator.serviceWorker?.register("offline.js").catch((error) => console.warn("The page will not work offline:", error));
}

/** go-app stops at a fragment that is not valid percent-encoding. */
function mendFragment() {
  const mended = location.hash.replace(/%(?![0-9a-f]{2})/gi, "%25");
  if (mended !== location.hash) history.replaceState(null, "", mended);
}

/** `?lesson=X` is another way to write `#lesson=X`, for course systems that drop a link's fragment. */
function moveLessonToFragment() {
  const address = new URL(location.href);
  const lesson = address.searchParams.get("lesson");
  if (lesson === null) return;
  address.searchParams.delete("lesson");
  address.hash ||= `lesson=${encodeURIComponent(lesson)}`;
  history.replaceState(null, "", address);
}

moveLessonToFragment();
mendFragment();
showLoading();
addEventListener("popstate", mendFragment);

acceptFiles((intake) => deliver(intake));
async function start() {
  const editor = importPacked("editor.js");
  const contents = fetchPacked("contents.json", "application/json").then((response) => response.text());
  module = await compiled;
  early = startWorker();
  early.onerror = () => (early = undefined);
  await editor;
  globalThis.tensorloupeHost.contents = await contents;
  await runWasm(module);
}
start().catch(sayStopped);

// go-app takes over every click on a link that reaches the window, also of one that should open in another tab.
document.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("a[target]")) event.stopPropagation();
});
