// Starts the engine and the page side by side, and takes what the user drops
// or clicks before the page's wasm has arrived.

import { acceptFiles } from "./intake.js";
import { runWasm } from "./wasm.js";

/** @param {string} name */
const asset = (name) => new URL(name, import.meta.url);

const startWorker = () => new Worker(asset("worker.js"), { type: "module" });

/** @type {Intake[]} */
const waiting = [];
/** @type {(intake: Intake) => void} */
let deliver = (intake) => {
  waiting.push(intake);
  say("Got it. Opening as soon as the page has loaded…");
};

// The first worker starts now, so that both downloads overlap. It says nothing until spoken to.
/** @type {Worker | undefined} */
let early = startWorker();
early.onerror = () => (early = undefined);

globalThis.tensorloupeHost = {
  startWorker() {
    const worker = early ?? startWorker();
    early = undefined;
    return worker;
  },
  onIntake(listener) {
    deliver = listener;
    waiting.splice(0).forEach((intake) => listener(intake));
  },
};

// go-app reads its settings through this function; the page has none.
globalThis.goappGetenv = () => "";

/** @param {string} text */
function say(text) {
  const status = document.getElementById("boot-status");
  if (status) status.textContent = text;
}

/** `tensorloupe serve FILE...` lists its files here; a static site lists none. */
async function openServedFiles() {
  const response = await fetch("files.json");
  if (!response.ok) return;
  /** @type {{path: string, size: number, url: string}[]} */
  const listed = await response.json();
  const files = listed.map(({ path, size, url }) => ({ path, size, content: new URL(url, document.baseURI).href }));
  if (files.length > 0) deliver({ files });
}

// go-app stops at a fragment that is not valid percent-encoding.
if (/%(?![0-9a-f]{2})/i.test(location.hash)) {
  history.replaceState(null, "", location.pathname + location.search);
}

acceptFiles((intake) => deliver(intake));
openServedFiles().catch((error) => console.warn("files.json:", error));
runWasm(asset("page.wasm"), { ready: import(asset("editor.js").href) }).catch((error) => {
  say(`The page could not run: ${error}. Reload to try again.`);
});
