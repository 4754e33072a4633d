// The short list to check: what stays in clear, though it may be personal.
/** @import { Doubt } from "../state/types.js" */
import { dismissDoubts, hideDoubts } from "../state/corrections.js";
import { doubts, doubtsLike, plainWords } from "../state/findings.js";
import { freshReview } from "../state/review.js";
import { jumpTo, state, watch } from "../state/store.js";
import { phrase, typeName } from "../words/words.js";
import { $, all, button, element, isTyping, replaceRows } from "./dom.js";

const MOST_SHOWN = 30;
const FEWEST_ALIKE = 5;
const CONTEXT = 45; // characters on each side
// Digits are the same in every keyboard layout.
const KEYS = new Map([
  ["1", hideDoubts],
  ["2", dismissDoubts],
]);

/** @param {Doubt} doubt */
function inContext({ places: [{ document, start, end }], value }) {
  const text = state.matter.documents.find(({ id }) => id === document)?.text ?? "";
  /** @param {string} side */
  const readable = (side) =>
    plainWords(`.${side}.`)
      .slice(1, -1)
      .replace(/( ?\| ?)+/g, " · ");
  // The next row of a table is about someone else.
  const before = text.slice(Math.max(0, start - CONTEXT), start).replace(/^.*\n\| /s, "");
  const after = text.slice(end, end + CONTEXT).replace(/ \|\n.*/s, "");
  return element(
    "span",
    {},
    readable(before.length === CONTEXT ? before.replace(/^\S*/, "…") : before),
    element("mark", { className: "doubt" }, value),
    readable(after.length === CONTEXT ? after.replace(/\S*$/, "…") : after),
  );
}

/**
 * Decides a doubt, and shows the next one in its document.
 * @param {number} index
 * @param {(doubts: Doubt[]) => void} decide
 */
function settle(index, decide, chosen = [doubts()[index]]) {
  decide(chosen);
  const next = doubts()[index] ?? doubts()[0];
  if (next) jumpTo(next.places[0]);
}

/** @param {(doubts: Doubt[]) => void} decide */
const captionOf = (decide) => phrase(decide === hideDoubts ? "hide" : "keep");

/**
 * A register may have a thousand numbers of one shape, which nobody would go through one by one.
 * @param {Doubt} doubt
 */
function allAlike(doubt) {
  const alike = doubtsLike(doubt);
  if (alike.length < FEWEST_ALIKE) return false;
  const caption = phrase("allAlike", { count: alike.length });
  const buttons = [...KEYS.values()].map((decide) =>
    button(captionOf(decide), () => settle(0, decide, alike), {
      className: "link",
      ariaLabel: `${captionOf(decide)}: ${caption}`,
    }),
  );
  return element("div", { className: "row alike" }, element("small", {}, `${caption}:`), ...buttons);
}

/**
 * @param {Doubt} doubt
 * @param {number} index
 */
function doubtRow(doubt, index) {
  const buttons = [...KEYS].map(([key, decide]) => {
    const caption = captionOf(decide);
    const node = button(caption, () => settle(index, decide), { ariaLabel: `${caption}: ${doubt.value}` });
    node.setAttribute("aria-keyshortcuts", key); // the styles show it too
    return node;
  });
  const jumper = button(inContext(doubt), () => jumpTo(doubt.places[0]), { className: "entry" });
  jumper.prepend(element("small", {}, `${typeName(doubt.type)}?`));
  const row = element("div", { className: "row" }, ...buttons);
  return element("li", {}, jumper, row, index === 0 && allAlike(doubt));
}

function draw() {
  const open = doubts();
  const isDone =
    !open.length &&
    Boolean(freshReview()?.documents.every(({ failure }) => !failure)) &&
    state.arrivals.every(({ problem }) => problem);
  const isWaiting = !open.length && !isDone;
  $("doubt-count").textContent = open.length ? String(open.length) : "";
  $("doubts-done").hidden = !isDone;
  $("doubts-hint").hidden = isDone;
  $("doubts-hint").textContent = phrase(isWaiting ? "doubtsWaiting" : "doubtsHint");
  replaceRows($("doubt-list"), open.slice(0, MOST_SHOWN).map(doubtRow), $("doubts"));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const decide = KEYS.get(event.key);
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (!decide || !isPlain || isTyping() || state.step !== "documents" || !doubts().length) return;
  const focused = all($("doubt-list"), "li").findIndex((row) => row.contains(document.activeElement));
  settle(Math.max(focused, 0), decide);
}

export function showDoubts() {
  document.addEventListener("keydown", onKey);
  watch(() => [doubts(), state.arrivals], draw);
}
