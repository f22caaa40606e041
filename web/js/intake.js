// The ways in: a drop anywhere, the file and folder pickers, and the sample
// buttons. They listen on the document, so they work on the static page too.

import { intakeOf, pacer } from "./listing.js";

/** @typedef {import("./listing.js").Listed} Listed */

const manyItems = 200;

/** @param {(intake: Intake) => void} deliver */
export function acceptFiles(deliver) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.pick) document.getElementById(button.dataset.pick)?.click();
    if (button?.dataset.sample) deliver({ sample: button.dataset.sample });
  });

  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    void readPicked(target, target.files).then(deliver);
  });

  /** Capturing keeps a dropped file from the editor, which would paste it as text. */
  const onDrag = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const over = event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null);
    document.documentElement.classList.toggle("dragging", over);
    if (event.type === "drop") void readDrop(event.dataTransfer).then(deliver);
  };
  document.addEventListener("dragover", onDrag, true);
  document.addEventListener("dragleave", onDrag, true);
  document.addEventListener("drop", onDrag, true);
}

/**
 * @param {HTMLInputElement} picker
 * @param {FileList} files
 * @returns {Promise<Intake>}
 */
async function readPicked(picker, files) {
  /** @type {Listed[]} */
  const listed = [];
  const pause = pacer();
  for (let i = 0; i < files.length; i++) {
    const item = files[i];
    listed.push({ path: item.webkitRelativePath || item.name, item });
    if (listed.length % 1000 === 0) await pause();
  }
  picker.value = ""; // so that the same choice is a change again; it empties the list
  return intakeOf(listed, []);
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Intake>}
 */
async function readDrop(transfer) {
  /** @type {Listed[]} */
  const listed = [];
  /** @type {string[]} */
  const problems = [];
  const pathOf = (/** @type {FileSystemEntry} */ entry) => entry.fullPath.replace(/^\//, "");

  /** @param {FileSystemEntry} folder */
  async function walk(folder) {
    try {
      const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
      for (;;) {
        // A folder is listed in batches, and an empty batch ends it.
        /** @type {FileSystemEntry[]} */
        const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
        if (batch.length === 0) return;
        for (const entry of batch) if (entry.isFile) listed.push({ path: pathOf(entry), item: /** @type {FileSystemFileEntry} */ (entry) });
        await Promise.all(batch.filter((entry) => entry.isDirectory).map(walk));
      }
    } catch (error) {
      problems.push(`${pathOf(folder)} could not be read: ${error}`);
    }
  }

  // The items are gone after the first await, so all are taken now.
  const items = [...transfer.items];
  await Promise.all(
    items.map((item) => {
      const file = item.getAsFile();
      // Asking for an entry waits for the disk. Among many items, one with a name like a picture's or a sound's is taken for a file.
      const entry = items.length > manyItems && /^(image|audio)\//.test(file?.type ?? "") ? null : item.webkitGetAsEntry();
      if (entry?.isDirectory) return walk(entry);
      if (file) listed.push({ path: file.name, item: file });
      return undefined;
    }),
  );
  return intakeOf(listed, problems);
}
