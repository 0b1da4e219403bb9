// A scrolling sheet with a source on it, marked for one item.
import { el } from "./dom.js";
import { Source } from "./source.js";

export class Paper {
  source;
  card;
  marks = [];
  stops = [];
  #documents;

  constructor(element) {
    this.element = element;
  }

  open(documents, card) {
    if (documents !== this.#documents) {
      [this.#documents, this.source] = [documents, new Source(documents)];
      const missing = el("p", { className: "empty" }, "No source document came with this item.");
      if (this.source.caveats.length) missing.textContent = "Nothing in the source could be read.";
      this.element.replaceChildren(...this.source.caveats, this.source.blocks.length ? this.source.element : missing);
    }
    this.card = card;
    this.element.classList.toggle("unchecked", card.status === "unassessed");
    this.mark(card.marks);
  }

  // Where the item's reader starts.
  get first() {
    const evidence = this.card.findings.flatMap((finding) => finding.evidence).map((span) => this.source.block(span.block));
    // The marks of an item that was not checked come likeliest first.
    const likeliest = this.card.status === "unassessed" && this.marks.find((mark) => mark.role === "suggested");
    if (likeliest) return likeliest.block;
    return evidence.find(Boolean) ?? this.stops[0] ?? this.source.blocks[0];
  }

  mark(marks, matches = []) {
    const located = marks.map(({ role, span }) => ({ role, ...span, block: this.source.block(span.block) }));
    this.marks = located.filter((mark) => mark.block);
    this.stops = [...new Set(this.marks.map((mark) => mark.block))].sort((a, b) => a.index - b.index);
    this.showMatches(matches);
  }

  showMatches(matches) {
    this.source.highlight([...this.marks, ...matches]);
  }

  scrollTo(block, selectors = ["mark.mismatch", "mark"]) {
    if (!block) return;
    const element = this.source.reveal(block);
    this.element.querySelector(".here")?.classList.remove("here");
    element.classList.toggle("here", this.stops.includes(block));
    const words = selectors.map((selector) => element.querySelector(selector)).find(Boolean) ?? element;
    const [frame, whole, exact] = [this.element, element, words].map((one) => one.getBoundingClientRect());
    // From the block's start, unless the block is so long that the words would then be out of sight.
    const top = exact.top - whole.top < frame.height / 2 ? whole.top : exact.top;
    this.element.scrollTop += top - frame.top - frame.height / 5;
  }
}
