// The buttons that give the masked text or a masked copy.
import { doubts } from "../state/findings.js";
import { takeMaskedCopy, takeMaskedText } from "../state/outputs.js";
import { freshReview, isJoined, maskedText } from "../state/review.js";
import { currentDocument, state, update, watch } from "../state/store.js";
import { phrase, worded } from "../words/words.js";
import { $, control } from "./dom.js";
import { showingErrors, tell } from "./status.js";
import { copy, decoded, download } from "./transfer.js";

/** @type {Record<string, string>} */
const PROGRAMS = { docx: "Word", xlsx: "Excel", pdf: "PDF" };
let isMakingCopy = false;

/** Never the document's own name, which may be personal. */
const stem = () =>
  isJoined() ? phrase("joinedStem") : phrase("documentStem", { number: currentDocument()?.id ?? 1 });

const isOneOfSeveral = () => state.matter.documents.length > 1 && !isJoined();

/** How many doubts are open in the document or documents on show. */
function openDoubts() {
  const id = currentDocument()?.id;
  return doubts().filter(({ places }) => isJoined() || places.some(({ document }) => document === id)).length;
}

function copyText() {
  copy({ "text/plain": takeMaskedText() });
  if (openDoubts()) return tell(phrase("copiedWithDoubts", { count: openDoubts() }), "warning");
  const values = { name: currentDocument()?.name ?? "", count: state.matter.documents.length };
  tell(phrase(isOneOfSeveral() ? "copiedOne" : "copiedMasked", values));
}

/**
 * @param {number} count Of the doubts that the file leaves in clear.
 * @param {string[]} notices
 */
function tellDownloaded(count, notices = []) {
  const news = count ? phrase("downloadedWithDoubts", { count }) : phrase("copyDownloaded");
  tell([news, ...notices].join(" "), count || notices.length ? "warning" : "done");
}

function downloadText() {
  download(`${stem()}.masked.md`, takeMaskedText());
  tellDownloaded(openDoubts());
}

async function downloadCopy() {
  const [source, name, count] = [currentDocument(), stem(), openDoubts()];
  if (!source || isMakingCopy) return;
  isMakingCopy = true;
  draw();
  try {
    const { file, suffix, notices } = await takeMaskedCopy(source);
    download(`${name}.masked${suffix}`, decoded(file));
    tellDownloaded(count, notices.map(worded));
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
  $("copy").textContent = phrase(isOneOfSeveral() ? "copyThis" : "copy");
  $("copy-joined").hidden = !isOneOfSeveral();
  $("copy-joined").textContent = phrase("copyJoined", { count });
  $("download-copy").hidden = !source?.data || isJoined();
  const program = PROGRAMS[source?.format ?? ""];
  const caption = program ? phrase("downloadAs", { program }) : phrase("downloadPicture");
  $("download-copy").textContent = isMakingCopy ? phrase("makingCopy") : caption;
  $("working").textContent = count && !review && !state.reviewProblem ? phrase("working") : "";
}

export function showOutputs() {
  $("copy").onclick = showingErrors(copyText);
  $("copy-joined").onclick = showingErrors(() => {
    update({ view: "joined" });
    $("copy").focus();
    copyText();
  });
  $("download-text").onclick = showingErrors(downloadText);
  $("download-copy").onclick = showingErrors(downloadCopy);
  watch(() => [state.matter, state.review, state.reviewProblem, state.documentId, state.view], draw);
}
