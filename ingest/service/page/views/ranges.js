// From offsets in the shown text to the browser's ranges, and back.
/** @import { Span } from "../state/types.js" */
import { $, all } from "./dom.js";

const WORD_CHARACTER = /[\p{L}\p{N}]/u;
const startOf = (/** @type {HTMLElement} */ piece) => Number(piece.dataset.start);
const lengthOf = (/** @type {HTMLElement} */ piece) => piece.textContent?.length ?? 0;

/**
 * The index of the first item that passes `test`, where all later ones pass it too.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} test
 */
export function firstIndex(items, test) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * A span that lies wholly in Markdown's own signs has no range.
 * @param {Span[]} spans
 */
function rangesOf(spans) {
  const pieces = spans.length ? all($("text"), "[data-start]") : [];
  return spans.flatMap(({ start, end }) => {
    const first = pieces[firstIndex(pieces, (piece) => startOf(piece) + lengthOf(piece) > start)];
    const last = pieces[firstIndex(pieces, (piece) => startOf(piece) >= end) - 1];
    if (!first || !last || startOf(first) > startOf(last)) return [];
    return new StaticRange({
      startContainer: first.childNodes[0],
      startOffset: Math.max(0, start - startOf(first)),
      endContainer: last.childNodes[0],
      endOffset: Math.min(lengthOf(last), end - startOf(last)),
    });
  });
}

/**
 * Tints spans without changing the elements. The styles name each tint in `::highlight()`.
 * @param {string} name
 * @param {Span[]} spans
 */
export function tint(name, spans) {
  CSS.highlights?.set(name, new Highlight(...rangesOf(spans)));
}

/** @param {Span} span */
export function scrollToSpan(span) {
  rangesOf([span])[0]?.startContainer.parentElement?.scrollIntoView({ block: "center", inline: "nearest" });
}

/**
 * Grown to whole words, since half a word would match nowhere. Null if it holds no word.
 * @param {string} text
 * @param {Span} span
 */
export function wholeWords(text, { start, end }) {
  const isInWord = (/** @type {number} */ at) => WORD_CHARACTER.test(text[at] ?? "");
  while (start < end && !isInWord(start)) start += 1;
  while (start < end && !isInWord(end - 1)) end -= 1;
  if (start === end) return null;
  while (isInWord(start - 1)) start -= 1;
  while (isInWord(end)) end += 1;
  return { start, end };
}

/** What the user has selected in the shown text. */
export function selectedSpan() {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed || !$("text").contains(selection.anchorNode))
    return null;
  const range = selection.getRangeAt(0);
  const chunks = all($("text"), ".chunk").filter((chunk) => range.intersectsNode(chunk));
  const pieces = chunks
    .flatMap((chunk) => all(chunk, "[data-start]"))
    .filter((piece) => range.intersectsNode(piece));
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!last) return null;
  return {
    start: startOf(first) + (range.startContainer === first.firstChild ? range.startOffset : 0),
    end: startOf(last) + (range.endContainer === last.firstChild ? range.endOffset : lengthOf(last)),
  };
}
