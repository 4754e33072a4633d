// The matter's name and file, the two steps, and undoing.
import {
  checkedMatter,
  hasContent,
  isUnsaved,
  matterFile,
  savedContent,
  startAfresh,
} from "../state/matter-file.js";
import { Problem } from "../state/server.js";
import { redo, state, undo, update, watch } from "../state/store.js";
import { phrase } from "../words/words.js";
import { ask } from "./dialogs.js";
import { $, control, element, isTyping } from "./dom.js";
import { showingErrors, tell } from "./status.js";
import { download, onFilesChosen } from "./transfer.js";

const STEPS = /** @type {const} */ (["documents", "answer"]);

/** The matter's name, without what a file's name may not hold. */
export const fileStem = () => state.name.replace(/[\\/:*?"<>|]+/g, " ").trim() || phrase("matter");

function save() {
  const name = `${fileStem()}.mapping.json`;
  download(name, matterFile());
  tell(phrase("savedAs", { name }));
}

/** Whether the open matter may be closed. */
async function mayClose() {
  if (!isUnsaved()) return true;
  const warning = element("p", {}, phrase("unsavedWarning", { name: state.name }));
  const answers = { save: phrase("saveAndGo"), discard: phrase("discard") };
  const answer = await ask(phrase("unsavedTitle"), [warning], answers);
  if (answer === "save") save();
  return Boolean(answer);
}

/**
 * @param {object | null} content
 * @param {string} fileName
 */
export async function openMatter(content, fileName) {
  if (!content) throw new Problem(phrase("notMatter"));
  const open = await checkedMatter(content, fileName);
  if (!(await mayClose())) return;
  open();
  tell(phrase("opened", { name: state.name }));
}

/** @param {KeyboardEvent} event */
function onShortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  // By the key's place, so that the Russian layout works too.
  const canUndo = !isTyping() && state.step === "documents";
  if (event.code === "KeyS" && hasContent()) save();
  else if (event.code === "KeyZ" && canUndo) (event.shiftKey ? redo : undo)();
  else if (event.code === "KeyY" && canUndo) redo();
  else return;
  event.preventDefault();
}

function draw() {
  if (control("matter-name").value !== state.name) control("matter-name").value = state.name;
  $("saved-state").textContent = hasContent() ? phrase(isUnsaved() ? "unsaved" : "saved") : "";
  $("saved-state").classList.toggle("unsaved", isUnsaved());
  control("save").disabled = !hasContent();
  control("undo").disabled = !state.past.length;
  control("redo").disabled = !state.future.length;
  $("history").hidden = state.step !== "documents" || !(state.past.length || state.future.length);
  for (const step of STEPS) {
    $(`to-${step}`).ariaCurrent = state.step === step ? "step" : null;
    $(`${step}-step`).hidden = state.step !== step;
  }
}

export function showHeader() {
  control("matter-name").oninput = () => update({ name: control("matter-name").value });
  $("save").onclick = showingErrors(save);
  $("open").onclick = () => $("matter-file").click();
  onFilesChosen("matter-file", async ([file]) => openMatter(await savedContent(file), file.name));
  $("afresh").onclick = async () => (await mayClose()) && startAfresh();
  $("undo").onclick = undo;
  $("redo").onclick = redo;
  for (const step of STEPS) $(`to-${step}`).onclick = () => update({ step });
  document.addEventListener("keydown", onShortcut);
  // This tab holds the only way back.
  window.addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
  watch(() => [state.name, state.matter, state.given, state.saved, state.step], draw);
}
