// A matter as one file: a mapping, with the documents and corrections in its field `matter`.
/** @import { Mapping, Matter } from "./types.js" */
import { phrase } from "../words/words.js";
import { freezeLabels } from "./review.js";
import { Problem, post } from "./server.js";
import { emptyMatter, state, update } from "./store.js";

const VERSION = 1;
const labelCount = () => Object.keys(state.given?.labels ?? {}).length;
const markSaved = () => update({ saved: { name: state.name, matter: state.matter, labels: labelCount() } });

export const hasContent = () =>
  Boolean(state.matter.documents.length || state.matter.corrections.length || labelCount());

export function isUnsaved() {
  const { saved, matter, name } = state;
  return hasContent() && !(saved?.matter === matter && saved.name === name && saved.labels === labelCount());
}

/** It needs no server, so work can be saved when that has stopped. */
export function matterFile() {
  freezeLabels();
  const matter = {
    version: VERSION,
    name: state.name,
    plain_numbers: state.hasPlainNumbers,
    ...state.matter,
  };
  markSaved();
  return JSON.stringify({ version: 1, labels: {}, ...state.given, matter });
}

export function startAfresh() {
  update({ ...emptyMatter(), generation: state.generation + 1 });
}

/**
 * The content of a saved matter or mapping, or null for any other file.
 * @param {File} file
 */
export async function savedContent(file) {
  const content = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  return content?.version && (content.labels || content.encrypted) ? content : null;
}

/** @param {any} matter */
function isWhole({ name, preset, documents, corrections }) {
  return (
    [name, preset].every((field) => typeof field === "string") &&
    [documents, corrections].every(Array.isArray) &&
    documents.every(
      (/** @type {any} */ one) => typeof one?.text === "string" && typeof one.name === "string",
    ) &&
    corrections.every((/** @type {any} */ one) => typeof one?.value === "string" && Array.isArray(one.places))
  );
}

/**
 * Checks a saved file, and gives the function that puts it in the place of the open matter.
 * @param {any} content
 * @param {string} fileName
 */
export async function checkedMatter({ matter: stored, ...mapping }, fileName) {
  if (mapping.encrypted) throw new Problem(phrase("encryptedMapping"));
  if (stored?.version > VERSION) throw new Problem(phrase("newerMatter"));
  if (stored && !isWhole(stored)) throw new Problem(phrase("damagedMatter"));
  await post("unmask", { text: "", mapping }); // the server refuses a damaged mapping
  const { documents = [], corrections = [], preset = "", cautious, legend } = stored ?? {};
  return () => {
    update({
      ...emptyMatter(),
      generation: state.generation + 1,
      name: stored?.name ?? fileName.replace(/(\.mapping)?( ?\(\d+\))?\.json$/i, ""),
      matter: /** @type {Matter} */ ({ documents, corrections, preset, cautious, legend }),
      given: /** @type {Mapping} */ (mapping),
      hasPlainNumbers: stored?.plain_numbers ?? true,
      step: documents.length ? state.step : "answer",
      answer: state.answer,
    });
    markSaved();
  };
}
