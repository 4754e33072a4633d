// Files and the clipboard: what comes into the page, and what leaves it.
/** @import { Incoming } from "../state/types.js" */
import { Problem } from "../state/server.js";
import { state } from "../state/store.js";
import { language, phrase } from "../words/words.js";
import { control, element } from "./dom.js";
import { showingErrors } from "./status.js";

// What a system or an office program adds to a folder by itself.
const SYSTEM_FILE = /^(?:\.ds_store|thumbs\.db|desktop\.ini|~\$.*|\.~lock\..*)$/i;

const MEGABYTE = 2 ** 20;

/**
 * Before it is read: a film in a dropped folder would use up the tab's memory, and the matter with it.
 * @param {File} file
 */
function checkSize({ size }) {
  const limit = state.server.max_body_mb * 0.75; // base64 makes four bytes of three
  if (size > limit * MEGABYTE)
    throw new Problem(phrase("fileTooLarge", { limit: limit.toLocaleString(language) }));
}

/**
 * @param {File} file
 * @returns {Incoming}
 */
export function incoming(file) {
  /** @returns {Promise<string>} */
  const read = () =>
    new Promise((resolve, reject) => {
      checkSize(file);
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
      reader.onerror = () => reject(new Problem(phrase("unreadableFile")));
      reader.readAsDataURL(file);
    });
  return { name: file.name, read };
}

/** @param {File[]} files */
export const withoutSystemFiles = (files) => files.filter(({ name }) => !SYSTEM_FILE.test(name));

/**
 * @param {string} id Of a file input.
 * @param {(files: File[]) => unknown} take
 */
export function onFilesChosen(id, take) {
  control(id).onchange = showingErrors(() => {
    const files = [...(control(id).files ?? [])];
    control(id).value = ""; // so that the same file can be chosen again
    return files.length && take(files);
  });
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<File[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    return [await new Promise((...settle) => /** @type {FileSystemFileEntry} */ (entry).file(...settle))];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  // A folder gives its entries a hundred at a time.
  for (let known = -1; known < entries.length; ) {
    known = entries.length;
    entries.push(...(await new Promise((...settle) => reader.readEntries(...settle))));
  }
  entries.sort((one, other) => one.name.localeCompare(other.name, "ru", { numeric: true }));
  return (await Promise.all(entries.map(filesIn))).flat();
}

/**
 * The dropped files, and those in the dropped folders.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles(transfer) {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  const unreadable = () => Promise.reject(new Problem(phrase("unreadableFile")));
  return (await Promise.all(found).catch(unreadable)).flat();
}

/** @param {string} base64 */
export const decoded = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A page that came over plain HTTP from another machine has no `navigator.clipboard`, only this older call.
 * @param {Record<string, string>} contents By their media type.
 */
export function copy(contents) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.preventDefault();
    event.stopPropagation();
    for (const [type, content] of Object.entries(contents)) event.clipboardData?.setData(type, content);
  };
  window.addEventListener("copy", fill, true);
  const isCopied = document.execCommand("copy");
  window.removeEventListener("copy", fill, true);
  if (!isCopied) throw new Problem(phrase("noClipboard"));
}
