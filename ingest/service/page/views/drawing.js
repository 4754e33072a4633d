// Draws a chunk of a text with its highlights. Each piece of text knows its offset, in `data-start`.
/** @import { Mark, Span } from "../state/types.js" */
/** @import { Chunk } from "./layout.js" */
import { colouredByType, element } from "./dom.js";
import { cellsOf } from "./layout.js";

// What Markdown writes and a reader should not see: a cell's line break, an escape, and marks of bold.
const SYNTAX = /<br>|\\(?=\|)|(?<![*\d])\*\*(?![* ])|(?<![* ])\*\*(?![*\d])/g;
const HEADING = /^#{1,6} /;
const NUMBER = /^\s*-?[\d\s]+(?:[.,]\d+)?\s*$/;

/** @type {(text: string, start: number, end: number) => HTMLElement[]} */
function piece(text, start, end) {
  if (start >= end) return [];
  const node = element("span", {}, text.slice(start, end));
  node.dataset.start = String(start);
  return [node];
}

/** @type {typeof piece} */
function withoutSyntax(text, start, end) {
  const nodes = [];
  let position = start;
  for (const { 0: sign, index } of text.slice(start, end).matchAll(SYNTAX)) {
    nodes.push(...piece(text, position, start + index), ...(sign === "<br>" ? [element("br")] : []));
    position = start + index + sign.length;
  }
  return [...nodes, ...piece(text, position, end)];
}

/**
 * @param {string} text
 * @param {Span} span
 * @param {Mark[]} marks
 * @param {typeof piece} pieces
 */
function highlighted(text, span, marks, pieces = withoutSyntax) {
  const content = new DocumentFragment();
  let position = span.start;
  for (const mark of marks.filter(({ start, end }) => start < span.end && end > span.start)) {
    const [start, end] = [Math.max(mark.start, span.start), Math.min(mark.end, span.end)];
    const node = colouredByType(
      element("mark", { className: mark.kind }, ...pieces(text, start, end)),
      mark.type,
    );
    if (mark.kind !== "label") Object.assign(node, { tabIndex: -1, role: "button", ariaHasPopup: "dialog" });
    node.dataset.at = String(start);
    content.append(...pieces(text, position, start), node);
    position = end;
  }
  content.append(...pieces(text, position, span.end));
  return content;
}

/** @typedef {(text: string, chunk: Chunk, marks: Mark[]) => HTMLElement} Drawing */

/** @type {Drawing} */
function table(text, { lines, hasHeader, widths = [] }, marks) {
  const rows = lines.map((line, index) => {
    const spans = cellsOf(text, line);
    // A print form has rows that are one long remark, which would widen the first column.
    const isRemark = spans.slice(1).every(({ start, end }) => !text.slice(start, end).trim());
    const cells = (isRemark ? spans.slice(0, 1) : spans).map((cell) => {
      const content = text.slice(cell.start, cell.end);
      const tag = hasHeader && !index && content.trim() ? "th" : "td";
      return element(
        tag,
        { className: NUMBER.test(content) ? "number" : "", colSpan: isRemark ? spans.length : 1 },
        highlighted(text, cell, marks),
      );
    });
    return element("tr", hasHeader && !index ? { className: "header" } : {}, ...cells);
  });
  const total = widths.reduce((sum, width) => sum + width, 0);
  const columns = widths.map((width) => {
    const column = element("col");
    column.style.width = `${(100 * width) / total}%`;
    return column;
  });
  const node = element("table", { className: total ? "long" : "" }, element("colgroup", {}, ...columns));
  node.style.minWidth = `${total * 0.8}ch`;
  node.append(element("tbody", {}, ...rows));
  return element("div", { className: "chunk rows" }, node);
}

/** @type {Drawing} */
function prose(text, { lines }, marks) {
  const paragraphs = lines.map(({ start, end }) => {
    const line = text.slice(start, end);
    const hashes = HEADING.exec(line)?.[0] ?? "";
    const className = hashes ? "heading" : line.trim() ? "" : "gap";
    return element("p", { className }, highlighted(text, { start: start + hashes.length, end }, marks));
  });
  return element("div", { className: "chunk" }, ...paragraphs);
}

/** As a document: tables as tables. @type {Drawing} */
export const asDocument = (text, chunk, marks) => (chunk.isTable ? table : prose)(text, chunk, marks);

/** Character for character. @type {Drawing} */
export function exactly(text, { start, end }, marks) {
  const withLineEnd = { start, end: Math.min(end + 1, text.length) };
  return element("div", { className: "chunk" }, highlighted(text, withLineEnd, marks, piece));
}
