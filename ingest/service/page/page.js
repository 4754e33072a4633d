// The page's state, and its first and last steps.
import { $, copy, decoded, download, encoded, on, post, takeFile, tell } from "./browser.js";
import * as review from "./review.js";
import { language, phrase } from "./words.js";

const state = {
  source: null, // {text}, or {name, data}
  choices: new Map(), // a text -> "keep" or "hide"
  result: null,
  // The mapping of all that has left this tab. Every later masking continues it, so no label changes its meaning.
  sent: null,
  saved: null, // the mapping that the user last took away
  // The latest requests. A reply to an earlier one is dropped.
  masking: 0,
  restoring: 0,
};
const mapping = () => state.result?.mapping ?? state.sent;
const chosen = (wanted) => [...state.choices].filter(([, choice]) => choice === wanted).map(([text]) => text);

function requestMasking(more) {
  const options = { preset: $("preset").value, keep: chosen("keep"), hide: chosen("hide"), mapping: state.sent };
  return post("data" in state.source ? "mask/file" : "mask", { ...state.source, ...options, ...more });
}

function setBusy(busy) {
  document.body.classList.toggle("busy", busy);
  // While a correction is on its way, the text on show still lacks it.
  for (const button of $("outputs").querySelectorAll("button")) button.disabled = busy;
}

async function mask() {
  const turn = ++state.masking;
  setBusy(true);
  tell(phrase("working"), { stay: true });
  const outcome = await requestMasking({ review: true }).catch((error) => error);
  if (turn !== state.masking) return;
  setBusy(false);
  if (outcome instanceof Error) {
    state.result = null;
    $("review-step").hidden = true;
    throw outcome;
  }
  state.result = outcome;
  $("source").rows = 1;
  review.show(outcome, state.choices);
  tell("");
}

async function start(source) {
  Object.assign(state, { source, choices: new Map() });
  $("file-name").textContent = source.name ?? phrase("dropHint");
  $("review").scrollTop = 0;
  await mask();
}

async function openFile(file) {
  $("source").value = "";
  await start(await encoded(file));
}

async function maskTyped() {
  const text = $("source").value;
  if (text.trim() && text !== state.source?.text) await start({ text });
  else if (state.source) await mask();
  else $("source").focus();
}

async function choose(text, choice) {
  const before = state.result;
  if (choice) state.choices.set(text, choice);
  else state.choices.delete(text);
  await mask();
  const isUnchanged = state.result !== before && state.result?.masked_text === before.masked_text;
  if (choice && isUnchanged) tell(phrase("unchanged"), { bad: true });
}

function handOver() {
  state.sent = state.result.mapping;
  return state.result.masked_text;
}

async function downloadCopy() {
  const reviewed = state.result;
  const reply = await requestMasking({ keep_format: true });
  state.sent = reviewed.mapping = reply.mapping;
  download(`masked.${reply.format}`, decoded(reply.masked_file));
}

function takeMapping() {
  state.saved = state.sent = mapping();
  return JSON.stringify(state.saved);
}

async function restore(route, answer) {
  if (!mapping()) return tell(phrase("noMapping"), { bad: true });
  const turn = ++state.restoring;
  const reply = await post(route, { ...answer, mapping: mapping() });
  if (turn !== state.restoring) return;
  $("restored").value = reply.text;
  if (reply.file) download(`restored.${reply.format}`, decoded(reply.file));
  tell(reply.unknown ? `${phrase("unknown")}: ${reply.unknown}` : "", { bad: Boolean(reply.unknown) });
}

const restoreTyped = () => restore("unmask", { text: $("answer").value });

async function openMapping(file) {
  const opened = await file.text().then(JSON.parse).catch(() => null);
  if (!opened?.labels) throw new Error(phrase("notMapping"));
  Object.assign(state, { sent: opened, saved: opened, result: null });
  $("review-step").hidden = true;
  if ($("answer").value) await restoreTyped();
  else tell(phrase("mappingLoaded"));
}

const CLICKS = {
  choose: () => $("file").click(),
  mask: maskTyped,
  copy: () => copy(handOver()),
  "save-text": () => download("masked.md", handOver()),
  "save-copy": downloadCopy,
  "copy-mapping": () => copy(takeMapping()),
  "save-mapping": () => download("mapping.json", takeMapping()),
  "restore-file": () => $("answer-file").click(),
  "load-mapping": () => $("mapping-file").click(),
  "copy-restored": () => copy($("restored").value),
};
for (const [id, action] of Object.entries(CLICKS)) on($(id), "click", action);
on($("file"), "change", ({ target }) => openFile(takeFile(target)));
on($("mapping-file"), "change", ({ target }) => openMapping(takeFile(target)));
on($("answer-file"), "change", async ({ target }) => restore("unmask/file", await encoded(takeFile(target))));
on($("preset"), "change", () => state.source && mask());
on($("source"), "input", () => ($("source").rows = 8));
on($("source"), "keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && maskTyped());
on($("token"), "change", () => state.source && mask());
on($("masked"), "copy", handOver);
on($("answer"), "input", restoreTyped);
review.listen(choose);

for (const name of ["dragover", "dragleave", "drop"]) {
  on(document, name, async (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name === "drop") await openFile(event.dataTransfer.files[0]);
  });
}
// This tab holds the only way back.
on(window, "beforeunload", (event) => state.sent !== state.saved && event.preventDefault());

document.documentElement.lang = language;
for (const node of document.querySelectorAll("[data-text]")) node.textContent = phrase(node.dataset.text);
for (const node of document.querySelectorAll("[data-hint]")) node.placeholder = node.ariaLabel = phrase(node.dataset.hint);
