// The open document: as a document with highlights, or exactly as the model will see it.
/** @import { Mark } from "../state/types.js" */
/** @import { Chunk } from "./layout.js" */
import { editText } from "../state/documents.js";
import { marksOf } from "../state/findings.js";
import { freshReview, isJoined, maskedText, refreshReview } from "../state/review.js";
import { cached, currentDocument, state, update, watch } from "../state/store.js";
import { phrase, worded } from "../words/words.js";
import { askText } from "./dialogs.js";
import { $, button, element, note } from "./dom.js";
import { asDocument, exactly } from "./drawing.js";
import { documentChunks, plainChunks } from "./layout.js";
import { firstIndex, scrollToSpan, tint } from "./ranges.js";
import { tell } from "./status.js";

const VIEWS = /** @type {const} */ (["source", "masked", "joined"]);
const LABEL = /\{\{([A-Z][A-Z_]*)_[0-9a-f]+\}\}|\+7 000 \d{3}-\d\d-\d\d|user\d+@example\.com/g;

export const isSource = () => state.view === "source";
export const shownText = () => (isSource() ? currentDocument()?.text : maskedText(state.review)) ?? "";
/** Changes whenever the shown text is drawn anew. */
export const viewerInputs = () => [state.matter, state.review, currentDocument(), state.view];

// Each chunk's element, and the highlights that it was drawn with.
const drawn = cached(
  () => [shownText(), isSource()],
  () => {
    const chunks = (isSource() ? documentChunks : plainChunks)(shownText());
    const parts = chunks.map((chunk) => ({
      chunk,
      node: /** @type {HTMLElement} */ (element("div")),
      marks: "",
    }));
    $("text").replaceChildren(...parts.map(({ node }) => node));
    return parts;
  },
);

/** @returns {Mark[]} */
function shownMarks() {
  if (isSource()) return marksOf(currentDocument()?.id ?? 0);
  return [...shownText().matchAll(LABEL)].map(({ 0: label, 1: type = "PHONE", index: start }) => ({
    start,
    end: start + label.length,
    kind: "label",
    type,
  }));
}

/** @type {(marks: Mark[], chunk: Chunk) => Mark[]} */
function marksIn(marks, chunk) {
  const first = firstIndex(marks, ({ end }) => end > chunk.start);
  return marks.slice(
    first,
    firstIndex(marks, ({ start }) => start >= chunk.end),
  );
}

/** Only the chunks whose highlights have changed are drawn again. */
function drawText() {
  const [text, marks] = [shownText(), shownMarks()];
  const changed = drawn().filter((part) => JSON.stringify(marksIn(marks, part.chunk)) !== part.marks);
  // Out of sight a chunk has this height. That of the one it replaces keeps the text from jumping.
  const heights = changed.map(({ chunk, node, marks }) =>
    marks ? `${node.offsetHeight}px` : `${chunk.lines.length * 2}em`,
  );
  for (const [index, part] of changed.entries()) {
    const own = marksIn(marks, part.chunk);
    const node = (isSource() ? asDocument : exactly)(text, part.chunk, own);
    node.style.containIntrinsicHeight = `auto ${heights[index]}`;
    const hadFocus = part.node.contains(document.activeElement);
    part.node.replaceWith(node);
    if (hadFocus) $("text").focus({ preventScroll: true });
    Object.assign(part, { node, marks: JSON.stringify(own) });
  }
  $("text").classList.toggle("exact", !isSource());
  $("text").inert = !isSource() && !freshReview(); // an outdated masked text cannot be selected
  tint("spot", state.spot && isSource() && state.spot.document === currentDocument()?.id ? [state.spot] : []);
}

function notes() {
  const source = isJoined() ? undefined : currentDocument();
  const reviewed = state.review?.documents.find(({ id }) => id === source?.id);
  const labels = state.given?.labels ?? {};
  const isAnswer = !state.hasPlainNumbers && source?.text.match(LABEL)?.some((label) => label in labels);
  const { reviewProblem } = state;
  return [
    reviewProblem &&
      note(
        "problem",
        phrase("reviewFailed", { problem: reviewProblem }),
        button(phrase("retry"), refreshReview),
      ),
    reviewed?.failure && note("problem", worded(reviewed.failure)),
    isJoined() && freshReview() && !state.review?.joined && note("problem", phrase("joinedFailed")),
    reviewed?.masked && !reviewed.mentions.length && note("warning", phrase("nothingHidden")),
    isAnswer && note("warning", phrase("looksLikeAnswer")),
    source?.ocr && note("warning", phrase("ocr")),
    source?.unread?.length &&
      note("warning", phrase("unread", { parts: source.unread.map(worded).join("; ") })),
  ].filter((node) => node instanceof HTMLElement);
}

function drawFrame() {
  const source = currentDocument();
  const view = state.view === "joined" && !isJoined() ? "masked" : state.view;
  for (const name of VIEWS) $(`view-${name}`).ariaPressed = String(name === view);
  $("view-joined").hidden = state.matter.documents.length < 2;
  $("edit-text").hidden = !isSource() || !source || Boolean(source.format);
  $("view-hint").textContent = phrase(!source ? "emptyHint" : isSource() ? "sourceHint" : "maskedHint");
  $("notes").replaceChildren(...notes());
}

async function edit() {
  const source = currentDocument();
  const text = source && (await askText(phrase("editText"), source.text));
  if (text && text !== source.text) editText(source, text);
}

export function showViewer() {
  for (const view of VIEWS) $(`view-${view}`).onclick = () => update({ view });
  $("edit-text").onclick = edit;
  $("text").addEventListener("copy", () => isSource() && tell(phrase("copiedSource"), "warning"));
  watch(() => [...viewerInputs(), state.reviewProblem], drawFrame);
  watch(() => [...viewerInputs(), state.spot], drawText);
  watch(
    () => [currentDocument()?.id, isJoined()],
    () => $("text").scrollTo(0, 0),
  );
  watch(
    () => [state.spot],
    () => state.spot && scrollToSpan(state.spot),
  );
}
