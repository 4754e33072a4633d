// Every word of the page comes through here, in Russian or in English.
/** @import { Cause, Message } from "../state/types.js" */

/** @typedef {Record<string, string>} Texts */

// The address may ask for a language. Otherwise it is the first of the browser's that the page speaks.
const wanted = [new URLSearchParams(location.search).get("lang") ?? "", ...navigator.languages];
export const language = wanted.find((tag) => /^(?:ru|en)\b/.test(tag))?.slice(0, 2) ?? "en";

/** @param {string} name */
const load = async (name) => (await fetch(new URL(`${name}.${language}.json`, import.meta.url))).json();

/** @type {[{phrases: Texts, types: Texts, reasons: Texts}, {codes: Texts, values: Texts, fallback: string}]} */
const [page, messages] = await Promise.all([load("page"), load("messages")]);

/** @type {(template: string, value: (name: string) => string) => string} */
const filled = (template, value) => template.replace(/\{(\w+)\}/g, (_, name) => value(name));

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export const phrase = (key, values = {}) => filled(page.phrases[key], (name) => String(values[name]));

/** A type of the user's own preset has only its own name. */
export const typeName = (/** @type {string} */ type) => page.types[type] ?? type;

// Why a value was hidden, by its rule's name. The first that matches is told.
const REASONS = Object.entries({
  byHand: /^by-hand$/,
  listed: /^always-mask$|^org-dict$|^own-/,
  elsewhere: /^seen-elsewhere$|^leak-gate$/,
  auditor: /^audit$/,
  checksum: /checksum/,
  field: /column|field|name-part|cell/,
  legalForm: /legal-form/,
  neighbours: /tagger|keyword|after|before|beside|context|party|employer|business/,
  name: /^ner$|name/,
});

/** @param {string} rule */
export const reasonFor = (rule) =>
  page.reasons[REASONS.find(([, pattern]) => pattern.test(rule))?.[0] ?? "shape"];

/**
 * @param {string | number | Cause} value
 * @returns {string}
 */
function wordedValue(value) {
  if (typeof value === "number") return value.toLocaleString(language);
  if (typeof value === "string") {
    // A value is a word of the server's, such as "picture", or such a word and numbers: "pages 2, 5".
    return value.replace(/^\D+?(?= \d|$)/, (word) => messages.values[word] ?? page.types[word] ?? word);
  }
  const template = messages.codes[value.code];
  return template ? filled(template, (name) => wordedValue(value.values[name])) : messages.fallback;
}

/**
 * An error or a notice of the server, worded by its code. The server's own words are English, and serve
 * an English reader unless they name an option of the terminal.
 * @param {Message} message
 */
export function worded({ detail, cause }) {
  const code = typeof cause === "object" ? cause.code : "";
  if (language === "en" && !detail.includes("--") && !(code in messages.codes)) return detail;
  return code ? wordedValue(cause) : messages.fallback;
}
