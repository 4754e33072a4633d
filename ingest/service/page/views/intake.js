// The ways in: dropping, choosing and pasting.
import { openAnswer } from "../state/answer.js";
import { addFiles, addText } from "../state/documents.js";
import { savedContent } from "../state/matter-file.js";
import { Problem } from "../state/server.js";
import { state, watch } from "../state/store.js";
import { phrase } from "../words/words.js";
import { askText } from "./dialogs.js";
import { $, all, control } from "./dom.js";
import { openMatter } from "./header.js";
import { showingErrors } from "./status.js";
import { droppedFiles, incoming, onFilesChosen, withoutSystemFiles } from "./transfer.js";

/**
 * A saved matter opens on either step. Any other file is taken for what the open step is about.
 * @param {File[]} chosen
 */
async function take(chosen) {
  const files = withoutSystemFiles(chosen);
  const saved = files.length === 1 && /\.json$/i.test(files[0].name) && (await savedContent(files[0]));
  if (saved) return openMatter(saved, files[0].name);
  if (state.step === "documents") return addFiles(files.map(incoming));
  if (files.length !== 1) throw new Problem(phrase("oneAnswer"));
  return openAnswer(incoming(files[0]));
}

/** @param {DragEvent} event */
async function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  $("drop-cover").textContent = phrase(state.step === "answer" ? "dropAnswer" : "dropDocuments");
  $("drop-cover").hidden = event.type !== "dragover";
  if (event.type === "drop") await take(await droppedFiles(event.dataTransfer));
}

function addPasted() {
  const field = control("first-text");
  if (!field.value.trim()) return field.focus();
  addText(field.value);
  field.value = "";
}

function draw() {
  const isEmpty = !state.matter.documents.length && !state.arrivals.length;
  const hadFocus = $("welcome").contains(document.activeElement);
  $("welcome").hidden = !isEmpty;
  $("workspace").hidden = isEmpty;
  if (hadFocus && !isEmpty) $("text").focus();
}

export function showIntake() {
  for (const id of ["files", "folder", "answer-file"]) onFilesChosen(id, take);
  for (const opener of all(document.body, "[data-chooses]")) {
    opener.onclick = () => $(opener.dataset.chooses ?? "").click();
  }
  document.ondragover = document.ondragleave = document.ondrop = showingErrors(onDrag);
  $("add-first-text").onclick = addPasted;
  $("first-text").onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) addPasted();
  };
  $("add-text").onclick = async () => {
    const text = await askText(phrase("pasteTitle"), "");
    if (text) addText(text);
  };
  watch(() => [state.matter.documents, state.arrivals], draw);
}
