// The small panel that opens beside a word or a row.
import { state, watch } from "../state/store.js";
import { $, all } from "./dom.js";

const GAP = 8;
/** @type {Element | null} */
let opener = null;

export function closePopup() {
  const hadFocus = $("popup").contains(document.activeElement);
  $("popup").hidden = true;
  $("popup").replaceChildren();
  const back = opener instanceof HTMLElement && opener.isConnected ? opener : $("text");
  if (hadFocus) back.focus({ preventScroll: true });
}

/**
 * @param {(Node | false)[]} content
 * @param {Element | Range} anchor
 * @param {boolean} takesFocus Taking it from a mouse would end the user's selection.
 */
export function openPopup(content, anchor, takesFocus) {
  const popup = $("popup");
  opener = document.activeElement;
  popup.replaceChildren(...content.filter((node) => node !== false));
  popup.hidden = false;
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fitsBelow = bottom + GAP + popup.offsetHeight < innerHeight;
  popup.style.top = `${Math.max(GAP, fitsBelow ? bottom + GAP : top - GAP - popup.offsetHeight)}px`;
  popup.style.left = `${Math.max(GAP, Math.min(left, innerWidth - popup.offsetWidth - GAP))}px`;
  // The panel itself and not a button, so that a second Enter changes nothing.
  if (takesFocus) popup.focus({ preventScroll: true });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if ($("popup").hidden) return;
  if (event.key === "Escape") closePopup();
  if (event.key !== "Tab") return;
  event.preventDefault();
  const buttons = all($("popup"), "button");
  const at = buttons.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  buttons.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % buttons.length)?.focus();
}

export function showPopup() {
  document.addEventListener("keydown", onKey);
  for (const name of ["pointerdown", "wheel"]) {
    document.addEventListener(
      name,
      ({ target }) => $("popup").contains(/** @type {Node} */ (target)) || closePopup(),
    );
  }
  watch(() => [state.matter, state.step, state.view, state.documentId], closePopup);
}
