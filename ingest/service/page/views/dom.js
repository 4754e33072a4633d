// Building elements. A document's text only ever becomes a text node or a value, and never markup.

/** @param {string} id */
export function $(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The same, for an element that has a `value` or can be `disabled`. */
export const control = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ ($(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string | false)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  node.append(...children.filter((child) => child !== false));
  return node;
}

/**
 * @param {Node | string} content
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export function button(content, onclick, properties = {}) {
  return element("button", { type: "button", onclick, ...properties }, content);
}

/** @type {(tone: "" | "warning" | "problem", ...content: (Node | string)[]) => HTMLElement} */
export const note = (tone, ...content) => element("p", { className: `note ${tone}` }, ...content);

/**
 * Colours an element by the type of what it shows.
 * @template {HTMLElement} T
 * @param {T} node
 * @param {string} type
 */
export function colouredByType(node, type) {
  node.dataset.type = type;
  return node;
}

/** @type {(parent: HTMLElement, selector: string) => HTMLElement[]} */
export const all = (parent, selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector)),
];

/**
 * Replaces a list's rows. The keyboard stays on the button in the same position, or else goes to `fallback`.
 * @param {HTMLElement} list
 * @param {Node[]} rows
 * @param {HTMLElement} fallback
 */
export function replaceRows(list, rows, fallback) {
  const focused = all(list, "button").indexOf(/** @type {HTMLElement} */ (document.activeElement));
  list.replaceChildren(...rows);
  if (focused >= 0) (all(list, "button")[focused] ?? fallback).focus({ preventScroll: true });
}

/** Whether keys are meant for a text field or a dialog, and are no shortcuts. */
export function isTyping() {
  return Boolean(
    document.querySelector("dialog:modal, textarea:focus, select:focus, input:focus:not([type=checkbox])"),
  );
}
