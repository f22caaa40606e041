import "go-runtime";

/**
 * Runs a Go program. The promise is rejected when the program ends, which ours never should.
 *
 * @param {URL} url
 * @param {object} hooks
 * @param {Promise<unknown>} [hooks.ready] must settle before the program starts
 * @param {(memory: WebAssembly.Memory) => void} [hooks.onMemory]
 * @returns {Promise<never>}
 */
export async function runWasm(url, { ready, onMemory }) {
  const go = new Go();
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.pathname}: HTTP ${response.status}`);
  const streams = response.headers.get("Content-Type") === "application/wasm";
  const { instance } = streams
    ? await WebAssembly.instantiateStreaming(response, go.importObject)
    : await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  await ready;
  onMemory?.(/** @type {WebAssembly.Memory} */ (instance.exports.mem));
  await go.run(instance);
  throw new Error("the program ended");
}
