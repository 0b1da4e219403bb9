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
  #onPick = null;

  constructor(part) {
    this.part = part;
    part("next-highlight").onclick = () => this.step(1);
    part("previous-highlight").onclick = () => this.step(-1);
    part("paper").onclick = (event) => this.#pick(event);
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
    part("find").value = part("matches").textContent = "";
    this.#matches = [];
    this.mark(card.marks);
    part("legend").replaceChildren(
      ...Object.entries(card.legend).map(([role, words]) => el("span", { className: `sample ${role}` }, words)),
    );
    const evidence = card.findings.flatMap((finding) => finding.evidence).map((span) => source.block(span.block));
    this.#goTo(evidence.find(Boolean) ?? this.#stops[0] ?? source.blocks[0]);
  }

  mark(marks) {
    const located = marks.map(({ role, span }) => ({ role, ...span, block: this.#source.block(span.block) }));
    this.#marks = located.filter((mark) => mark.block);
    this.#stops = [...new Set(this.#marks.map((mark) => mark.block))].sort((a, b) => a.index - b.index);
    this.#source.highlight([...this.#marks, ...this.#matches]);
    this.part("strip").replaceChildren(...this.#stops.map((block) => this.#tick(block)));
  }

  // What to call a block, or undefined if the source has none with that id.
  nameOf(id) {
    const block = this.#source.block(id);
    return block && (/^\d+$/.test(block.label) ? `Block ${block.label}` : block.label || "Passage");
  }

  textOf(id) {
    return this.#source.block(id).text;
  }

  blockNumbered(label) {
    return this.#source.blocks.find((block) => block.id && block.label === label.replace(/^0+/, ""))?.id;
  }

  // While set, it is told of each block that is clicked, with the words selected in it.
  set onPick(listener) {
    this.#onPick = listener;
    this.part("paper").classList.toggle("picking", Boolean(listener));
  }

  #pick({ target, detail }) {
    if (!this.#onPick) return;
    const root = target.getRootNode();
    const selection = root.getSelection?.() ?? document.getSelection();
    const words = selection.toString().replace(/\s+/g, " ").trim();
    const start = words && selection.getRangeAt(0).startContainer;
    const id = (start?.parentElement ?? target).closest(".block")?.dataset.block;
    if (id && (words || detail === 1)) this.#onPick(id, words);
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
