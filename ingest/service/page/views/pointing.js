// Pointing at a word of the document, by mouse, touch or keyboard.
import { marksOf } from "../state/findings.js";
import { currentDocument } from "../state/store.js";
import { offerChoice } from "./choice.js";
import { $, all } from "./dom.js";
import { selectedSpan, wholeWords } from "./ranges.js";
import { isSource } from "./viewer.js";

// A finger or the keyboard gives no sign that a selection is finished, but for a pause.
const PAUSE_MS = 400;
/** @type {number | undefined} */
let timer;
let isPressed = false;
// The offset of the highlight that the keyboard was last on, which outlives a redrawing.
let lastAt = -1;

function offerForSelection() {
  clearTimeout(timer);
  const [source, selected] = [currentDocument(), selectedSpan()];
  const span = source && selected && isSource() && wholeWords(source.text, selected);
  const range = span && getSelection()?.getRangeAt(0);
  if (range) offerChoice({ ...span, document: source.id }, range, false);
  return Boolean(range);
}

/**
 * @param {EventTarget | null} target
 * @param {boolean} takesFocus
 */
function offerForMark(target, takesFocus) {
  const [source, node] = [currentDocument(), target instanceof Element && target.closest("mark")];
  if (!source || !node || !isSource()) return;
  const mark = marksOf(source.id).find(({ end }) => end > Number(node.dataset.at));
  if (mark) offerChoice({ start: mark.start, end: mark.end, document: source.id }, node, takesFocus);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.shiftKey || event.ctrlKey || event.altKey || event.metaKey || !isSource()) return;
  if (event.key === "ArrowRight" || event.key === "ArrowLeft") {
    const marks = all($("text"), "mark");
    const next =
      event.key === "ArrowRight"
        ? (marks.find(({ dataset }) => Number(dataset.at) > lastAt) ?? marks[0])
        : (marks.findLast(({ dataset }) => Number(dataset.at) < lastAt) ?? marks.at(-1));
    next?.focus();
  } else if (["Enter", " "].includes(event.key) && event.target !== $("text")) {
    offerForMark(event.target, true);
  } else {
    return;
  }
  event.preventDefault();
}

export function listenToPointing() {
  $("text").addEventListener("keydown", onKey);
  $("text").addEventListener("focusin", ({ target }) => {
    lastAt = Number(/** @type {HTMLElement} */ (target).dataset.at ?? lastAt);
  });
  $("text").addEventListener("click", ({ target }) => offerForSelection() || offerForMark(target, false));
  $("text").addEventListener("pointerdown", () => (isPressed = true));
  for (const name of ["pointerup", "pointercancel"]) {
    document.addEventListener(name, () => {
      if (isPressed) offerForSelection();
      isPressed = false;
    });
  }
  document.addEventListener("selectionchange", () => {
    clearTimeout(timer);
    timer = setTimeout(
      () => isPressed || $("popup").matches(":hover, :focus-within") || offerForSelection(),
      PAUSE_MS,
    );
  });
  $("popup").addEventListener("click", () => getSelection()?.removeAllRanges());
}
