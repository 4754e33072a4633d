// The corrections that hold everywhere, as a preset file. docs/presets.md describes the format.
import { isDistinctive } from "./corrections.js";
import { dismissedValues, mentions, wordsAt } from "./findings.js";
import { state } from "./store.js";

/** A string in JSON is one in TOML too, but for half an emoji or the character DEL. */
const quoted = (/** @type {string} */ value) => JSON.stringify(value.replace(/[\p{Cs}\x7f]/gu, " "));

/** @type {(key: string, values: string[]) => string} */
const list = (key, values) =>
  `${key} = [\n${[...new Set(values)].map((one) => `    ${quoted(one)},\n`).join("")}]\n`;

export function presetFile() {
  const { corrections, preset } = state.matter;
  /** @param {string} action */
  const everywhere = (action) =>
    corrections.filter((one) => one.action === action && one.everywhere).map(({ value }) => value);
  const hidden = everywhere("hide");
  // Hiding beats keeping: a word that is hidden at some place of this matter is not kept in later ones.
  const stillHidden = new Set([...hidden, ...mentions().map(wordsAt)].map((value) => value.toLowerCase()));
  const kept = [...everywhere("keep"), ...dismissedValues().filter(isDistinctive)].filter(
    (value) => !stillHidden.has(value.toLowerCase()),
  );
  const base = ["", "auto"].includes(preset) ? "all" : preset;
  return `version = 1\nextends = ${quoted(base)}\n${list("always_mask", hidden)}${list("never_mask", kept)}`;
}
