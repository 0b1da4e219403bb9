// A scrolling sheet with a source on it, marked for one item. It can turn to the report's other sources.
import { el } from "./dom.js";
import { Source } from "./source.js";

export const NO_SHEET = -1;

// Titles often begin alike, and end in what tells them apart, such as a file's name.
const shortened = (title) => title.replace(/^(.{3,12})\s.{5,}?\s(.{1,20})$/su, "$1 … $2");

// With a fix in force, the source is marked for the fixed item, and shows which blocks the fix added and dropped.
export function marksOf({ marks, fixed }) {
  if (!fixed) return marks;
  const whole = (role) => fixed[role].map((block) => ({ role, span: { block, start: 0, end: 0 } }));
  return [...fixed.marks, ...whole("added"), ...whole("dropped")];
}

export class Paper {
  source;
  sheet;
  shelf;
  card;
  marks = [];
  stops = [];
  #sources = new Map();
  #given = [];

  constructor(element) {
    this.element = element;
  }

  // The shelf has loaded the sheets that the card needs.
  open(shelf, card) {
    const kept = shelf === this.shelf ? this.#sources : new Map();
    const needed = shelf.neededBy(card);
    this.#sources = new Map(needed.map((sheet) => [sheet, kept.get(sheet) ?? new Source(shelf.documents(sheet), card.stand_ins)]));
    [this.shelf, this.card] = [shelf, card];
    this.element.classList.toggle("unchecked", card.status === "unassessed");
    this.mark(marksOf(card));
    this.turnTo(this.#sheetOf(this.#pointedTo) ?? needed[0] ?? NO_SHEET);
  }

  // The shelf has loaded that sheet.
  turnTo(sheet) {
    if (!this.#sources.has(sheet)) {
      this.#sources.set(sheet, new Source(sheet === NO_SHEET ? [] : this.shelf.documents(sheet), this.card.stand_ins));
      this.mark(this.#given);
    }
    const source = this.#sources.get(sheet);
    if (source === this.source) return;
    [this.sheet, this.source] = [sheet, source];
    const missing = el("p", { className: "empty" }, "No source document came with this item.");
    if (source.caveats.length) missing.textContent = "Nothing in the source could be read.";
    if (sheet === NO_SHEET) missing.textContent = "This points to no place in the sources. Choose one above to read it.";
    this.element.replaceChildren(...source.caveats, source.blocks.length ? source.element : missing);
    this.element.scrollTop = 0;
  }

  block(id) {
    return [...this.#sources.values()].map((source) => source.block(id)).find(Boolean);
  }

  // What a block is called if it is the pipeline's own text, and no part of the source. By default, the first.
  standIn(id) {
    return (this.block(id) ?? this.source.blocks[0])?.standIn;
  }

  holds(block) {
    return this.source.blocks[block.index] === block;
  }

  #sheetOf(block) {
    return block && [...this.#sources].find(([, source]) => source.blocks[block.index] === block)[0];
  }

  // What to call a block, or undefined if there is none with that id. Among several sources, its own is named.
  nameOf(id) {
    const sheet = this.#sheetOf(this.block(id));
    const name = this.#sources.get(sheet)?.nameOf(id);
    if (!name || this.card.sources.length < 2) return name;
    return `${shortened(this.card.sources[sheet].title)} · ${name}`;
  }

  // Where the item's reader starts.
  get first() {
    return this.#pointedTo ?? this.source.blocks[0];
  }

  get #pointedTo() {
    const { sources, findings, status, fixed } = this.card;
    const first = (role) => this.marks.find((mark) => mark.role === role)?.block;
    if (fixed) return first("added") ?? first("snippet") ?? first("cited") ?? this.stops[0];
    // Among listed sources the first mark is where to open, and those of an unchecked item come likeliest first.
    const lead = this.marks.find((mark) => sources.length || (status === "unassessed" && mark.role === "suggested"));
    const evidence = findings.flatMap((finding) => finding.evidence).map((span) => this.block(span.block));
    return lead?.block ?? evidence.find(Boolean) ?? this.stops[0];
  }

  mark(marks, matches = []) {
    this.#given = marks;
    const located = marks.map(({ role, span }) => ({ role, ...span, block: this.block(span.block) }));
    this.marks = located.filter((mark) => mark.block);
    const blocks = [...new Set(this.marks.map((mark) => mark.block))];
    this.stops = blocks.sort((a, b) => this.#sheetOf(a) - this.#sheetOf(b) || a.index - b.index);
    this.showMatches(matches);
  }

  showMatches(matches) {
    const bySheet = Map.groupBy([...this.marks, ...matches], (mark) => this.#sheetOf(mark.block));
    for (const [sheet, source] of this.#sources) source.highlight(bySheet.get(sheet) ?? []);
  }

  scrollTo(block, selectors = ["mark.mismatch", "mark"]) {
    if (!block) return;
    this.turnTo(this.#sheetOf(block));
    const element = this.source.reveal(block);
    this.element.querySelectorAll(".here").forEach((one) => one.classList.remove("here"));
    element.classList.toggle("here", this.stops.includes(block));
    const words = selectors.map((selector) => element.querySelector(selector)).find(Boolean) ?? element;
    const [frame, whole, exact] = [this.element, element, words].map((one) => one.getBoundingClientRect());
    // From the block's start, unless the block is so long that the words would then be out of sight.
    const top = exact.top - whole.top < frame.height / 2 ? whole.top : exact.top;
    this.element.scrollTop += top - frame.top - frame.height / 5;
  }
}
