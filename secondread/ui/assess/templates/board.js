// Puts the server's HTML, in which all users' text is escaped, into place, and reports what is clicked.
// The second half of a double click comes sooner than this, and nobody reads a question in less.
const SETTLING_MS = 300;
// After this long, the server is supposed never to have heard.
const UNHEARD_MS = 3000;
const TOP_BAR_PX = 60;
const boards = new WeakMap();

export default function mount({ parentElement, data, setTriggerValue }) {
  if (!boards.has(parentElement)) boards.set(parentElement, new Board(parentElement));
  const board = boards.get(parentElement);
  board.trigger = (action) => setTriggerValue("action", action);
  board.draw(data);
}

class Board {
  #drawn = {};
  #folds = new Map();
  #drafts = new Map(); // Reasons that were typed and are not saved yet, by question.
  #lockedUntil = 0;
  #awaited = null;
  #pressed = false;
  #latest = null;
  #turnTo = null; // After a change of screen: whether it was answered or opened.

  constructor(root) {
    const part = (this.part = (name) => root.querySelector(`#${name}`));
    part("board").onclick = (event) => this.#onClick(event.target);
    part("board").onkeydown = (event) => this.#onKey(event);
    part("question").oninput = ({ target }) => this.#onInput(target);
    part("question").onsubmit = (event) => this.#onSubmit(event);
    // A button that is drawn anew between press and release gets no click.
    part("board").onpointerdown = (event) => (this.#pressed = event.button === 0 && event.target.closest("button") !== null);
    const release = () =>
      setTimeout(() => {
        this.#pressed = false;
        this.draw(this.#latest);
      });
    Object.assign(part("board"), { onpointerup: release, onpointercancel: release, onpointerleave: release });
  }

  draw(data) {
    const { parts, heard } = (this.#latest = data);
    if (this.#pressed) return;
    for (const [name, html] of Object.entries(parts)) {
      if (html !== this.#drawn[name]) this.#replace(this.part(name), (this.#drawn[name] = html));
    }
    if (this.#awaited && heard >= this.#awaited) {
      [this.#lockedUntil, this.#awaited] = [performance.now() + SETTLING_MS, null];
      this.#turn();
    }
  }

  // A long screen leaves the page scrolled past the top of what follows it.
  #turn() {
    if (!this.#turnTo) return;
    const place = this.part(this.#turnTo === "opened" ? "question" : "board");
    const { top } = place.getBoundingClientRect();
    if (top < TOP_BAR_PX || top > innerHeight / 2) place.scrollIntoView();
    this.#turnTo = null;
  }

  // What the user folded, scrolled to and typed outlasts the change.
  #replace(place, html) {
    const about = () => place.firstElementChild?.dataset.about;
    const [before, typing] = [about(), place.querySelector("#note:focus")];
    const caret = typing && [typing.selectionStart, typing.selectionEnd];
    const scrolled = place.querySelector(".scrolls")?.scrollTop;
    const focused = place.matches(":focus-within");
    place.innerHTML = html;
    for (const fold of place.querySelectorAll("details[data-fold]")) {
      fold.open = this.#folds.get(fold.dataset.fold) ?? fold.open;
    }
    const same = about() === before;
    if (same) place.querySelector(".scrolls")?.scrollTo(0, scrolled);
    if (place.id !== "question") return;
    if (!same) this.#lockedUntil = performance.now() + SETTLING_MS;
    const note = this.#restoreDraft();
    if (same && caret) {
      note.focus({ preventScroll: true });
      note.setSelectionRange(...caret);
    } else if (focused) place.focus({ preventScroll: true });
  }

  #restoreDraft() {
    const note = this.part("note");
    const draft = this.#drafts.get(note?.dataset.question);
    if (draft === undefined) return note;
    if (draft.trim() === note.value) this.#drafts.delete(note.dataset.question);
    else note.value = draft;
    return note;
  }

  // A line is ticked or not known, never both.
  #onInput(target) {
    if (target.id === "note") return this.#drafts.set(target.dataset.question, target.value);
    for (const box of target.closest(".choice")?.querySelectorAll("[type=checkbox]") ?? []) {
      if (box !== target) box.checked = false;
    }
  }

  #onSubmit(event) {
    event.preventDefault();
    if (performance.now() < this.#lockedUntil) return;
    const [{ screenId, again }, form] = [event.target.dataset, new FormData(event.target, event.submitter)];
    const [shown, chosen, unsure] = ["shown", "chosen", "unsure"].map((name) => form.getAll(name));
    const not_known = form.has("not_known");
    const [day, note] = [not_known ? null : form.get("day"), form.get("note") ?? ""];
    const reply = { screen: screenId, again: Boolean(again), shown, chosen, unsure, day, note, not_known };
    this.#turnTo = "answered";
    this.#send({ act: "screen", reply, focus: { question: null, screen: null } });
  }

  #onKey(event) {
    if (!event.target.matches("input, textarea")) return;
    // Streamlit can't see that a field in here has the focus, and would take R and C for its own keys.
    event.stopPropagation();
    if (event.target.form || event.target.id !== "note" || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    const save = this.part("save-note");
    if (save) this.#answer(save.dataset);
    else this.part("note-hint").hidden = false;
  }

  #onClick(target) {
    const button = target.closest("button");
    const fold = target.closest("summary")?.parentElement;
    if (fold?.dataset.fold) this.#folds.set(fold.dataset.fold, !fold.open);
    if (!button || (button.form && button.type === "submit")) return;
    const { answer, question, norm, act, screen } = button.dataset;
    // These two do the same however often they are sent.
    if (act === "stop") return this.#send({ act });
    if (act === "withdraw") return this.#send({ act, question, focus: { question } });
    if (answer || act) {
      if (performance.now() < this.#lockedUntil) return;
      if (answer) this.#answer(button.dataset);
      else this.#send({ act, question, focus: { question } });
      return;
    }
    const focus = { question: question ?? null, screen: screen ?? null, ...(norm === undefined ? {} : { norm }) };
    if (screen) {
      this.#turnTo = "opened";
      return this.#send({ focus });
    }
    this.trigger({ focus, at: Date.now() });
    this.part("question").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  #answer({ answer, question, stay }) {
    const note = this.part("note").value.trim();
    this.#send({ act: "answer", answer, question, note, focus: { question: stay ? question : null } });
  }

  // Nothing more is taken until the server has answered.
  #send(action) {
    [this.#lockedUntil, this.#awaited] = [performance.now() + UNHEARD_MS, Date.now()];
    this.trigger({ ...action, at: this.#awaited });
  }
}
