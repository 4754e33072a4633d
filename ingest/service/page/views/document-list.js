// The matter's documents, the files on their way in, and the matter's settings.
/** @import { Arrival, Source } from "../state/types.js" */
import { removeDocument, replaceArrival } from "../state/documents.js";
import { doubts } from "../state/findings.js";
import { choosePreset, hasLegend, isCautious, isJoined } from "../state/review.js";
import { changeMatter, currentDocument, state, update, watch } from "../state/store.js";
import { phrase } from "../words/words.js";
import { $, button, control, element, replaceRows } from "./dom.js";

/** @type {(name: string, remove: () => void) => HTMLElement} */
const removeButton = (name, remove) =>
  button("✕", remove, { className: "icon", ariaLabel: phrase("remove", { name }) });

/** @param {Source} source */
function progress({ id }) {
  const reviewed = state.review?.documents.find((one) => one.id === id);
  const count = doubts().filter(({ places }) => places.some(({ document }) => document === id)).length;
  if (!reviewed) return element("small", {}, phrase(state.reviewProblem ? "notMasked" : "searching"));
  if (reviewed.failure) return element("small", { className: "bad" }, phrase("notMasked"));
  if (count) return element("small", { className: "open" }, phrase("toCheck", { count }));
  return element("small", {}, phrase("hiddenPlaces", { count: reviewed.mentions.length }));
}

/** @param {Source} source */
function documentRow(source) {
  const choose = () => update({ documentId: source.id, view: isJoined() ? "masked" : state.view });
  const ariaCurrent = source === currentDocument() && !isJoined() ? "true" : null;
  const opener = button(element("span", {}, source.name), choose, { className: "entry", ariaCurrent });
  opener.append(progress(source));
  return element(
    "li",
    {},
    opener,
    removeButton(source.name, () => removeDocument(source)),
  );
}

/** @param {Arrival} arrival */
function arrivalRow(arrival) {
  const { name, problem } = arrival;
  const note = element(
    "small",
    problem ? { className: "bad", role: "alert" } : {},
    problem ?? phrase("reading"),
  );
  const entry = element("div", { className: "entry" }, element("span", {}, name), note);
  return element(
    "li",
    { className: problem ? "failed" : "waiting" },
    entry,
    removeButton(name, () => replaceArrival(arrival)),
  );
}

function drawList() {
  // What failed comes first, where a long list cannot push it out of sight.
  const rows = [
    ...state.arrivals.filter(({ problem }) => problem).map(arrivalRow),
    ...state.matter.documents.map(documentRow),
    ...state.arrivals.filter(({ problem }) => !problem).map(arrivalRow),
  ];
  replaceRows($("document-list"), rows, $("add-files"));
}

function drawSettings() {
  const { floor, cautious } = state.server;
  control("preset").value = state.matter.preset;
  $("preset-field").hidden = floor;
  control("cautious").checked = isCautious();
  control("cautious").disabled = floor && cautious;
  control("legend").checked = hasLegend();
}

export function showDocumentList() {
  $("preset").onchange = () => choosePreset(control("preset").value);
  $("cautious").onchange = () => changeMatter({ cautious: control("cautious").checked });
  $("legend").onchange = () => changeMatter({ legend: control("legend").checked });
  watch(
    () => [state.matter, state.review, state.reviewProblem, state.arrivals, state.documentId, state.view],
    drawList,
  );
  watch(
    () => [state.arrivals.filter(({ problem }) => problem).length],
    () => $("documents").scrollTo(0, 0),
  );
  watch(
    () => [state.spot],
    () =>
      state.spot && $("document-list").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }),
  );
  watch(() => [state.matter, state.server], drawSettings);
}
