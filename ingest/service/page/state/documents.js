// Adding, editing and removing the matter's documents.
/** @import { Arrival, Incoming, Source } from "./types.js" */
import { phrase } from "../words/words.js";
import { movedCorrections } from "./corrections.js";
import { explain, Problem, post, postFile } from "./server.js";
import { changeMatter, state, update } from "./store.js";

const MOST_DOCUMENTS = 200;
// Files are read one after another, in the order of their coming.
let queue = Promise.resolve();

/** Above every id that an undo or a redo can bring back. */
function nextId() {
  const matters = [state.matter, ...state.past, ...state.future];
  return 1 + Math.max(0, ...matters.map(({ documents }) => documents.at(-1)?.id ?? 0));
}

/** @param {Omit<Source, "id">} source */
function add(source) {
  const id = nextId();
  changeMatter({ documents: [...state.matter.documents, { ...source, id }] });
  return id;
}

/** @param {string} text */
export function addText(text) {
  update({ documentId: add({ name: phrase("pastedText", { number: nextId() }), text }), view: "source" });
}

/**
 * @param {Source} source
 * @param {string} text
 */
export function editText(source, text) {
  const old = source.text;
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head += 1;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
  const shift = text.length - old.length;
  changeMatter({
    documents: state.matter.documents.map((other) => (other === source ? { ...source, text } : other)),
    corrections: movedCorrections((place) => {
      if (place.document !== source.id || place.end <= head) return place;
      return place.start < old.length - tail
        ? null
        : { ...place, start: place.start + shift, end: place.end + shift };
    }, true),
  });
}

/** @param {Source} source */
export function removeDocument(source) {
  changeMatter({
    documents: state.matter.documents.filter((other) => other !== source),
    corrections: movedCorrections((place) => (place.document === source.id ? null : place), false),
  });
}

/**
 * @param {Arrival} arrival
 * @param {Arrival[]} others What takes its place in the list.
 */
export function replaceArrival(arrival, others = []) {
  update({ arrivals: state.arrivals.flatMap((one) => (one === arrival ? others : [one])) });
}

/**
 * @param {Incoming} file
 * @returns {Promise<Omit<Source, "id">>}
 */
async function read({ name, read }) {
  const data = await read();
  const { has_copy: hasCopy, ...source } = await postFile("page/read", { name, data });
  if (state.matter.documents.some((other) => other.name === name && other.text === source.text)) {
    throw new Problem(phrase("alreadyAdded"));
  }
  return { ...source, name, ...(hasCopy && { data }) };
}

/**
 * @param {Incoming} archive
 * @returns {Promise<Incoming[]>}
 */
async function unpack(archive) {
  /** @type {{files: {name: string, data: string}[]}} */
  const { files } = await post("page/unpack", { data: await archive.read() });
  checkRoom(files.length);
  return files.map(({ name, data }) => ({ name, read: async () => data }));
}

/**
 * Each file becomes a document, or stays in the list with the reason why it cannot.
 * @param {Incoming[]} files Each is in `state.arrivals`, until a new matter is started.
 * @param {boolean} isUnpacked An archive inside an archive is read as one document.
 */
async function receive(files, isUnpacked) {
  let isFirst = true;
  for (const file of files) {
    const isWanted = () => state.arrivals.includes(file);
    if (!isWanted()) continue;
    try {
      if (!isUnpacked && /\.zip$/i.test(file.name)) {
        const members = await unpack(file);
        replaceArrival(file, members);
        await receive(members, true);
        continue;
      }
      checkRoom(1);
      const source = await read(file);
      if (!isWanted()) continue;
      const documentId = add(source);
      if (isFirst) update({ documentId, view: "source" });
      isFirst = false;
      replaceArrival(file);
    } catch (error) {
      replaceArrival(file, [{ name: file.name, problem: explain(error) }]);
    }
  }
}

/** @param {number} count */
function checkRoom(count) {
  if (!count) throw new Problem(phrase("noFiles"));
  if (state.matter.documents.length + count > MOST_DOCUMENTS) {
    throw new Problem(phrase("tooManyDocuments", { limit: MOST_DOCUMENTS }));
  }
}

/** @param {Incoming[]} files */
export function addFiles(files) {
  checkRoom(files.length);
  update({ arrivals: [...state.arrivals, ...files] });
  queue = queue.then(() => receive(files, false));
}
