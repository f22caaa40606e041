// Starts more instances of the engine, for work that can be shared among cores.

/**
 * @param {WebAssembly.Module} module
 * @param {() => MessagePort} connect makes a port to the page's files
 * @returns {EngineHelper}
 */
export function startHelper(module, connect) {
  /** @type {Worker | undefined} */
  let worker;
  /** @type {Map<number, {resolve: (reply: Envelope) => void, reject: (error: Error) => void}>} */
  const pending = new Map();
  let lastID = 0;
  /** @type {Error | undefined} */
  let failure;

  /** @param {string} reason */
  function fail(reason) {
    failure ??= new Error(reason);
    for (const { reject } of pending.values()) reject(failure);
    pending.clear();
  }

  function start() {
    const started = new Worker(location.href, { type: "module", name: "helper" });
    started.postMessage(module, [new MessageChannel().port1, connect()]); // a helper reads no URL, so no fetcher is at the other end
    started.onmessage = ({ data }) => {
      if (data.fatal) return fail(data.fatal);
      pending.get(data.id)?.resolve(data);
      pending.delete(data.id);
    };
    started.onerror = (event) => {
      event.preventDefault(); // or it would pass for the engine's own
      fail(event.message);
    };
    return started;
  }

  return {
    // It starts in here, so that a browser without nested workers gives a rejection like any other failure.
    ask: (envelope, transfer) =>
      new Promise((resolve, reject) => {
        if (failure) throw failure;
        worker ??= start();
        pending.set(++lastID, { resolve, reject });
        worker.postMessage({ ...envelope, id: lastID }, transfer);
      }),
    end() {
      worker?.terminate();
      fail("the helper was ended");
    },
  };
}
