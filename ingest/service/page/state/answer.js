// The model's answer, with the real values put back.
/** @import { Answer, Incoming } from "./types.js" */
import { phrase } from "../words/words.js";
import { latestMapping } from "./review.js";
import { explain, Problem, post, postFile } from "./server.js";
import { state, update, watch } from "./store.js";

let isAsking = false;

export function freshRestored() {
  const { restored, answer } = state;
  return restored?.answer === answer && restored.mapping === latestMapping() ? restored : null;
}

export const hasLabels = () => Object.keys(latestMapping()?.labels ?? {}).length > 0;

/**
 * With plain numbers, a file's name helps the server to tell whether this mapping made it.
 * @param {Answer} answer
 */
const nameOf = ({ file }) => (state.hasPlainNumbers ? file?.name : "");

export async function refreshRestored() {
  update({ answerProblem: "" });
  if (isAsking) return;
  isAsking = true;
  while (state.answer.text.trim() && hasLabels() && !freshRestored() && !state.answerProblem) {
    const [answer, mapping] = [state.answer, latestMapping()];
    try {
      const reply = await post("page/answer", { text: answer.text, name: nameOf(answer), mapping });
      if (state.answer === answer) update({ restored: { ...reply, answer, mapping } });
    } catch (error) {
      if (state.answer === answer) update({ answerProblem: explain(error) });
    }
  }
  isAsking = false;
}

/** @param {Incoming} file */
export async function openAnswer({ name, read }) {
  const [generation, data] = [state.generation, await read()];
  const { text, format } = await postFile("page/read", { name, data });
  if (generation === state.generation) update({ answer: { text, file: { name, data, format } } });
}

/**
 * The restored answer as a file, in base64. An edited copy of that format keeps its own look.
 * @param {"docx" | "xlsx"} output
 * @returns {Promise<string>}
 */
export async function restoredFile(output) {
  const restored = freshRestored();
  if (!restored) throw new Problem(phrase("notReady"));
  const { answer, mapping } = restored;
  const request = { mapping, output, placeholder: phrase("unknownValue") };
  const reply = await (answer.file?.format === output
    ? post("unmask/file", { ...request, ...answer.file })
    : post("unmask", { ...request, text: answer.text }));
  if (restored !== freshRestored()) throw new Problem(phrase("copyOutdated"));
  return reply.file;
}

export function keepRestoring() {
  watch(() => [state.answer, latestMapping()], refreshRestored);
}
