// Search in the shown text. It is also how a word is hidden without a mouse.
import { cached, currentDocument, state, watch } from "../state/store.js";
import { phrase } from "../words/words.js";
import { offerChoice } from "./choice.js";
import { $, control } from "./dom.js";
import { scrollToSpan, tint, wholeWords } from "./ranges.js";
import { isSource, shownText, viewerInputs } from "./viewer.js";

const MOST_TINTED = 1000;
let current = 0;

const matches = cached(
  () => [shownText(), control("search").value],
  () => {
    current = 0;
    const escaped = control("search")
      .value.trim()
      .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const pattern = escaped.replace(/[её]/gi, "[её]").replace(/\s+/g, "(?:\\s|<br>)+");
    const found = pattern ? [...shownText().matchAll(new RegExp(pattern, "gi"))] : [];
    return found.map(({ 0: words, index }) => ({ start: index, end: index + words.length }));
  },
);

function draw() {
  const found = matches();
  const count = found.length
    ? phrase("matchCount", { number: current + 1, count: found.length })
    : phrase("noMatches");
  $("search-count").textContent = control("search").value.trim() && count;
  $("search-steps").hidden = !found.length;
  $("search-choose").hidden = !isSource();
  tint("found", found.slice(0, MOST_TINTED));
  tint("current", found.slice(current, current + 1));
}

/** @param {number} by */
function step(by) {
  const { length } = matches();
  current = length && (current + by + length) % length;
  draw();
  if (length) scrollToSpan(matches()[current]);
}

function choose() {
  const [source, span] = [currentDocument(), wholeWords(shownText(), matches()[current])];
  if (source && span) offerChoice({ ...span, document: source.id }, $("search-choose"), true);
}

export function showSearch() {
  $("search").oninput = () => step(0);
  $("search").onkeydown = (event) => {
    if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
  };
  $("search-back").onclick = () => step(-1);
  $("search-on").onclick = () => step(1);
  $("search-choose").onclick = choose;
  document.addEventListener("keydown", (event) => {
    if (event.code !== "KeyF" || !(event.ctrlKey || event.metaKey) || !$("search").offsetParent) return;
    event.preventDefault();
    control("search").select();
    $("search").focus();
  });
  watch(
    () => [state.generation],
    () => (control("search").value = ""),
  );
  watch(viewerInputs, draw);
}
