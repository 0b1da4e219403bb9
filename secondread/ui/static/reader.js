// The right half of the screen: the source, its legend, the strip of highlights, and find.
import { el } from "./dom.js";

const STRONGEST_FIRST = ["mismatch", "suggested", "snippet", "cited"];

export class Reader {
  #source;
  #marks = [];
  #stops = [];
  #stop = -1;
  #matches = [];
  #match = -1;

  constructor(part) {
    this.part = part;
    part("next-highlight").onclick = () => this.step(1);
    part("previous-highlight").onclick = () => this.step(-1);
    part("find").oninput = () => this.#search();
    part("find").onkeydown = (event) => {
      if (event.key === "Enter") this.#nextMatch(event.shiftKey ? -1 : 1);
      if (event.key === "Escape") part("paper").focus();
    };
  }

  show(source, card) {
    const { part } = this;
    if (source !== this.#source) {
      const missing = el("p", { className: "empty" }, "No source document came with this item.");
      part("paper").replaceChildren(source.blocks.length ? source.element : missing);
      source.fillWhenIdle();
    }
    this.#source = source;
    const located = (span) => ({ ...span, block: source.block(span.block) });
    this.#marks = card.marks.map(({ role, span }) => ({ role, ...located(span) })).filter((mark) => mark.block);
    this.#stops = [...new Set(this.#marks.map((mark) => mark.block))].sort((a, b) => a.index - b.index);
    part("find").value = part("matches").textContent = "";
    this.#matches = [];
    source.highlight(this.#marks);
    part("strip").replaceChildren(...this.#stops.map((block) => this.#tick(block)));
    part("legend").replaceChildren(
      ...Object.entries(card.legend).map(([role, words]) => el("span", { className: `sample ${role}` }, words)),
    );
    const evidence = card.findings.flatMap((finding) => finding.evidence).map(located);
    const first = evidence.find((span) => span.block)?.block ?? this.#stops[0] ?? source.blocks[0];
    this.#goTo(first);
  }

  labelOf(id) {
    const block = this.#source.block(id);
    return block && (block.label || "");
  }

  goToBlock(id) {
    this.#goTo(this.#source.block(id));
  }

  step(by) {
    const count = this.#stops.length;
    if (count) this.#goTo(this.#stops[this.#stop < 0 ? 0 : (this.#stop + by + count) % count]);
  }

  #tick(block) {
    const role = STRONGEST_FIRST.find((one) => this.#marks.some((mark) => mark.block === block && mark.role === one));
    const tick = el("i", { className: role, title: block.label ?? "", onclick: () => this.#goTo(block) });
    tick.style.top = `${this.#source.place(block) * 99}%`;
    return tick;
  }

  #goTo(block) {
    const count = this.#stops.length;
    this.#stop = this.#stops.indexOf(block);
    this.part("highlights").textContent =
      this.#stop >= 0 ? `${this.#stop + 1} of ${count}` : count ? `– of ${count}` : "none";
    if (block) this.#scrollTo(block, ["mark.mismatch", "mark"]);
  }

  #scrollTo(block, selectors) {
    const paper = this.part("paper");
    const element = this.#source.reveal(block);
    paper.querySelector(".here")?.classList.remove("here");
    element.classList.toggle("here", this.#stops.includes(block));
    const words = selectors.map((selector) => element.querySelector(selector)).find(Boolean) ?? element;
    const [frame, whole, exact] = [paper, element, words].map((one) => one.getBoundingClientRect());
    // From the block's start, unless the block is so long that the words would then be out of sight.
    const top = exact.top - whole.top < frame.height / 2 ? whole.top : exact.top;
    paper.scrollTop += top - frame.top - frame.height / 5;
  }

  #search() {
    this.#matches = this.#source?.find(this.part("find").value) ?? [];
    this.#match = -1;
    this.#nextMatch(1);
  }

  #nextMatch(by) {
    const count = this.#matches.length;
    this.#match = count ? (this.#match + by + count) % count : -1;
    const current = this.#matches[this.#match];
    this.#source?.highlight([...this.#marks, ...this.#matches, ...(current ? [{ ...current, role: "current" }] : [])]);
    const none = this.part("find").value.trim() && "not found";
    this.part("matches").textContent = count ? `${this.#match + 1} of ${count}` : none;
    if (current) this.#scrollTo(current.block, ["mark.current"]);
  }
}
