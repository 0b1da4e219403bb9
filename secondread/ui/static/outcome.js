// A review in words. An answer to a question and a fix are stored as approvals or rejections, but not called so.
const DONE = { approve: "Approved", reject: "Rejected", defer: "Deferred", reopen: "Reopened" };

export const answerIn = (review, card) => card.choices.find(({ value }) => value === review.correction)?.label;

// Release 0.1.0 stored a fix that a program sent as a bare text as it came.
export const isFix = ({ verdict, correction }) => verdict === "reject" && Boolean(correction?.fix ?? correction?.text);

export function done(review, card) {
  const answer = answerIn(review, card);
  if (answer) return `Answered “${answer}”`;
  return isFix(review) ? "Fixed" : DONE[review.verdict];
}
