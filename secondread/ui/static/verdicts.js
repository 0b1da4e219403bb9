// The buttons under an item, for each situation that it can be in.
import { button, el } from "./dom.js";
import { answerIn, done, isFix } from "./outcome.js";

const QUESTIONS = {
  second: "A second opinion: a colleague has decided this, and you won't see how.",
  disputed: "Two reviewers disagree. Your verdict settles it.",
};

export function standingBar(card, act, mayChange) {
  const last = card.latest;
  const how = last.carried_from ? ", carried over" : last.origin === "bulk" ? ", in bulk" : "";
  const waits = { second: " A second opinion is awaited.", disputed: " That differs from the first opinion." };
  const words = `${done(last, card)} by ${last.reviewer}${how}.${waits[card.state] ?? ""}`;
  const tone = answerIn(last, card) || isFix(last) ? "choice" : last.verdict;
  const standing = el("strong", { className: `standing ${tone}` }, words);
  if (!mayChange) return [row(standing, el("span", { className: "muted" }, "Only a lead can change this."))];
  return [row(standing, button("Change verdict", "E", act.edit), button("Reopen", "O", act.reopen))];
}

export function openBar(card, act, drafted) {
  const { choices, offer, state } = card;
  const titled = (title, ...rest) => Object.assign(button(...rest), { title });
  const answers = choices.length
    ? choices.map((choice, i) => button(choice.label, i + 1, () => act.choose(choice), "choice"))
    : [
        titled("The AI's output is right", "Approve", "A", act.approve, "approve"),
        titled("The AI's output is wrong", drafted.rejection ? "Reject (draft kept)" : "Reject", "X", act.reject, "reject"),
      ];
  const how = card.status === "unassessed" ? "Read it beside the source." : "Approve it if so, whatever the flag says.";
  const plain = !choices.length && `Is the AI's output right? ${how}`;
  const question = card.whole ? [QUESTIONS[state], card.whole.question].filter(Boolean).join(" ") : (QUESTIONS[state] ?? plain);
  return [
    question && el("div", { className: "muted" }, question),
    row(
      answers,
      offer?.suggested && titled("Fix it as the findings suggest", "Take suggestion", "G", act.accept),
      offer && button(drafted.fix ? "Continue your fix" : "Fix", "E", act.edit),
      !QUESTIONS[state] && !card.for_a_lead && button("Defer", "D", act.defer),
    ),
  ].filter(Boolean);
}

export function fixingBar(save, close, discard) {
  return [row(button("Save the fix", "Ctrl+Enter", save, "choice"), button("Keep as a draft", "Esc", close), button("Discard", "", discard))];
}

const row = (...buttons) => el("div", { className: "buttons" }, ...buttons);
