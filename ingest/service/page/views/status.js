// Short messages at the foot of the window.
import { explain } from "../state/server.js";
import { state, watch } from "../state/store.js";
import { $ } from "./dom.js";

const SHOWN_FOR_MS = 6000;
/** @type {number | undefined} */
let timer;

/**
 * @param {string} message
 * @param {"done" | "warning" | "problem"} tone Only good news goes away by itself.
 */
export function tell(message, tone = "done") {
  clearTimeout(timer);
  $("status-text").textContent = message;
  $("status").className = message ? tone : "empty";
  $("status-close").hidden = !message || tone === "done";
  if (message && tone === "done") timer = setTimeout(() => tell(""), SHOWN_FOR_MS);
}

/**
 * An event's handler that tells the user if it fails.
 * @template {unknown[]} Arguments
 * @param {(...parameters: Arguments) => unknown} action
 */
export function showingErrors(action) {
  return async (/** @type {Arguments} */ ...parameters) => {
    try {
      await action(...parameters);
    } catch (error) {
      tell(explain(error), "problem");
    }
  };
}

export function showStatus() {
  $("status-close").onclick = () => tell("");
  watch(
    () => [state.step, state.generation],
    () => tell(""),
  );
}
