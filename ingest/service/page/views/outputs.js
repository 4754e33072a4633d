// The buttons that give the masked text or a masked copy.
import { doubts } from "../state/findings.js";
import { takeMaskedCopy, takeMaskedText } from "../state/outputs.js";
import { freshReview, isJoined, maskedText } from "../state/review.js";
import { currentDocument, state, update, watch } from "../state/store.js";
import { phrase, worded } from "../words/words.js";
import { $, control } from "./dom.js";
import { tell, telling } from "./status.js";
import { copy, decoded, download } from "./transfer.js";

/** @type {Record<string, string>} */
const PROGRAMS = { docx: "Word", xlsx: "Excel", pdf: "PDF" };
let isMakingCopy = false;

/** Never the document's own name, which may be personal. */
const stem = () =>
  isJoined() ? phrase("joinedStem") : phrase("documentStem", { number: currentDocument()?.id ?? 1 });

function copyText() {
  copy({ "text/plain": takeMaskedText() });
  const count = doubts().length;
  tell(count ? phrase("copiedWithDoubts", { count }) : phrase("copiedMasked"), count ? "warning" : "done");
}

async function downloadCopy() {
  const [source, name] = [currentDocument(), stem()];
  if (!source || isMakingCopy) return;
  isMakingCopy = true;
  draw();
  try {
    const { file, suffix, notices } = await takeMaskedCopy(source);
    download(`${name}.masked${suffix}`, decoded(file));
    tell([phrase("copyDownloaded"), ...notices.map(worded)].join(" "), notices.length ? "warning" : "done");
  } finally {
    isMakingCopy = false;
    draw();
  }
}

function draw() {
  const [source, review, count] = [currentDocument(), freshReview(), state.matter.documents.length];
  for (const id of ["copy", "download-text", "download-copy"])
    control(id).disabled = maskedText(review) === undefined;
  control("copy-joined").disabled = !review?.joined;
  $("copy-joined").hidden = count < 2 || isJoined();
  $("copy-joined").textContent = phrase("copyJoined", { count });
  $("download-copy").hidden = !source?.data || isJoined();
  const program = PROGRAMS[source?.format ?? ""];
  const caption = program ? phrase("downloadAs", { program }) : phrase("downloadPicture");
  $("download-copy").textContent = isMakingCopy ? phrase("makingCopy") : caption;
  $("working").textContent = count && !review && !state.reviewProblem ? phrase("working") : "";
}

export function showOutputs() {
  $("copy").onclick = telling(copyText);
  $("copy-joined").onclick = telling(() => {
    update({ view: "joined" });
    $("copy").focus();
    copyText();
  });
  $("download-text").onclick = telling(() => download(`${stem()}.masked.md`, takeMaskedText()));
  $("download-copy").onclick = telling(downloadCopy);
  watch(() => [state.matter, state.review, state.reviewProblem, state.documentId, state.view], draw);
}
