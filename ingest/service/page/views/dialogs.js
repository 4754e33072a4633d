// Questions that wait for an answer.
import { phrase } from "../words/words.js";
import { button, element } from "./dom.js";

/**
 * Gives the `value` of the button that was pressed, or "" if the user cancelled.
 * @param {string} title
 * @param {Node[]} content
 * @param {Record<string, string>} answers The buttons' captions by their values. Enter presses the first.
 * @returns {Promise<string>}
 */
export function ask(title, content, answers) {
  const buttons = Object.entries(answers).map(([value, caption], index) =>
    element("button", { value, className: index ? "" : "primary" }, caption),
  );
  const cancel = button(phrase("cancel"), () => dialog.close());
  const form = element("form", { method: "dialog" }, element("h2", {}, title), ...content);
  form.append(element("div", { className: "row" }, ...buttons, cancel));
  const dialog = document.body.appendChild(element("dialog", { ariaLabel: title }, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/**
 * @param {string} title
 * @param {string} question
 */
export async function askSecret(title, question) {
  const input = element("input", { type: "password", autocomplete: "off", required: true });
  const answer = await ask(title, [element("label", {}, question, input)], { yes: phrase("continue") });
  return answer ? input.value : null;
}

/**
 * @param {string} title
 * @param {string} value
 */
export async function askText(title, value) {
  const input = element("textarea", { value, rows: 16, ariaLabel: title, spellcheck: false, required: true });
  const answer = await ask(title, [input], { yes: phrase("done") });
  return answer && input.value.trim() ? input.value : null;
}
