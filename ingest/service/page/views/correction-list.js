// The corrections so far. Each can be taken back, and all can be exported as a preset.
/** @import { Correction } from "../state/types.js" */
import { takeBack } from "../state/corrections.js";
import { presetFile } from "../state/preset-file.js";
import { state, watch } from "../state/store.js";
import { phrase, typeName } from "../words/words.js";
import { $, button, element, replaceRows } from "./dom.js";
import { fileStem } from "./header.js";
import { tell } from "./status.js";
import { download } from "./transfer.js";

/** @param {Correction} correction */
function described({ action, everywhere, places, type = "" }) {
  const count = places.length;
  if (action === "hide") return phrase(everywhere ? "didHideEverywhere" : "didHideHere", { count });
  if (action === "keep") return phrase(everywhere ? "didKeepEverywhere" : "didKeepHere", { count });
  if (action === "retype") return phrase("didRetype", { type: typeName(type).toLowerCase() });
  if (action === "merge") return phrase("didMerge");
  return phrase(count ? "didDismissAlike" : "didDismiss", { count });
}

/** @param {Correction} correction */
function correctionRow(correction) {
  const { value } = correction;
  return element(
    "li",
    {},
    element(
      "div",
      { className: "entry" },
      element("span", {}, value),
      element("small", {}, described(correction)),
    ),
    button("✕", () => takeBack(correction), { className: "icon", ariaLabel: phrase("takeBack", { value }) }),
  );
}

function draw() {
  const { corrections } = state.matter;
  $("corrections").hidden = !corrections.length;
  $("correction-count").textContent = String(corrections.length);
  replaceRows($("correction-list"), corrections.map(correctionRow).reverse(), $("text"));
}

export function showCorrections() {
  $("export-preset").onclick = () => {
    download(`${fileStem()}.toml`, presetFile());
    tell(phrase("presetExported"));
  };
  watch(() => [state.matter.corrections], draw);
}
