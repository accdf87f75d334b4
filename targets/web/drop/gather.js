// What was dropped or chosen, as paths. Nothing here reads a file.

/** @import { Task } from "../shell/types.js" */

/** @typedef {{ names: string[], files: Map<string, () => Promise<File>> }} Offer its top-level names, and every file by path */
/** @typedef {(task: Task) => Promise<Offer>} Gathering */

/** Deeper than any transcript lies, and the end of a link that loops. */
const MAX_DEPTH = 16;

/** @param {File[]} chosen @returns {Gathering} */
export function fromInput(chosen) {
  const files = new Map(chosen.map((file) => [file.webkitRelativePath || file.name, async () => file]));
  return async () => ({ names: [...new Set([...files.keys()].map((path) => path.split("/")[0]))], files });
}

/** A drop's contents can be taken only during its event. @param {DataTransfer} transfer @returns {Gathering} */
export function fromDrop(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const dropped = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  return async (task) => {
    /** @type {Offer} */
    const offer = { names: [], files: new Map() };
    for (const { entry, file } of dropped) {
      const name = entry?.name ?? file?.name ?? "";
      offer.names.push(name);
      if (entry?.isDirectory) await walk(/** @type {FileSystemDirectoryEntry} */ (entry), [name], offer, task);
      else if (file) offer.files.set(name, async () => file);
    }
    return offer;
  };
}

/** @param {FileSystemDirectoryEntry} folder */
async function entriesOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (;;) {
    /** @type {FileSystemEntry[]} a hundred at a time */
    const more = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

/** @param {FileSystemDirectoryEntry} folder @param {string[]} steps its path @param {Offer} offer @param {Task} task */
async function walk(folder, steps, offer, task) {
  task.signal.throwIfAborted();
  const entries = await entriesOf(folder).catch(() => {
    task.problem({ code: "closed_folder", subject: steps.join("/") });
    return [];
  });
  const below = [];
  for (const entry of entries) {
    const path = [...steps, entry.name];
    if (entry.isFile) {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      offer.files.set(path.join("/"), () => new Promise((resolve, reject) => file.file(resolve, reject)));
    } else if (path.length < MAX_DEPTH) {
      below.push(walk(/** @type {FileSystemDirectoryEntry} */ (entry), path, offer, task));
    }
  }
  task.progress({ found: offer.files.size });
  await Promise.all(below);
}
