// What can be done with a word. Pointing at one only opens this choice, and changes nothing.
/** @import { Doubt, Entity, Mention, Place } from "../state/types.js" */
import {
  dismissDoubts,
  hide,
  hideCorrectionsOf,
  keepAt,
  keepEverywhere,
  merge,
  retype,
} from "../state/corrections.js";
import { doubts, entities, mentions, placesOverlap, wordsAt } from "../state/findings.js";
import { state } from "../state/store.js";
import { phrase, reasonFor, typeName } from "../words/words.js";
import { ask } from "./dialogs.js";
import { button, colouredByType, element } from "./dom.js";
import { closePopup, openPopup } from "./popup.js";

const HAND_TYPES = ["PERSON", "ORG", "ADDRESS", "OTHER"];
const MOST_OPTIONS = 200;
const isLowerCase = (/** @type {Place} */ place) => /^\p{Ll}/u.test(wordsAt(place));

/** @type {(...content: (Node | false)[]) => HTMLElement} */
const row = (...content) => element("div", { className: "row" }, ...content);
const title = (/** @type {string} */ text) => element("p", { className: "title" }, text);
const remark = (/** @type {string} */ text) => element("p", { className: "quiet" }, text);

/**
 * @param {string} chosen
 * @param {(type: string) => void} choose
 */
function typePicker(chosen, choose) {
  const buttons = [...new Set([...HAND_TYPES, chosen])].map((type) => {
    const press = () => {
      for (const other of buttons) other.ariaPressed = String(other.dataset.type === type);
      choose(type);
    };
    return colouredByType(
      button(typeName(type), press, { className: "chip", ariaPressed: String(type === chosen) }),
      type,
    );
  });
  const caption = phrase("whatIsIt");
  return element("div", { role: "group", ariaLabel: caption }, remark(caption), row(...buttons));
}

/** @param {Entity} entity */
const othersLike = (entity) =>
  [...entities().values()].filter(({ type, label }) => type === entity.type && label !== entity.label);

/** @param {Entity} entity */
async function askToMerge(entity) {
  closePopup();
  const others = othersLike(entity).sort((one, other) => one.value.localeCompare(other.value, "ru"));
  const list = element("select", { size: 8, required: true, ariaLabel: phrase("mergeTitle") });
  const filter = element("input", {
    type: "search",
    placeholder: phrase("filter"),
    ariaLabel: phrase("filter"),
  });
  const fill = () => {
    const fitting = others.filter(({ value }) =>
      value.toLowerCase().includes(filter.value.trim().toLowerCase()),
    );
    list.replaceChildren(
      ...fitting.slice(0, MOST_OPTIONS).map(({ value, label }) => new Option(value, label)),
    );
  };
  filter.oninput = fill;
  fill();
  const question = element("p", {}, phrase("mergeQuestion", { value: entity.value }));
  const answer = await ask(phrase("mergeTitle"), [question, filter, list], { yes: phrase("merge") });
  const other = others.find(({ label }) => label === list.value);
  if (answer && other) merge(entity, other);
}

/**
 * @param {Entity} entity
 * @param {Mention} [mention] The one that was pointed at.
 */
function keepButtons(entity, mention) {
  if (state.server.floor || entity.mentions.some(({ rule }) => rule === "always-mask")) {
    return remark(phrase("cannotKeep"));
  }
  const here = mention !== undefined && button(phrase("keepHere"), () => keepAt([mention]));
  const isHiddenByHand = hideCorrectionsOf(entity).length > 0;
  // «лидер рынка» is an ordinary phrase, while the firm «Лидер» must stay hidden.
  const inLowerCase = entity.mentions.filter(isLowerCase);
  if (isHiddenByHand && mention && isLowerCase(mention) && inLowerCase.length < entity.mentions.length) {
    return row(
      here,
      button(phrase("keepLowerCase", { count: inLowerCase.length }), () => keepAt(inLowerCase)),
    );
  }
  const caption = phrase(isHiddenByHand ? "stopHiding" : "keepEverywhere", { count: entity.mentions.length });
  return row(
    here,
    button(caption, () => keepEverywhere(entity)),
  );
}

/**
 * @param {Entity} entity
 * @param {Mention} [mention]
 */
export function entityChoice(entity, mention) {
  return [
    title(entity.value),
    remark(phrase("hiddenBecause", { reason: reasonFor((mention ?? entity.mentions[0]).rule) })),
    keepButtons(entity, mention),
    typePicker(entity.type, (type) => type !== entity.type && retype(entity, type)),
    othersLike(entity).length > 0 &&
      row(button(phrase("mergeWith"), () => askToMerge(entity), { className: "link" })),
  ];
}

/**
 * @param {Place} place
 * @param {Doubt | undefined} doubt
 */
function hidingChoice(place, doubt) {
  let type = doubt?.type ?? "OTHER";
  const covered = state.server.floor ? [] : mentions().filter((mention) => placesOverlap(mention, place));
  const everyPlace = [place, ...(doubt?.places ?? [])];
  return [
    title(wordsAt(place)),
    typePicker(type, (chosen) => (type = chosen)),
    row(
      button(phrase("hideEverywhere"), () => hide(everyPlace, type, true), { className: "primary" }),
      button(phrase("hideHere"), () => hide([place], type, false)),
      doubt !== undefined && button(phrase("keep"), () => dismissDoubts([doubt])),
      covered.length > 0 && button(phrase("keepHere"), () => keepAt(covered)),
    ),
  ];
}

/**
 * @param {Place} place
 * @param {Element | Range} anchor
 * @param {boolean} takesFocus
 */
export function offerChoice(place, anchor, takesFocus) {
  /** @param {Place} other */
  const holdsIt = (other) =>
    placesOverlap(other, place) && other.start <= place.start && place.end <= other.end;
  const mention = mentions().find(holdsIt);
  const entity = mention && entities().get(mention.label);
  const doubt = doubts().find(({ places }) => places.some(holdsIt));
  const content = entity
    ? entityChoice(entity, mention)
    : hidingChoice(doubt?.places.find(holdsIt) ?? place, doubt);
  openPopup(content, anchor, takesFocus);
}
