// Cuts a document's Markdown into short chunks of lines or table rows, by offsets into its text.
/** @import { Span } from "../state/types.js" */

/**
 * @typedef {object} Chunk A browser lays out only the chunks in sight, so a long document scrolls smoothly.
 * @property {number} start
 * @property {number} end
 * @property {Span[]} lines
 * @property {boolean} isTable
 * @property {boolean} [hasHeader]
 * @property {number[]} [widths] In characters, for a table of several chunks, whose columns must line up.
 */

const LINES_IN_CHUNK = 40;
const WIDEST_COLUMN = 22; // characters; a longer cell wraps
const RULE = /^\|(?: ?:?-+:? ?\|)+\s*$/;
const ROW = /^\|.*\|\s*$/;

/** @param {string} text */
function linesOf(text) {
  let start = 0;
  return text.split("\n").map((line) => {
    const span = { start, end: start + line.length };
    start = span.end + 1;
    return span;
  });
}

/**
 * @param {string} text
 * @param {Span} row
 * @returns {Span[]}
 */
export function cellsOf(text, { start, end }) {
  const cells = text.slice(start, end).matchAll(/(?<=\|)(?:\\\||[^|])*(?=\|)/g);
  return [...cells].map((cell) => ({ start: start + cell.index, end: start + cell.index + cell[0].length }));
}

/**
 * @param {string} text
 * @param {Span[]} rows
 */
function widthsOf(text, rows) {
  /** @type {number[]} */
  const widths = [];
  for (const row of rows) {
    for (const [column, { start, end }] of cellsOf(text, row).entries()) {
      widths[column] = Math.max(widths[column] ?? 0, Math.min(end - start, WIDEST_COLUMN) + 2);
    }
  }
  return widths;
}

/**
 * @param {Span[]} lines
 * @param {boolean} isTable
 * @returns {Chunk[]}
 */
function inChunks(lines, isTable) {
  return Array.from({ length: Math.ceil(lines.length / LINES_IN_CHUNK) }, (_, index) => {
    const part = lines.slice(index * LINES_IN_CHUNK, (index + 1) * LINES_IN_CHUNK);
    return { start: part[0].start, end: part[part.length - 1].end, lines: part, isTable };
  });
}

/** @param {string} text */
export const plainChunks = (text) => inChunks(linesOf(text), false);

/** @param {string} text */
export function documentChunks(text) {
  const lines = linesOf(text);
  /** @type {(index: number, pattern: RegExp) => boolean} */
  const matches = (index, pattern) =>
    index < lines.length && pattern.test(text.slice(lines[index].start, lines[index].end));
  /** @type {Chunk[][]} */
  const parts = [];
  let proseStart = 0;
  for (let header = 0; header < lines.length; header += 1) {
    if (header < proseStart || !matches(header, ROW) || !matches(header + 1, RULE)) continue;
    let end = header + 2;
    while (matches(end, ROW)) end += 1;
    const rows = [lines[header], ...lines.slice(header + 2, end)];
    const widths = rows.length > LINES_IN_CHUNK ? widthsOf(text, rows) : undefined;
    const table = inChunks(rows, true).map((chunk, index) => ({
      ...chunk,
      widths,
      hasHeader: !index && rows.length > 2,
    }));
    parts.push(inChunks(lines.slice(proseStart, header), false), table);
    proseStart = end;
  }
  return [...parts, inChunks(lines.slice(proseStart), false)].flat();
}
