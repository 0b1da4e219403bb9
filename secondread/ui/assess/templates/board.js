// Puts the server's HTML, in which all users' text is escaped, into place, and reports what is clicked.
// The second half of a double click comes sooner than this, and nobody reads a question in less.
const SETTLING_MS = 300;
const boards = new WeakMap();

export default function mount({ parentElement, data, setTriggerValue }) {
  if (!boards.has(parentElement)) boards.set(parentElement, new Board(parentElement));
  const board = boards.get(parentElement);
  board.send = (action) => setTriggerValue("action", { ...action, at: Date.now() });
  board.draw(data);
}

class Board {
  #drawn = {};
  #folds = new Map();
  #lockedUntil = 0;

  constructor(root) {
    const part = (this.part = (name) => root.querySelector(`#${name}`));
    part("board").onclick = (event) => this.#onClick(event.target);
    // Streamlit can't see that a field in here has the focus, and would take R and C for its own keys.
    part("board").onkeydown = (event) => event.target.matches("input") && event.stopPropagation();
  }

  draw(parts) {
    for (const [name, html] of Object.entries(parts)) {
      if (html !== this.#drawn[name]) this.#replace(this.part(name), (this.#drawn[name] = html));
    }
  }

  // What the user folded, scrolled to and typed outlasts the change.
  #replace(place, html) {
    const about = () => place.firstElementChild?.dataset.about;
    const [before, note] = [about(), place.querySelector("#note")?.value];
    const scrolled = place.querySelector(".scrolls")?.scrollTop;
    const focused = place.matches(":focus-within");
    place.innerHTML = html;
    for (const fold of place.querySelectorAll("details[data-fold]")) {
      fold.open = this.#folds.get(fold.dataset.fold) ?? fold.open;
    }
    if (about() === before) {
      place.querySelector(".scrolls")?.scrollTo(0, scrolled);
      if (note && !this.answered) place.querySelector("#note").value = note;
    }
    if (place.id !== "question") return;
    [this.#lockedUntil, this.answered] = [performance.now() + SETTLING_MS, false];
    if (focused) place.focus({ preventScroll: true });
  }

  #onClick(target) {
    const button = target.closest("button");
    const fold = target.closest("summary")?.parentElement;
    if (fold?.dataset.fold) this.#folds.set(fold.dataset.fold, !fold.open);
    if (!button) return;
    const { answer, question, norm, stay } = button.dataset;
    if (!answer) {
      this.send({ focus: { question: question ?? null, ...(norm === undefined ? {} : { norm }) } });
      return this.part("question").scrollIntoView({ block: "nearest", behavior: "smooth" });
    }
    if (performance.now() < this.#lockedUntil) return;
    // Until the next question is drawn, or long enough to suppose that the server never heard.
    [this.#lockedUntil, this.answered] = [performance.now() + 3000, true];
    const note = answer === "withdrawn" ? "" : (this.part("note")?.value.trim() ?? "");
    this.send({ answer, question, note, focus: { question: stay ? question : null } });
  }
}
