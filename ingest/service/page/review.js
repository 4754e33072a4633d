// Step 2: the findings on show, and the user's corrections to them.
import { $, element, on } from "./browser.js";
import { phrase, reasonFor } from "./words.js";

const HUES = {
  PERSON: 42, ORG: 205, ADDRESS: 120, PHONE: 275, EMAIL: 275, TG: 275, URL: 275,
  PASSPORT: 0, SNILS: 0, BIRTHDATE: 0, DOCUMENT: 20, SECRET: 325, OTHER: 325,
};
const REQUISITES_HUE = 170;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const marks = () => [...$("review").querySelectorAll("mark")];

function coloured(node, type) {
  node.style.setProperty("--hue", HUES[type] ?? REQUISITES_HUE);
  return node;
}

function highlight({ text, type, label, rule }) {
  const title = `${phrase(type)} → ${label}: ${reasonFor(rule)} (${rule})`;
  const mark = coloured(element("mark", text, { title, tabIndex: -1, role: "button" }), type);
  mark.dataset.type = type;
  return mark;
}

function legend(pieces) {
  const counts = new Map();
  for (const { type } of pieces) if (type) counts.set(type, (counts.get(type) ?? 0) + 1);
  if (!counts.size) return [element("span", phrase("nothingFound"), { className: "warning" })];
  return [...counts].map(([type, count]) => coloured(element("span", `${phrase(type)} ${count}`, { className: "chip" }), type));
}

function choiceChip([text, choice]) {
  return element("button", `${phrase(`${choice}Chip`)}: ${text} ✕`, { type: "button", className: "chip", title: phrase("undo"), value: text });
}

function notes({ ocr, unread }) {
  const said = [];
  if (ocr) said.push(phrase("ocr"));
  if (unread?.length) said.push(`${phrase("unread")}: ${unread.join(", ")}.`);
  return said.join(" ");
}

export function show(result, choices) {
  const source = document.createDocumentFragment();
  for (const piece of result.review) source.append(piece.type ? highlight(piece) : piece.text);
  $("review").replaceChildren(source);
  $("legend").replaceChildren(...legend(result.review));
  $("choices").replaceChildren(...[...choices].map(choiceChip));
  $("masked").value = result.masked_text;
  $("notes").textContent = notes(result);
  $("notes").hidden = !$("notes").textContent;
  $("reason").textContent = phrase("reasonHint");
  $("save-copy").textContent = `${phrase("saveCopy")} .${result.format}`;
  $("save-copy").hidden = !["docx", "xlsx"].includes(result.format);
  $("review-step").hidden = false;
  scrollAlong();
}

function scrollAlong() {
  const room = (pane) => pane.scrollHeight - pane.clientHeight;
  $("masked").scrollTop = ($("review").scrollTop / (room($("review")) || 1)) * room($("masked"));
}

// The selection, grown to whole words: half a word would match nowhere.
function selectedWords(range) {
  const before = new Range();
  before.setStart($("review"), 0);
  before.setEnd(range.startContainer, range.startOffset);
  const text = $("review").textContent;
  const isInsideWord = (at) => WORD_CHARACTER.test(text[at - 1] ?? "") && WORD_CHARACTER.test(text[at] ?? "");
  let start = before.toString().length;
  let end = start + range.toString().length;
  while (isInsideWord(start)) start -= 1;
  while (isInsideWord(end)) end += 1;
  return text.slice(start, end).replace(/\s+/g, " ").replace(/^[ |]+|[ |]+$/g, "");
}

// `choose(text, choice)` takes "keep", "hide", or nothing to undo.
export function listen(choose) {
  on($("review"), "click", async ({ target }) => {
    if (target.matches("mark") && getSelection().isCollapsed) await choose(target.textContent, "keep");
  });
  on($("review"), "keydown", async (event) => {
    const at = marks().indexOf(event.target);
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) {
      event.preventDefault();
      const next = at < 0 ? Math.min(step, 0) : at + step;
      marks().at(next % marks().length)?.focus();
    } else if (at >= 0 && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      await choose(event.target.textContent, "keep");
      (marks()[at] ?? $("review")).focus();
    }
  });
  for (const name of ["mouseover", "focusin"]) {
    on($("review"), name, ({ target }) => ($("reason").textContent = target.title || phrase("reasonHint")));
  }
  on($("review"), "scroll", scrollAlong);
  on(document, "selectionchange", () => {
    const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
    const isOurs = range && !range.collapsed && $("review").contains(range.commonAncestorContainer);
    if (isOurs) $("hide-word").value = selectedWords(range);
  });
  on($("hide-form"), "submit", async (event) => {
    event.preventDefault();
    const text = $("hide-word").value.trim();
    $("hide-word").value = "";
    if (text) await choose(text, "hide");
  });
  on($("choices"), "click", async ({ target }) => {
    if (!target.matches("button")) return;
    await choose(target.value);
    $("hide-word").focus();
  });
}
