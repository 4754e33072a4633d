// Requests to the server, and the questions that it may make us ask.
/** @import { Message } from "./types.js" */
import { askSecret } from "../views/dialogs.js";
import { phrase, worded } from "../words/words.js";

/** A failure whose message is in the user's language. */
export class Problem extends Error {
  code = "";

  /** @param {Message} message */
  static from(message) {
    const code = typeof message.cause === "object" ? message.cause.code : "";
    return Object.assign(new Problem(worded(message)), { code });
  }
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  reportError(error);
  return phrase("pageFailed");
}

let token = "";

/**
 * @param {string} route
 * @param {object} body
 * @returns {Promise<any>}
 */
export async function post(route, body) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  const silent = () => Promise.reject(new Problem(phrase("noServer")));
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(body) }).catch(silent);
  const reply = await response.json().catch(silent);
  if (response.ok) return reply;
  if (response.status === 401) {
    const typed = await askSecret(phrase("tokenTitle"), phrase(token ? "tokenWrong" : "tokenNeeded"));
    token = (typed ?? "").trim().replace(/[^ -~]/g, "?"); // a header takes no other letters
    if (token) return post(route, body);
  }
  throw Problem.from(reply);
}

// By a file's content. They stay in this tab, and are never saved.
/** @type {Map<string, string>} */
const passwords = new Map();

/**
 * Sends a file, and asks for its password for as long as it needs one.
 * @param {string} route
 * @param {{name: string, data: string}} body
 * @returns {Promise<any>}
 */
export async function postFile(route, body) {
  try {
    return await post(route, { ...body, password: passwords.get(body.data) });
  } catch (error) {
    if (!(error instanceof Problem && ["needs-password", "wrong-password"].includes(error.code))) throw error;
    const question = phrase(passwords.has(body.data) ? "passwordWrong" : "passwordNeeded", {
      name: body.name,
    });
    passwords.delete(body.data);
    const password = await askSecret(phrase("passwordTitle"), question);
    if (!password) throw error;
    passwords.set(body.data, password);
    return postFile(route, body);
  }
}
