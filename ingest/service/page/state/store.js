// The one store of state. Modules of this folder change it, and the views watch it.
/** @import { Answer, Arrival, Mapping, Matter, Place, Restored, Review } from "./types.js" */
import { language, phrase } from "../words/words.js";

function defaultName() {
  const now = new Date();
  const time = now.toLocaleTimeString(language, { hour: "2-digit", minute: "2-digit", hour12: false });
  return phrase("defaultName", { date: now.toLocaleDateString("ru"), time: time.replace(":", "-") });
}

export function emptyMatter() {
  return {
    name: defaultName(),
    matter: /** @type {Matter} */ ({ documents: [], corrections: [], preset: "" }),
    past: /** @type {Matter[]} */ ([]),
    future: /** @type {Matter[]} */ ([]),
    // Every label that the user has seen or taken away. Each review continues it, so none changes its meaning.
    given: /** @type {Mapping | null} */ (null),
    // Whether `given` came from a plain mapping, whose numbers start at 1 like those of any other.
    hasPlainNumbers: false,
    review: /** @type {Review | null} */ (null),
    reviewProblem: "",
    saved: /** @type {{name: string, matter: Matter, labels: number} | null} */ (null),
    arrivals: /** @type {Arrival[]} */ ([]),
    step: /** @type {"documents" | "answer"} */ ("documents"),
    documentId: 0,
    view: /** @type {"source" | "masked" | "joined"} */ ("source"),
    spot: /** @type {Place | null} */ (null), // the place that the user jumped to
    answer: /** @type {Answer} */ ({ text: "" }),
    restored: /** @type {Restored | null} */ (null),
    answerProblem: "",
  };
}

const changing = {
  ...emptyMatter(),
  server: { cautious: false, legend: false, floor: false, max_body_mb: Infinity },
  // Counts the matters of this tab, so that slow work for an earlier one is dropped.
  generation: 0,
};
/** @type {Readonly<typeof changing>} */
export const state = changing;

/** @type {(() => void)[]} */
const watchers = [];

/** @param {Partial<typeof changing>} changes */
export function update(changes) {
  Object.assign(changing, changes);
  for (const watcher of watchers) watcher();
}

/**
 * Calls `react` now, and whenever one of the `inputs` is another value.
 * @param {() => unknown[]} inputs
 * @param {() => unknown} react
 */
export function watch(inputs, react) {
  const watcher = cached(inputs, react);
  watchers.push(watcher);
  watcher();
}

/**
 * A function that computes again only when one of the `inputs` is another value.
 * @template T
 * @param {() => unknown[]} inputs
 * @param {() => T} compute
 */
export function cached(inputs, compute) {
  /** @type {unknown[] | undefined} */
  let seen;
  /** @type {T} */
  let result;
  return () => {
    const now = inputs();
    if (!seen?.every((input, index) => input === now[index])) {
      seen = now;
      result = compute();
    }
    return result;
  };
}

/** @param {Partial<Matter>} changes */
export function changeMatter(changes) {
  update({ matter: { ...state.matter, ...changes }, past: [...state.past, state.matter], future: [] });
}

export function undo() {
  const matter = state.past.at(-1);
  if (matter) update({ matter, past: state.past.slice(0, -1), future: [...state.future, state.matter] });
}

export function redo() {
  const matter = state.future.at(-1);
  if (matter) update({ matter, past: [...state.past, state.matter], future: state.future.slice(0, -1) });
}

/** @returns {Matter["documents"][number] | undefined} */
export function currentDocument() {
  const { documents } = state.matter;
  return documents.find(({ id }) => id === state.documentId) ?? documents[0];
}

/** @param {Place} spot */
export function jumpTo(spot) {
  update({ documentId: spot.document, view: "source", spot: { ...spot } });
}
