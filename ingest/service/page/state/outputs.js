// What leaves the page for the model. It is always what the page shows.
/** @import { Message, Review, Source } from "./types.js" */
import { phrase } from "../words/words.js";
import { freezeLabels, freshReview, maskedText, reviewRequest } from "./review.js";
import { Problem, postFile } from "./server.js";

export function takeMaskedText() {
  const text = maskedText(freshReview());
  if (text === undefined) throw new Problem(phrase("notReady"));
  freezeLabels();
  return text;
}

/**
 * The document in its own format, with the values replaced or covered.
 * @param {Source} source
 * @returns {Promise<{file: string, suffix: string, notices: Message[]}>}
 */
export async function takeMaskedCopy({ id, name, data = "" }) {
  const review = freshReview();
  if (!review) throw new Problem(phrase("notReady"));
  const request = { ...reviewRequest(review.base), document: id, name, data };
  const reply = await postFile("page/copy", request);
  /** @param {Review} one */
  const textOf = (one) => one.documents.find((reviewed) => reviewed.id === id)?.masked;
  if (review !== freshReview() || textOf(reply) !== textOf(review)) throw new Problem(phrase("copyOutdated"));
  freezeLabels();
  return reply;
}
