// Who and what is hidden, one row each.
/** @import { Entity } from "../state/types.js" */
import { entities, placesOverlap } from "../state/findings.js";
import { jumpTo, state, watch } from "../state/store.js";
import { phrase, typeName } from "../words/words.js";
import { entityChoice } from "./choice.js";
import { $, button, colouredByType, control, element, replaceRows } from "./dom.js";
import { openPopup } from "./popup.js";

const ROWS_AT_A_TIME = 100;
const FIRST_TYPES = ["PERSON", "ORG", "OTHER", "ADDRESS"];
let shownRows = ROWS_AT_A_TIME;

/** @param {Entity} entity */
const rank = ({ type }) => (FIRST_TYPES.includes(type) ? FIRST_TYPES.indexOf(type) : FIRST_TYPES.length);

/** @param {Entity} entity */
function jumpToNextMention({ mentions }) {
  const { spot } = state;
  const last = mentions.findIndex((mention) => spot && placesOverlap(mention, spot));
  jumpTo(mentions[(last + 1) % mentions.length]);
}

/** @param {Entity} entity */
function entityRow(entity) {
  const { value, type, mentions } = entity;
  const jumper = button(element("span", {}, value), () => jumpToNextMention(entity), { className: "entry" });
  jumper.append(element("small", {}, phrase("entityNote", { type: typeName(type), count: mentions.length })));
  const more = button("⋯", () => openPopup(entityChoice(entity), more, true), {
    className: "icon",
    ariaLabel: phrase("change", { value }),
    ariaHasPopup: "dialog",
  });
  return colouredByType(element("li", {}, jumper, more), type);
}

function draw() {
  const wanted = control("entity-filter").value.trim().toLowerCase();
  const fitting = [...entities().values()]
    .filter(({ value, type }) => `${value} ${typeName(type)}`.toLowerCase().includes(wanted))
    .sort((one, other) => rank(one) - rank(other) || one.type.localeCompare(other.type));
  $("entity-count").textContent = entities().size ? String(entities().size) : "";
  $("more-entities").hidden = fitting.length <= shownRows;
  replaceRows($("entity-list"), fitting.slice(0, shownRows).map(entityRow), $("entity-filter"));
}

export function showEntities() {
  $("entity-filter").oninput = draw;
  $("more-entities").onclick = () => {
    shownRows += ROWS_AT_A_TIME;
    draw();
  };
  watch(
    () => [state.generation],
    () => (control("entity-filter").value = ""),
  );
  watch(() => [entities()], draw);
}
