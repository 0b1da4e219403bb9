// The right half of the screen: the source, its legend, the strip of highlights, and find.
import { afterPainting, el } from "./dom.js";
import { Layers } from "./layers.js";
import { Paper } from "./paper.js";

const STRONGEST_FIRST = ["mismatch", "suggested", "snippet", "cited"];

export class Reader {
  #layers;
  #paper;
  #spare;
  #stop = -1;
  #matches = [];
  #match = -1;
  #onPick = null;

  constructor(part) {
    this.part = part;
    part("next-highlight").onclick = () => this.step(1);
    part("previous-highlight").onclick = () => this.step(-1);
    const { front, back } = (this.#layers = new Layers(part("paper")));
    [this.#paper, this.#spare] = [new Paper(front), new Paper(back)];
    front.onclick = back.onclick = (event) => this.#pick(event);
    part("find").oninput = () => this.#search();
    part("find").onkeydown = (event) => {
      if (event.key === "Enter") this.#nextMatch(event.shiftKey ? -1 : 1);
      if (event.key === "Escape") part("paper").focus();
    };
  }

  get #source() {
    return this.#paper.source;
  }

  // Out of sight until `show`. Gives the source.
  prepare(documents, card) {
    this.#spare.open(documents, card);
    this.#spare.scrollTo(this.#spare.first);
    return this.#spare.source;
  }

  // Leaves the scrolling to `goToFirst`, so that the page can be laid out once, when all of it has changed.
  show(card) {
    const { part } = this;
    [this.#paper, this.#spare] = [this.#spare, this.#paper];
    this.#layers.swap();
    afterPainting(() => this.#source.fillWhenIdle());
    part("find").value = part("matches").textContent = "";
    this.#matches = [];
    this.#drawStrip();
    for (const name of ["legend", "strip"]) part(name).classList.toggle("unchecked", card.status === "unassessed");
    part("legend").replaceChildren(
      ...Object.entries(card.legend).map(([role, words]) => el("span", { className: `sample ${role}` }, words)),
    );
  }

  goToFirst() {
    this.#goTo(this.#paper.first);
  }

  mark(marks) {
    this.#paper.mark(marks, this.#matches);
    this.#drawStrip();
  }

  #drawStrip() {
    this.part("strip").replaceChildren(...this.#paper.stops.map((block) => this.#tick(block)));
  }

  nameOf(id) {
    return this.#source.nameOf(id);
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
    const count = this.#paper.stops.length;
    if (count) this.#goTo(this.#paper.stops[this.#stop < 0 ? 0 : (this.#stop + by + count) % count]);
  }

  #tick(block) {
    const role = STRONGEST_FIRST.find((one) => this.#paper.marks.some((mark) => mark.block === block && mark.role === one));
    const tick = el("i", { className: role, title: block.label ?? "", onclick: () => this.#goTo(block) });
    tick.style.top = `${this.#source.place(block) * 99}%`;
    return tick;
  }

  #goTo(block) {
    const count = this.#paper.stops.length;
    this.#stop = this.#paper.stops.indexOf(block);
    this.part("highlights").textContent =
      this.#stop >= 0 ? `${this.#stop + 1} of ${count}` : count ? `– of ${count}` : "none";
    this.#paper.scrollTo(block);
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
    if (this.#source) this.#paper.showMatches([...this.#matches, ...(current ? [{ ...current, role: "current" }] : [])]);
    const none = this.part("find").value.trim() && "not found";
    this.part("matches").textContent = count ? `${this.#match + 1} of ${count}` : none;
    if (current) this.#paper.scrollTo(current.block, ["mark.current"]);
  }
}
