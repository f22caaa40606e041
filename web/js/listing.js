// Turns the files that the browser has listed into an intake. Chromium asks the disk for each file's size, and blocks
// the page until it knows. So many files are measured in short tasks, and the first pictures or sounds open ahead of the rest.

/** Up to this many files arrive in one intake. */
const fewFiles = 2000;
/** How many of more files open ahead. */
const firstFiles = 200;
/** How many files are asked for at once. */
const batchSize = 64;
/** How long a task may take, in milliseconds. A reply of the engine waits for so long. */
const taskTime = 5;

/** Each of these files is a record by itself, so some of them make a sound dataset. */
const mediaName = /\.(jpe?g|png|gif|bmp|webp|tiff?|wav|flac|mp3)$/i;
const hiddenName = /(^|\/)(\.|__MACOSX\/)/;

/** @typedef {{path: string, item: File | FileSystemFileEntry}} Listed */

/** @type {((value: unknown) => void)[]} */
const paused = [];
// Unlike a timer, a message is not slowed down in a hidden tab.
const wakeUps = new MessageChannel();
wakeUps.port1.onmessage = (event) => paused.shift()?.(event);

/** Returns a function that, once the current task has had its time, gives a promise of the next task. */
export function pacer() {
  let deadline = performance.now() + taskTime;
  return () => {
    if (performance.now() < deadline) return undefined;
    wakeUps.port2.postMessage(null);
    return new Promise((resolve) => paused.push(resolve)).then(() => {
      deadline = performance.now() + taskTime;
    });
  };
}

/**
 * @param {Listed[]} listed
 * @param {string[]} problems those of listing them
 * @returns {Promise<Intake>}
 */
export async function intakeOf(listed, problems) {
  const pause = pacer();
  if (listed.length <= fewFiles) return measure(listed, problems, pause);
  const first = await firstMedia(listed, pause);
  const opened = new Set(first);
  let at = 0;
  const next = async () => {
    if (at >= listed.length) return undefined;
    const batch = listed.slice(at, at + batchSize).filter((file) => !opened.has(file));
    at += batchSize;
    return measure(batch, [], pause);
  };
  return { ...(await measure(first, problems, pause)), rest: { count: listed.length - first.length, next } };
}

/**
 * @param {Listed[]} listed
 * @param {string[]} problems
 * @param {ReturnType<typeof pacer>} pause
 * @returns {Promise<Intake>}
 */
async function measure(listed, problems, pause) {
  /** @type {Source[]} */
  const files = [];
  for (let at = 0; at < listed.length; at += batchSize) {
    const batch = listed.slice(at, at + batchSize);
    const outcomes = await Promise.allSettled(batch.map(({ item }) => fileOf(item)));
    for (const [i, outcome] of outcomes.entries()) {
      const { path } = batch[i];
      if (outcome.status === "fulfilled") files.push({ path, size: outcome.value.size, content: outcome.value });
      else problems.push(`${path} could not be read: ${outcome.reason}`);
      await pause();
    }
  }
  return { files, problems };
}

/**
 * @param {Listed["item"]} item
 * @returns {File | Promise<File>}
 */
function fileOf(item) {
  return item instanceof File ? item : new Promise((resolve, reject) => item.file(resolve, reject));
}

/**
 * Returns the pictures and sounds whose paths come first, so that the first records stay the first when the rest arrive.
 *
 * @param {Listed[]} listed
 * @param {ReturnType<typeof pacer>} pause
 */
async function firstMedia(listed, pause) {
  /** @type {Listed[]} */
  let first = [];
  /** @type {string | undefined} no later path can be among them */
  let bound;
  for (let at = 0; at < listed.length; at += fewFiles) {
    for (const file of listed.slice(at, at + fewFiles)) {
      const isLater = bound !== undefined && compareNames(file.path, bound) > 0;
      if (!isLater && mediaName.test(file.path) && !hiddenName.test(file.path)) first.push(file);
    }
    first = first.sort((a, b) => compareNames(a.path, b.path)).slice(0, firstFiles);
    bound = first[firstFiles - 1]?.path;
    await pause();
  }
  return first;
}

/**
 * Orders names much as the engine does: "img_2" before "img_10". Intl.Collator is ten times as slow.
 *
 * @param {string} a
 * @param {string} b
 */
function compareNames(a, b) {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  const [left, right] = [digitsAt(a, at), digitsAt(b, at)];
  const areNumbers = (left > 0 && right > 0) || digitsAt(a, at - 1) > 0;
  if (areNumbers && left !== right) return left - right;
  return (a.charCodeAt(at) || 0) - (b.charCodeAt(at) || 0);
}

/**
 * @param {string} text
 * @param {number} start
 */
function digitsAt(text, start) {
  let end = start;
  while (text.charCodeAt(end) >= 48 && text.charCodeAt(end) <= 57) end++;
  return end - start;
}
