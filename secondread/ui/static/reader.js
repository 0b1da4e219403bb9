// The right half of the screen: the source and the choice of another, its legend, the strip of highlights, and find.
import { afterPainting, el } from "./dom.js";
import { Layers } from "./layers.js";
import { NO_SHEET, Paper } from "./paper.js";

const STRONGEST_FIRST = ["mismatch", "suggested", "snippet", "cited", "dropped"];

export class Reader {
  #layers;
  #paper;
  #spare;
  #stop = -1;
  #matches = [];
  #match = -1;
  #onPick = null;
  #shown;
  #wanted;

  constructor(part, complain) {
    Object.assign(this, { part, complain });
    part("next-source").onclick = () => this.stepSource(1);
    part("previous-source").onclick = () => this.stepSource(-1);
    part("sources").onchange = ({ target }) => {
      part("paper").focus(); // While the list has the focus, it takes the verdict keys for its own.
      this.#turnTo(Number(target.value));
    };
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

  // Out of sight until `show`. Gives what names its blocks.
  prepare(shelf, card) {
    this.#spare.open(shelf, card);
    this.#spare.scrollTo(this.#spare.first);
    return this.#spare;
  }

  // Leaves the scrolling to `goToFirst`, so that the page can be laid out once, when all of it has changed.
  show(card) {
    const { part } = this;
    [this.#paper, this.#spare] = [this.#spare, this.#paper];
    this.#layers.swap();
    part("find").value = "";
    this.#drawSources(card);
    this.#turned();
    for (const name of ["legend", "strip"]) part(name).classList.toggle("unchecked", card.status === "unassessed");
    part("legend").replaceChildren(
      ...Object.entries(card.legend).map(([role, words]) => el("span", { className: `sample ${role}` }, words)),
    );
  }

  #drawSources({ sources }) {
    const options = sources.map(({ title }, number) => el("option", { value: number }, title));
    const groups = Map.groupBy(options, (_, number) => sources[number].needed);
    const group = (label, needed) => groups.has(needed) && el("optgroup", { label }, groups.get(needed));
    const prompt = el("option", { value: NO_SHEET, hidden: true }, "Choose a source");
    this.part("sources").replaceChildren(...[prompt, group("For this item", true), group("Other sources", false)].filter(Boolean));
    this.part("switch").hidden = !sources.length;
    for (const name of ["previous-source", "next-source"]) this.part(name).disabled = sources.length < 2;
  }

  // Brings all that stands around the paper in line with the source on it. Words being sought stay in the field.
  #turned() {
    const { sheet, card, source } = this.#paper;
    [this.#shown, this.#wanted] = [source, sheet];
    afterPainting(() => source.fillWhenIdle());
    this.part("sources").value = sheet;
    this.part("source-number").textContent = `${sheet === NO_SHEET ? "–" : sheet + 1} of ${card.sources.length}`;
    this.part("matches").textContent = "";
    if (this.#matches.length) this.#paper.showMatches((this.#matches = []));
    this.#drawStrip();
  }

  stepSource(by) {
    const count = this.#paper.card?.sources.length;
    if (count > 1) this.#turnTo(this.#wanted === NO_SHEET ? 0 : (this.#wanted + by + count) % count);
  }

  async #turnTo(sheet) {
    const { shelf, card } = this.#paper;
    this.#wanted = sheet;
    try {
      await shelf.load(sheet);
    } catch (error) {
      this.#turned();
      return this.complain(`That source couldn't be loaded. ${error.message}`);
    }
    if (card !== this.#paper.card || sheet !== this.#wanted) return;
    this.#paper.turnTo(sheet);
    this.#goTo(this.#paper.marks.find((mark) => this.#paper.holds(mark.block))?.block ?? this.#source.blocks[0]);
    if (this.part("find").value) this.#search();
  }

  goToFirst() {
    this.#goTo(this.#paper.first);
  }

  mark(marks) {
    this.#paper.mark(marks, this.#matches);
    this.#drawStrip();
  }

  #drawStrip() {
    const here = this.#paper.stops.filter((block) => this.#paper.holds(block));
    this.part("strip").replaceChildren(...here.map((block) => this.#tick(block)));
  }

  nameOf(id) {
    return this.#paper.nameOf(id);
  }

  standIn(id) {
    return this.#paper.standIn(id);
  }

  textOf(id) {
    return this.#paper.block(id).text;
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
    this.#goTo(this.#paper.block(id));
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
    if (this.#source !== this.#shown) this.#turned();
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
