// What the review found, as the views show it. A correction shows here before the server confirms it.
/** @import { Doubt, Entity, Mark, Mention, Place, Span } from "./types.js" */
import { cached, state } from "./store.js";

const inputs = () => [state.review, state.matter];

/** @type {(one: Span, other: Span) => boolean} */
const overlap = (one, other) => one.start < other.end && other.start < one.end;
/** @type {(one: Place, other: Place) => boolean} */
export const placesOverlap = (one, other) => one.document === other.document && overlap(one, other);
/** @type {(one: string, other: string) => boolean} */
export const areSameWords = (one, other) => one.toLowerCase() === other.toLowerCase();

/** @param {Place} place */
export function wordsAt({ document, start, end }) {
  const text = state.matter.documents.find(({ id }) => id === document)?.text.slice(start, end) ?? "";
  return plainWords(text);
}

/** @param {string} text */
export function plainWords(text) {
  return text
    .replace(/<br>|\*\*|\|(?:-+\|)+/g, " ")
    .replace(/\s+/g, " ")
    .trim();
}

/** The reviewed documents that are still in the matter, with the same text. */
function reviewed() {
  const { review, matter } = state;
  return (
    review?.documents.filter((_, index) => matter.documents.includes(review.matter.documents[index])) ?? []
  );
}

/** @param {string} action */
function unconfirmed(action) {
  const confirmed = new Set(state.review?.matter.corrections);
  return state.matter.corrections.filter((one) => one.action === action && !confirmed.has(one));
}

export const mentions = cached(inputs, () => {
  const labels = state.review?.mapping.labels ?? {};
  const kept = unconfirmed("keep").flatMap(({ places }) => places);
  /** @type {Mention[]} */
  const all = reviewed().flatMap(({ id, mentions }) =>
    mentions.map((mention) => ({ ...mention, document: id, type: labels[mention.label].type })),
  );
  return all.filter((mention) => !kept.some((place) => placesOverlap(place, mention)));
});

export const entities = cached(inputs, () => {
  const labels = state.review?.mapping.labels ?? {};
  /** @type {Map<string, Entity>} */
  const byLabel = new Map();
  for (const mention of mentions()) {
    const { label, type } = mention;
    const value = state.review?.names[label] ?? labels[label].original;
    const entity = byLabel.get(label) ?? { label, type, value, mentions: [] };
    entity.mentions.push(mention);
    byLabel.set(label, entity);
  }
  return byLabel;
});

export function dismissedValues() {
  const dismissals = state.matter.corrections.filter(({ action }) => action === "dismiss");
  return dismissals.flatMap(({ value, places }) => [value, ...places.map(wordsAt)]);
}

/** The open doubts of all documents, the likeliest first. A value that several have is one doubt. */
export const doubts = cached(inputs, () => {
  const hidden = unconfirmed("hide").flatMap(({ places }) => places);
  const dismissed = new Set(dismissedValues().map((value) => value.toLowerCase()));
  /** @type {Map<string, Doubt>} */
  const byValue = new Map();
  for (const { id, doubts } of reviewed()) {
    for (const { type, chance, places: spans } of doubts) {
      const all = spans.map((span) => ({ ...span, document: id }));
      const places = all.filter((place) => !hidden.some((other) => placesOverlap(place, other)));
      if (!places.length || places.some((place) => dismissed.has(wordsAt(place).toLowerCase()))) continue;
      const value = wordsAt(places[0]);
      const doubt = byValue.get(value.toLowerCase()) ?? { value, type, chance, places: [] };
      doubt.places = doubt.places.concat(places);
      doubt.chance = Math.max(doubt.chance, chance);
      byValue.set(value.toLowerCase(), doubt);
    }
  }
  return [...byValue.values()].sort((one, other) => other.chance - one.chance);
});

/**
 * The open doubts that differ from this one only in their digits, as a column of numbers does.
 * @param {Doubt} doubt
 */
export function doubtsLike({ value, type }) {
  const shape = (/** @type {string} */ words) => words.replace(/\d/g, "0");
  return doubts().filter((other) => other.type === type && shape(other.value) === shape(value));
}

/**
 * The highlights of one document, in order and apart.
 * @param {number} id
 */
export function marksOf(id) {
  /** @type {(kind: Mark["kind"], type: string, places: Place[]) => Mark[]} */
  const marks = (kind, type, places) =>
    places.filter(({ document }) => document === id).map(({ start, end }) => ({ start, end, kind, type }));
  const all = [
    ...mentions().flatMap((mention) => marks("hidden", mention.type, [mention])),
    ...unconfirmed("hide").flatMap(({ type = "OTHER", places }) => marks("hidden", type, places)),
    ...doubts().flatMap(({ type, places }) => marks("doubt", type, places)),
  ].sort((one, other) => one.start - other.start || other.end - one.end);
  /** @type {Mark[]} */
  const apart = [];
  for (const mark of all) {
    const start = Math.max(mark.start, apart.at(-1)?.end ?? 0);
    if (start < mark.end) apart.push({ ...mark, start });
  }
  return apart;
}
