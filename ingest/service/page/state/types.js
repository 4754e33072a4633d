// The shapes of the page's data. Offsets count UTF-16 units, as JavaScript does.

/** @typedef {{start: number, end: number}} Span */
/** @typedef {Span & {document: number}} Place */

/** @typedef {{code: string, values: Record<string, string | number | Cause>}} Cause */
/** @typedef {{detail: string, cause: Cause | string}} Message An error or a notice from the server. */

/**
 * @typedef {object} Source One document of the matter.
 * @property {number} id
 * @property {string} name
 * @property {string} text
 * @property {string} [format] Missing for a text that was pasted.
 * @property {string} [data] The file in base64, if it can have a masked copy.
 * @property {Message[]} [unread]
 * @property {boolean} [ocr]
 */

/**
 * @typedef {object} Correction
 * @property {"hide" | "keep" | "retype" | "merge" | "dismiss"} action `dismiss` only closes doubts.
 * @property {string} value
 * @property {Place[]} places
 * @property {string} [type]
 * @property {boolean} [everywhere] Whether it also holds wherever `value` stands, in later documents too.
 */

/**
 * @typedef {object} Matter All that can be undone. It is replaced, and never changed in place.
 * @property {Source[]} documents
 * @property {Correction[]} corrections
 * @property {string} preset
 * @property {boolean} [cautious] Missing, like `legend`, while the server's own choice holds.
 * @property {boolean} [legend]
 */

/** @typedef {{type: string, original: string, revocable?: boolean}} Entry */
/** @typedef {{labels: Record<string, Entry>}} Mapping The page passes its other fields on unread. */

/**
 * @typedef {object} Reviewed What the server made of one document.
 * @property {number} id
 * @property {(Span & {label: string, rule: string})[]} mentions
 * @property {{type: string, chance: number, places: Span[]}[]} doubts
 * @property {string} [masked]
 * @property {Message} [failure] Why there is no masked text.
 * @property {string} [seal]
 */

/**
 * @typedef {object} Review
 * @property {Matter} matter What was sent.
 * @property {Mapping} base The mapping that was continued.
 * @property {Mapping} mapping
 * @property {Reviewed[]} documents
 * @property {Record<string, string>} names By label, the nominative of a name that is stored in another case.
 * @property {string} [joined] The masked texts of several documents as one.
 */

/** @typedef {Place & {label: string, rule: string, type: string}} Mention */
/** @typedef {{label: string, type: string, value: string, mentions: Mention[]}} Entity */
/** @typedef {{value: string, type: string, chance: number, places: Place[]}} Doubt */
/** @typedef {Span & {kind: "hidden" | "doubt" | "label", type: string}} Mark A highlight in a text. */

/** @typedef {{name: string, read: () => Promise<string>}} Incoming A file. `read` gives it in base64. */
/** @typedef {{name: string, problem?: string}} Arrival A file that is being read, or that could not be. */

/** @typedef {{text: string, file?: {name: string, data: string, format: string}}} Answer */
/** @typedef {{text: string, styles: string[], kind: "plain" | "value" | "unknown"}} Run */
/** @typedef {{runs: Run[], heading: number, depth: number, marker: string}} Paragraph */
/** @typedef {{rows: Run[][][], alignments: string[]}} Table */

/**
 * @typedef {object} Restored
 * @property {Answer} answer What was sent.
 * @property {Mapping} mapping
 * @property {string} text
 * @property {(Paragraph | Table)[]} blocks
 * @property {number} [unknown]
 * @property {Message} [warning]
 */

export {};
