// Document text only ever goes into textContent, value or an attribute, never into markup.
import { language, phrase } from "./words.js";

const HUES = { PERSON: 42, ORG: 205, ADDRESS: 135, PHONE: 280, EMAIL: 280, TG: 280, URL: 280, PASSPORT: 0, SNILS: 0, BIRTHDATE: 0, DOCUMENT: 20, SECRET: 330 };
const $ = (id) => document.getElementById(id);
const state = { source: null, keep: [], hide: [], result: null, mapping: null, sent: false, masking: 0, restoring: 0 };
let statusTimer;

function tell(message, { bad = false, stay = bad } = {}) {
  clearTimeout(statusTimer);
  $("status").textContent = message;
  $("status").classList.toggle("bad", bad);
  if (!stay) statusTimer = setTimeout(() => ($("status").textContent = ""), 2500);
}

const reporting = (action) => async (event) => {
  try {
    await action(event);
  } catch (error) {
    tell(`${phrase("failed")}: ${error.message}`, { bad: true });
  }
};

async function post(route, body) {
  const headers = { "Content-Type": "application/json" };
  if ($("token").value) headers.Authorization = `Bearer ${$("token").value}`;
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(body) });
  if (response.status === 401) $("token-row").hidden = false;
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.detail);
  return reply;
}

function requestMasking(more) {
  const options = { ...state.source, preset: $("preset").value, keep: state.keep, hide: state.hide, ...more };
  return post("data" in state.source ? "mask/file" : "mask", options);
}

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function coloured(node, type) {
  node.style.setProperty("--hue", HUES[type] ?? 175);
  return node;
}

function highlight(piece) {
  const reason = `${phrase(piece.type)} → ${piece.label}, ${phrase("rule")} ${piece.rule}`;
  const mark = coloured(element("mark", piece.text, { title: reason, tabIndex: -1, role: "button" }), piece.type);
  mark.dataset.type = piece.type;
  return mark;
}

function choiceChips(list, title) {
  return state[list].map((word) =>
    element("button", `${phrase(title)}: ${word} ✕`, {
      type: "button", className: "chip", title: phrase("undo"),
      onclick: reporting(() => choose(null, word)),
    }));
}

function show(result) {
  const review = document.createDocumentFragment();
  const counts = new Map();
  for (const piece of result.review) {
    review.append(piece.type ? highlight(piece) : piece.text);
    if (piece.type) counts.set(piece.type, (counts.get(piece.type) ?? 0) + 1);
  }
  $("review").replaceChildren(review);
  $("legend").replaceChildren(...[...counts].map(([type, count]) => coloured(element("span", `${phrase(type)} ${count}`, { className: "chip" }), type)));
  $("choices").replaceChildren(...choiceChips("keep", "kept"), ...choiceChips("hide", "hidden"));
  $("masked").value = result.masked_text;
  const notes = [result.ocr && phrase("ocr"), result.unread?.length && `${phrase("unread")}: ${result.unread.join(", ")}`].filter(Boolean);
  $("notes").textContent = notes.join(" ");
  $("notes").hidden = !notes.length;
  $("reason").textContent = "";
  $("save-copy").hidden = !["docx", "xlsx"].includes(result.format);
  $("review-step").hidden = false;
  $("last-step").textContent = "3";
}

function setBusy(busy) {
  document.body.classList.toggle("busy", busy);
  // While a correction is on its way, the text on show still lacks it.
  for (const id of ["copy", "save-text", "save-copy", "copy-mapping", "save-mapping"]) $(id).disabled = busy;
}

async function mask() {
  const turn = ++state.masking;
  setBusy(true);
  tell(phrase("working"), { stay: true });
  try {
    // Continuing the mapping keeps the labels of a text that was already sent to a model.
    const result = await requestMasking({ review: true, mapping: state.sent ? state.mapping : null });
    if (turn !== state.masking) return;
    Object.assign(state, { result, mapping: result.mapping });
    show(result);
    tell("");
  } catch (error) {
    $("review-step").hidden = true;
    throw error;
  } finally {
    if (turn === state.masking) setBusy(false);
  }
}

async function start(source) {
  Object.assign(state, { source, keep: [], hide: [], sent: false });
  $("file-name").textContent = source.name ?? phrase("dropHint");
  $("source").rows = source.name ? 1 : 7;
  $("answer").value = $("restored").value = "";
  await mask();
}

async function choose(list, word) {
  for (const other of ["keep", "hide"]) state[other] = state[other].filter((chosen) => chosen !== word);
  if (list) state[list].push(word);
  await mask();
}

async function openFile(file) {
  const url = await new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: () => reject(reader.error) });
    reader.readAsDataURL(file);
  });
  $("source").value = $("file").value = "";
  await start({ name: file.name, data: url.split("base64,")[1] ?? "" });
}

async function restore() {
  if (!state.mapping) return tell(phrase("noMapping"), { bad: true });
  const turn = ++state.restoring;
  const reply = await post("unmask", { text: $("answer").value, mapping: state.mapping });
  if (turn !== state.restoring) return;
  $("restored").value = reply.text;
  tell(reply.unknown ? `${phrase("unknown")}: ${reply.unknown}` : "", { bad: Boolean(reply.unknown) });
}

async function copy(text) {
  await navigator.clipboard.writeText(text);
  tell(phrase("copied"));
}

// Downloads never take the document's own name, which can be personal.
function download(suffix, content) {
  const link = element("a", "", { href: URL.createObjectURL(new Blob([content])), download: `document.${suffix}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

function handOver() {
  state.sent = true;
  return state.result.masked_text;
}

async function downloadCopy() {
  handOver();
  const reply = await requestMasking({ keep_format: true, mapping: state.mapping });
  download(`masked.${reply.format}`, Uint8Array.from(atob(reply.masked_file), (character) => character.charCodeAt(0)));
}

async function reviewByKeyboard(event) {
  const marks = [...$("review").querySelectorAll("mark")];
  const at = marks.indexOf(event.target);
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (step) {
    event.preventDefault();
    marks.at((at < 0 ? Math.min(step, 0) : at + step) % marks.length)?.focus();
  } else if (at >= 0 && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    await choose("keep", event.target.textContent);
    ($("review").querySelectorAll("mark")[at] ?? $("review")).focus();
  }
}

const CLICKS = {
  choose: () => $("file").click(),
  mask: () => ($("source").value || !state.source ? start({ text: $("source").value }) : mask()),
  review: ({ target }) => target.matches("mark") && getSelection().isCollapsed && choose("keep", target.textContent),
  copy: () => copy(handOver()),
  "save-text": () => download("masked.md", handOver()),
  "save-copy": downloadCopy,
  "copy-mapping": () => copy(JSON.stringify(state.mapping)),
  "save-mapping": () => download("mapping.json", JSON.stringify(state.mapping)),
  "copy-restored": () => copy($("restored").value),
  "load-mapping": () => $("mapping-file").click(),
};
for (const [id, action] of Object.entries(CLICKS)) $(id).addEventListener("click", reporting(action));
$("file").addEventListener("change", reporting(() => openFile($("file").files[0])));
$("preset").addEventListener("change", reporting(() => state.source && mask()));
$("answer").addEventListener("input", reporting(restore));
$("review").addEventListener("keydown", reporting(reviewByKeyboard));
for (const name of ["mouseover", "focusin"]) {
  $("review").addEventListener(name, ({ target }) => ($("reason").textContent = target.matches("mark") ? target.title : ""));
}
$("hide-form").addEventListener("submit", reporting((event) => {
  event.preventDefault();
  const word = $("hide-word").value.trim();
  $("hide-word").value = "";
  return word && choose("hide", word);
}));
$("mapping-file").addEventListener("change", reporting(async () => {
  try {
    state.mapping = JSON.parse(await $("mapping-file").files[0].text());
  } catch {
    throw new Error(phrase("notMapping"));
  }
  $("review-step").hidden = true;
  await restore();
  if (!$("answer").value) tell(phrase("mappingLoaded"));
}));
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (!selection.isCollapsed && $("review").contains(selection.anchorNode)) $("hide-word").value = selection.toString().replace(/\s+/g, " ").trim();
});
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, reporting((event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    return name === "drop" && openFile(event.dataTransfer.files[0]);
  }));
}

document.documentElement.lang = language;
for (const node of document.querySelectorAll("[data-text]")) node.textContent = phrase(node.dataset.text);
for (const node of document.querySelectorAll("[data-hint]")) node.placeholder = node.ariaLabel = phrase(node.dataset.hint);
