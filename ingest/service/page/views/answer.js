// The second step: the model's answer, restored and formatted.
/** @import { Paragraph, Run, Table } from "../state/types.js" */
import { freshRestored, hasLabels, refreshRestored, restoredFile } from "../state/answer.js";
import { latestMapping } from "../state/review.js";
import { state, update, watch } from "../state/store.js";
import { phrase } from "../words/words.js";
import { $, button, control, element, note } from "./dom.js";
import { showingErrors, tell } from "./status.js";
import { copy, decoded, download } from "./transfer.js";

const MOST_NAMED = 3;
const OUTPUTS = /** @type {const} */ (["docx", "xlsx"]);
/** @type {Record<string, "strong" | "em" | "s" | "code">} */
const STYLE_TAGS = { strong: "strong", em: "em", s: "s", code: "code" };

/** @param {Run} run */
const wordsOf = ({ text, kind }) => (kind === "unknown" ? phrase("unknownValue") : text);

/** @param {Run} run */
function runNode(run) {
  const lines = wordsOf(run)
    .split("\n")
    .flatMap((line, index) => (index ? [element("br"), line] : [line]));
  /** @type {HTMLElement} */
  let node = element("span", { className: run.kind }, ...lines);
  for (const style of run.styles) node = element(STYLE_TAGS[style] ?? "span", {}, node);
  return node;
}

/** @param {Table} table */
function tableNode({ rows, alignments }) {
  const lines = rows.map((row, index) => {
    const cells = row.map((runs, column) => {
      const cell = element(index || !runs.length ? "td" : "th", {}, ...runs.map(runNode));
      cell.style.textAlign = alignments[column];
      return cell;
    });
    return element("tr", { className: index ? "" : "header" }, ...cells);
  });
  return element("table", {}, element("tbody", {}, ...lines));
}

/** @param {Paragraph} paragraph */
function paragraphNode({ runs, heading, depth, marker }) {
  const content = element(heading ? "strong" : "span", {}, marker && `${marker} `, ...runs.map(runNode));
  const node = element("p", { className: heading ? "heading" : depth ? "item" : "" }, content);
  if (depth) node.style.marginLeft = `${depth * 1.5}em`;
  return node;
}

/**
 * As it is shown and without Markdown's signs, for a program that takes no formatting.
 * @param {(Paragraph | Table)[]} blocks
 */
function plainText(blocks) {
  const line = (/** @type {Run[]} */ runs) => runs.map(wordsOf).join("");
  const texts = blocks.map((block) =>
    "rows" in block
      ? block.rows.map((row) => row.map((cell) => line(cell).replace(/\s+/g, " ")).join("\t")).join("\n")
      : `${block.marker && `${block.marker} `}${line(block.runs)}`,
  );
  return texts.join("\n\n");
}

/** Whom a plain mapping is about, which a name like document.mapping.json does not tell. */
function firstValues() {
  const entries = Object.values(latestMapping()?.labels ?? {});
  const named = entries.filter(({ type }) => type === "PERSON" || type === "ORG");
  const values = (named.length ? named : entries).map(({ original }) => original);
  return (values.length > MOST_NAMED ? [...values.slice(0, MOST_NAMED), "…"] : values).join(", ");
}

function notes() {
  const { answer, answerProblem, name } = state;
  const restored = freshRestored();
  if (answerProblem) return [note("problem", answerProblem, button(phrase("retry"), refreshRestored))];
  if (!hasLabels()) {
    return [
      note(
        answer.text ? "problem" : "",
        phrase("noMapping"),
        button(phrase("open"), () => $("open").click()),
      ),
    ];
  }
  return [
    restored?.warning && note("problem", phrase("foreignAnswer")),
    restored?.unknown &&
      !restored.warning &&
      note("problem", phrase("unknownLabels", { count: restored.unknown })),
    state.hasPlainNumbers && note("warning", phrase("plainNumbers", { name, values: firstValues() })),
    answer.file && note("", phrase("answerFromFile", { name: answer.file.name })),
  ].filter((node) => node instanceof HTMLElement);
}

function draw() {
  const { answer } = state;
  const restored = freshRestored();
  if (control("answer").value !== answer.text) control("answer").value = answer.text;
  $("answer-notes").replaceChildren(...notes());
  // While the user types, the last result stays on show, dimmed.
  const shown =
    answer.text.trim() && hasLabels() && !state.answerProblem ? (state.restored?.blocks ?? []) : [];
  $("restored").replaceChildren(
    ...shown.map((block) => ("rows" in block ? tableNode(block) : paragraphNode(block))),
  );
  $("restored").inert = !restored;
  $("restored-hint").hidden = shown.length > 0;
  const ownFormat = OUTPUTS.find((output) => output === answer.file?.format);
  control("copy-restored").disabled = !restored;
  $("copy-restored").classList.toggle("primary", !ownFormat);
  for (const output of OUTPUTS) {
    control(`answer-${output}`).disabled = !restored;
    $(`answer-${output}`).classList.toggle("primary", output === ownFormat);
  }
}

export function showAnswer() {
  $("answer").oninput = () => update({ answer: { text: control("answer").value } });
  $("copy-restored").onclick = showingErrors(() => {
    copy({ "text/plain": plainText(freshRestored()?.blocks ?? []), "text/html": $("restored").innerHTML });
    tell(phrase("copiedRestored"));
  });
  for (const output of OUTPUTS) {
    $(`answer-${output}`).onclick = showingErrors(async () => {
      download(`${phrase("answerStem")}.${output}`, decoded(await restoredFile(output)));
    });
  }
  watch(() => [state.answer, state.restored, state.answerProblem, state.name, latestMapping()], draw);
}
