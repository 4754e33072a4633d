// Starts the page. A matter is the documents that a user masks together, with their corrections.
// `state/` holds the matter and talks to the server; `views/` draws it; `words/` has its texts.
import { keepRestoring } from "./state/answer.js";
import { keepReviewing, loadSettings } from "./state/review.js";
import { showAnswer } from "./views/answer.js";
import { showCorrections } from "./views/correction-list.js";
import { showDocumentList } from "./views/document-list.js";
import { $, all } from "./views/dom.js";
import { showDoubts } from "./views/doubts.js";
import { showEntities } from "./views/entities.js";
import { showHeader } from "./views/header.js";
import { showIntake } from "./views/intake.js";
import { showOutputs } from "./views/outputs.js";
import { listenToPointing } from "./views/pointing.js";
import { showPopup } from "./views/popup.js";
import { showSearch } from "./views/search.js";
import { showingErrors, showStatus } from "./views/status.js";
import { showViewer } from "./views/viewer.js";
import { language, phrase } from "./words/words.js";

const otherLanguage = language === "ru" ? "en" : "ru";
document.documentElement.lang = language;
Object.assign($("other-language"), { href: `?lang=${otherLanguage}`, lang: otherLanguage });
for (const node of all(document.documentElement, "[data-text], [data-label], [data-hint]")) {
  const { text, label, hint } = node.dataset;
  if (text) node.textContent = phrase(text);
  if (label) node.ariaLabel = phrase(label);
  if (hint) node.setAttribute("placeholder", phrase(hint));
}

showStatus();
showPopup();
showHeader();
showIntake();
showDocumentList();
showViewer();
showSearch();
listenToPointing();
showDoubts();
showEntities();
showCorrections();
showOutputs();
showAnswer();
keepReviewing();
keepRestoring();
document.body.hidden = false;
await showingErrors(loadSettings)();
