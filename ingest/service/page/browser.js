// What the page needs from the browser and the server.
import { phrase } from "./words.js";

export const $ = (id) => document.getElementById(id);
let statusTimer;

// Document text only ever goes into textContent, value or an attribute, never into markup.
export function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

export function tell(message, { bad = false, stay = bad } = {}) {
  clearTimeout(statusTimer);
  $("status").textContent = message;
  $("status").classList.toggle("bad", bad);
  if (!stay) statusTimer = setTimeout(() => ($("status").textContent = ""), 2500);
}

export function on(target, name, action) {
  target.addEventListener(name, async (event) => {
    try {
      await action(event);
    } catch (error) {
      tell(`${phrase("failed")}: ${error.message}`, { bad: true });
    }
  });
}

export async function post(route, body) {
  const headers = { "Content-Type": "application/json" };
  if ($("token").value) headers.Authorization = `Bearer ${$("token").value.trim()}`;
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error(phrase("noServer"));
  });
  if (response.status === 401) {
    $("token-row").hidden = false;
    $("token").focus();
    throw new Error(phrase("token"));
  }
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.detail);
  return reply;
}

// The chosen file. The input is emptied, so that the same file can be chosen again.
export function takeFile(input) {
  const [file] = input.files;
  input.value = "";
  return file;
}

export function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split("base64,")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export const decoded = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

// Downloads never take the document's own name, which can be personal.
export function download(suffix, content) {
  const link = element("a", "", { href: URL.createObjectURL(new Blob([content])), download: `document.${suffix}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

export async function copy(text) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    // A page that came over plain HTTP from another machine has no clipboard API.
    const holder = document.body.appendChild(element("textarea", text));
    holder.select();
    document.execCommand("copy");
    holder.remove();
  }
  tell(phrase("copied"));
}
