// Large files of the site are stored compressed and inflated here, so that no host needs to compress them.

import { decompress } from "fzstd";
import { cacheName } from "./cache-name.js";

/**
 * @param {string} name of the file, before web/sitegen packed it
 * @param {string} type its media type
 * @param {(fraction: number) => void} [onProgress] told what part of the file has arrived, if the host gives its length
 * @returns {Promise<Response>} its content, as it arrives
 */
export async function fetchPacked(name, type, onProgress) {
  const url = new URL(`${name}.packed`, import.meta.url);
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url.pathname}: HTTP ${response.status}`);
  if (name.startsWith("parts/")) void keepForOffline(url, response.clone());
  const length = Number(response.headers.get("Content-Length"));
  const inflated = response.body.pipeThrough(inflater((received) => length > 0 && onProgress?.(Math.min(received / length, 1))));
  return new Response(inflated, { headers: { "Content-Type": type } });
}

/** Each frame comes after a skippable frame of this size, which ends in the frame's own size. */
const headerSize = 12;

/**
 * Inflates Zstandard, which few browsers' DecompressionStream reads. It takes a frame at a time, which is faster than streaming within one.
 *
 * @param {(received: number) => void} onBytes told how many packed bytes have passed
 * @returns {TransformStream<Uint8Array, Uint8Array>}
 */
function inflater(onBytes) {
  let received = 0;
  let wanted = new Uint8Array(headerSize);
  let filled = 0;
  let isHeader = true;
  return new TransformStream({
    transform(packed, controller) {
      received += packed.length;
      for (let rest = packed; rest.length > 0; ) {
        const taken = rest.subarray(0, wanted.length - filled);
        wanted.set(taken, filled);
        filled += taken.length;
        rest = rest.subarray(taken.length);
        if (filled < wanted.length) break;
        if (!isHeader) controller.enqueue(decompress(wanted));
        wanted = new Uint8Array(isHeader ? frameSize(wanted) : headerSize);
        filled = 0;
        isHeader = !isHeader;
      }
      onBytes(received);
    },
    flush() {
      if (!isHeader || filled > 0) throw new Error("the download was cut short");
    },
  });
}

/** @param {Uint8Array} header */
function frameSize(header) {
  const words = new DataView(header.buffer);
  if (words.getUint32(0, true) !== 0x184d2a50) throw new Error("the host sent something other than this site's file");
  return words.getUint32(headerSize - 4, true);
}

/** @param {string} name of a JavaScript module that imports no other */
export async function importPacked(name) {
  const response = await fetchPacked(name, "text/javascript");
  const url = URL.createObjectURL(await response.blob());
  try {
    await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * Adds a part to this build's cache, where offline.js finds it.
 *
 * @param {URL} url
 * @param {Response} response
 */
async function keepForOffline(url, response) {
  const assets = new URL("./", import.meta.url).href;
  try {
    const cache = await caches.open(cacheName(new URL("../", assets).href, assets.split("/").at(-2) ?? ""));
    await cache.put(url, response);
  } catch {
    // Without https, or with storage denied, there is no cache, and no offline use.
  }
}
