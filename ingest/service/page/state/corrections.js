// The user's corrections. The server applies them in their order, so a later one has the last word.
/** @import { Correction, Doubt, Entity, Place } from "./types.js" */
import { areSameWords, mentions, placesOverlap, wordsAt } from "./findings.js";
import { changeMatter, state } from "./store.js";

/**
 * @param {Correction} correction
 * @param {(earlier: Correction) => boolean} [isOverruled]
 */
function correct(correction, isOverruled = () => false) {
  const places = correction.places.map(({ document, start, end }) => ({ document, start, end }));
  const standing = state.matter.corrections.filter((earlier) => !isOverruled(earlier));
  changeMatter({ corrections: [...standing, { ...correction, places }] });
}

/** @param {Correction} correction */
export function takeBack(correction) {
  changeMatter({ corrections: state.matter.corrections.filter((other) => other !== correction) });
}

/**
 * Whether a value means the same wherever it stands. A house's number does not.
 * @param {string} value
 */
export const isDistinctive = (value) => /\p{L}{3}/u.test(value) || value.length > 5;

/**
 * Whether another entity is written like a case form of this one: Иванова may be her, or Иванов.
 * @param {Entity} entity
 */
function hasNamesake({ label, value }) {
  const stems = (/** @type {string} */ words) =>
    words.toLowerCase().replace(/(?<=\p{L}{2})[аеёиоуыэюяйьмхг]+(?!\p{L})/gu, "");
  const own = stems(value);
  return mentions().some((other) => other.label !== label && stems(wordsAt(other)) === own);
}

/**
 * @param {Place[]} places
 * @param {string} type
 * @param {boolean} everywhere
 */
export function hide(places, type, everywhere) {
  const value = wordsAt(places[0]);
  correct(
    { action: "hide", value, type, places, everywhere },
    (earlier) =>
      everywhere && ["keep", "dismiss"].includes(earlier.action) && areSameWords(earlier.value, value),
  );
}

/** @param {Doubt[]} doubts One, or several that are alike. */
export function hideDoubts(doubts) {
  const [{ type, value }] = doubts;
  const places = doubts.flatMap((doubt) => doubt.places);
  hide(places, type, doubts.length === 1 && isDistinctive(value));
}

/** @param {Doubt[]} doubts */
export function dismissDoubts([first, ...others]) {
  correct({ action: "dismiss", value: first.value, places: others.map(({ places }) => places[0]) });
}

/** @param {Place[]} places */
export const keepAt = (places) => correct({ action: "keep", value: wordsAt(places[0]), places });

/**
 * The corrections by which the user hid this entity.
 * @param {Entity} entity
 */
export function hideCorrectionsOf({ mentions: own, value }) {
  /** @param {Place} place */
  const isMentioned = (place) => own.some((mention) => placesOverlap(place, mention));
  return state.matter.corrections.filter(
    (one) =>
      one.action === "hide" &&
      ((one.everywhere && areSameWords(one.value, value)) ||
        (one.places.length && one.places.every(isMentioned))),
  );
}

/** @param {Entity} entity */
export function keepEverywhere(entity) {
  const hidings = hideCorrectionsOf(entity);
  correct(
    { action: "keep", value: entity.value, places: entity.mentions, everywhere: !hasNamesake(entity) },
    (earlier) => hidings.includes(earlier),
  );
}

/**
 * @param {Entity} entity
 * @param {string} type
 */
export function retype(entity, type) {
  const everywhere = !hasNamesake(entity);
  correct({ action: "retype", value: entity.value, type, places: entity.mentions, everywhere });
}

/**
 * @param {Entity} one
 * @param {Entity} other
 */
export function merge(one, other) {
  const places = [one.mentions[0], other.mentions[0]];
  correct({ action: "merge", value: `${one.value} = ${other.value}`, places });
}

/**
 * The corrections after a document was edited or removed. `moved` gives a place anew, or null if it is gone.
 * @param {(place: Place) => Place | null} moved
 * @param {boolean} isEdit After an edit, a word that was hidden at a lost place is hidden everywhere.
 */
export function movedCorrections(moved, isEdit) {
  return state.matter.corrections.flatMap((correction) => {
    const { action } = correction;
    const places = correction.places.map(moved).filter((place) => place !== null);
    const hasLostAny = places.length < correction.places.length;
    const everywhere = correction.everywhere || (isEdit && hasLostAny && action === "hide");
    const isVoid = hasLostAny && !everywhere && (action === "merge" || !places.length);
    return isVoid ? [] : [{ ...correction, places, everywhere }];
  });
}
