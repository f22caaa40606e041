// The page keeps every opened file by its handle, and an engine asks for those that it reads.
// Sending them all would block the page for seconds, when there are many.

/** A file's neighbours are likely to be read next, and come along. */
const sentAtOnce = 32;

/** @typedef {Map<number, Source["content"]>} Contents */

/**
 * The page's side. It returns a port for an engine.
 *
 * @param {Contents} contents
 */
export function offerContents(contents) {
  /** @param {MessagePort} port */
  function serve(port) {
    port.onmessage = (/** @type {MessageEvent<number>} */ { data: handle, ports: [another] }) => {
      if (another) return serve(another);
      const first = handle - (handle % sentAtOnce);
      const handles = Array.from({ length: sentAtOnce }, (_, i) => first + i);
      port.postMessage(handles.filter((each) => contents.has(each)).map((each) => [each, contents.get(each)]));
    };
  }
  const { port1, port2 } = new MessageChannel();
  serve(port1);
  return port2;
}

/**
 * An engine's side.
 *
 * @param {MessagePort} port
 */
export function contentsAt(port) {
  /** @type {Contents} */
  const known = new Map();
  /** @type {((value: void) => void)[]} replies come in the order of their requests */
  const waiting = [];
  port.onmessage = (/** @type {MessageEvent<[number, Source["content"]][]>} */ { data }) => {
    // A file keeps its object, by which its streams and recent reads are found.
    for (const [handle, content] of data) if (!known.has(handle)) known.set(handle, content);
    waiting.shift()?.();
  };
  return {
    known,
    /**
     * Resolves once the file is known, if the page has it.
     *
     * @param {number} handle
     * @returns {Promise<void>}
     */
    fetch(handle) {
      port.postMessage(handle);
      return new Promise((resolve) => waiting.push(resolve));
    },
    /** Returns a port for another engine. */
    connect() {
      const { port1, port2 } = new MessageChannel();
      port.postMessage(null, [port1]);
      return port2;
    },
  };
}
