// Keeps the review up to date with the matter. While it is behind, nothing can be copied or downloaded.
/** @import { Mapping, Matter, Review } from "./types.js" */
import { explain, post } from "./server.js";
import { changeMatter, currentDocument, state, update, watch } from "./store.js";

// What the server recognized in each document. Sending it back makes a correction quick.
/** @type {WeakMap<object, string>} */
const seals = new WeakMap();
let isAsking = false;

export const freshReview = () => (state.review?.matter === state.matter ? state.review : null);
export const latestMapping = () => state.review?.mapping ?? state.given;
export const isCautious = () =>
  (state.server.floor && state.server.cautious) || (state.matter.cautious ?? state.server.cautious);
export const hasLegend = () => state.matter.legend ?? state.server.legend;
export const isJoined = () => state.view === "joined" && state.matter.documents.length > 1;

/** @param {Review | null} review */
export function maskedText(review) {
  const id = currentDocument()?.id;
  return isJoined() ? review?.joined : review?.documents.find((one) => one.id === id)?.masked;
}

/** From now on the labels of the review keep their meaning. */
export function freezeLabels() {
  const review = freshReview();
  if (review) update({ given: review.mapping });
}

/** @param {string} preset */
export function choosePreset(preset) {
  // A mapping's values are hidden in every text. Here the user asks to decide about them anew.
  const given = structuredClone(state.given);
  for (const entry of Object.values(given?.labels ?? {})) entry.revocable = true;
  update({ given });
  changeMatter({ preset });
}

/** @param {Mapping} mapping */
export function reviewRequest(mapping) {
  const { documents, corrections, preset } = state.matter;
  return {
    documents: documents.map((source) => ({ id: source.id, text: source.text, seal: seals.get(source) })),
    corrections: corrections.filter(({ action }) => action !== "dismiss"),
    preset: state.server.floor ? "" : preset,
    cautious: isCautious(),
    legend: hasLegend(),
    mapping,
  };
}

/** The server's settings, and for a new matter a mapping whose numbers start at random. */
export async function loadSettings() {
  const { mapping, ...server } = await post("page/settings", {});
  update({ server, given: state.given ?? mapping });
}

/**
 * @param {Matter} matter
 * @param {Mapping} base
 */
async function askForReview(matter, base) {
  /** @type {Review} */
  const review = { ...(await post("page/review", reviewRequest(base))), matter, base };
  for (const [index, { seal }] of review.documents.entries()) {
    if (seal) seals.set(matter.documents[index], seal);
  }
  if (state.matter === matter && state.given === base) update({ review });
}

/** One request at a time. Corrections that are made meanwhile go together in the next. */
export async function refreshReview() {
  update({ reviewProblem: "" });
  if (isAsking) return;
  isAsking = true;
  while (state.matter.documents.length && !freshReview() && !state.reviewProblem) {
    const { matter, given } = state;
    await (given ? askForReview(matter, given) : loadSettings()).catch((error) => {
      if (state.matter === matter) update({ reviewProblem: explain(error) });
    });
  }
  isAsking = false;
}

export function keepReviewing() {
  watch(() => [state.matter], refreshReview);
  // A label on the screen can be copied by hand.
  watch(
    () => [state.view, freshReview()],
    () => state.view !== "source" && freezeLabels(),
  );
}
