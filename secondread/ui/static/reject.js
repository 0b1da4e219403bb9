// Asks why an item is rejected. A digit picks the reason and moves on to the note; Enter confirms.
import { button, el } from "./dom.js";

// `draft` keeps a note that was typed and not confirmed.
export function rejectForm(card, draft, confirm, cancel) {
  const kept = draft.get() ?? { reason: card.likely_reason, note: "" };
  const note = el("textarea", { value: kept.note, rows: 2, maxLength: 20000, placeholder: "Note (optional)", ariaLabel: "Note" });
  const radios = card.reasons.map(([value]) =>
    el("input", { type: "radio", name: "reason", value, checked: value === kept.reason }),
  );
  const given = () => ({ reason: radios.find((radio) => radio.checked).value, note: note.value.trim() || null });
  const submit = () => confirm(given());
  const oninput = () => draft.set(given().note && given());
  const onkeydown = (event) => {
    const picked = event.target !== note && radios[digit(event) - 1];
    const confirms = event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.tagName !== "BUTTON";
    if (picked) {
      picked.checked = true;
      oninput();
      note.focus();
    } else if (event.key === "Escape") cancel();
    else if (!confirms) return;
    else if (!event.repeat) submit();
    event.preventDefault();
  };
  const labels = card.reasons.map(([, words], i) => el("label", {}, radios[i], words, el("kbd", { ariaHidden: "true" }, i + 1)));
  const form = el(
    "div",
    { className: "rejecting", onkeydown, oninput },
    el("fieldset", {}, el("legend", {}, "What is wrong?"), labels),
    note,
    el("div", { className: "buttons" }, button("Reject", "Enter", submit, "reject"), button("Cancel", "Esc", cancel)),
  );
  return { form, first: radios.find((radio) => radio.checked) };
}

// By the key's place too, since Belgian and French keyboards need Shift for their digits.
export function digit(event) {
  return Number(/^\d$/.test(event.key) ? event.key : event.code.match(/^Digit(\d)$/)?.[1]);
}
