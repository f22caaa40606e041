// The ways in: a drop anywhere, the file and folder pickers, and the sample
// buttons. They listen on the document, so they work on the static page too.

/** @param {(intake: Intake) => void} deliver */
export function acceptFiles(deliver) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.pick) document.getElementById(button.dataset.pick)?.click();
    if (button?.dataset.sample) deliver({ sample: button.dataset.sample });
  });

  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    deliver({ files: [...target.files].map((file) => source(file.webkitRelativePath || file.name, file)) });
    target.value = "";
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
 * @param {string} path
 * @param {File} file
 * @returns {Source}
 */
function source(path, file) {
  return { path, size: file.size, content: file };
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Intake>}
 */
async function readDrop(transfer) {
  /** @type {Source[]} */
  const files = [];
  /** @type {string[]} */
  const problems = [];

  /** @param {FileSystemEntry} entry */
  async function walk(entry) {
    const path = entry.fullPath.replace(/^\//, "");
    try {
      if (entry.isFile) {
        const file = /** @type {FileSystemFileEntry} */ (entry);
        files.push(source(path, await new Promise((resolve, reject) => file.file(resolve, reject))));
        return;
      }
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      for (;;) {
        // A folder is listed in batches, and an empty batch ends it.
        /** @type {FileSystemEntry[]} */
        const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
        if (batch.length === 0) return;
        await Promise.all(batch.map(walk));
      }
    } catch (error) {
      problems.push(`${path} could not be read: ${error}`);
    }
  }

  // The items are gone after the first await, so all are taken now.
  await Promise.all(
    [...transfer.items].map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      if (entry?.isDirectory) return walk(entry);
      if (file) files.push(source(file.name, file));
      return undefined;
    }),
  );
  return { files, problems };
}
