// A source document on screen. It is cut into chunks that the browser lays out only when they are near,
// and that are filled when first needed or when the browser is idle, so its length costs next to nothing.
import { drawBlock } from "./block.js";
import { el } from "./dom.js";

const BLOCKS_PER_CHUNK = 20;
const MOST_MATCHES = 2000;
const whenIdle = window.requestIdleCallback ?? ((work) => setTimeout(work, 20));

// An estimate in pixels, for the scroll bar and the strip, until the block has been laid out.
const height = (block) => 10 + 25 * Math.ceil((block.text.length + 1) / 85);

// One character for each code point, so that a match's offsets are the original's.
const searchable = (text) =>
  text
    .replace(/[^\0-\x7f]/gu, (c) => (c.length > 1 ? "\ufffd" : /[‘’]/.test(c) ? "'" : c.normalize("NFD")[0]))
    .toLowerCase();

// "1–3, 7" for [1, 2, 3, 7].
function pageRanges(pages) {
  const firsts = pages.filter((page, i) => pages[i - 1] !== page - 1);
  const lasts = pages.filter((page, i) => pages[i + 1] !== page + 1);
  return firsts.map((first, i) => (first === lasts[i] ? first : `${first}–${lasts[i]}`)).join(", ");
}

// What a reviewer can't see in the source, or should doubt, in sentences.
function caveats({ blocks, unread_pages: unread = [], skipped = [] }) {
  const scanned = unread.length > 1 ? `Pages ${pageRanges(unread)} are scans and were` : `Page ${unread} is a scan and was`;
  return [
    unread.length && `${scanned} not read.`,
    blocks.some((block) => block.recognised) && "Text marked “Recognised” was read from a scan and may be misread.",
    ...skipped,
  ].filter(Boolean);
}

export class Source {
  blocks = [];
  #byId = new Map();
  #chunks = [];
  #marks = new Map();
  #pinned = [];
  #height = 0;

  // `standIns` has a name and a notice for each document that only stands in for the source.
  constructor(documents, standIns) {
    const standInOf = (id) => (Object.hasOwn(standIns, id) ? standIns[id] : null);
    for (const { id, blocks } of documents) {
      const standIn = standInOf(id)?.name;
      const base = this.blocks.length;
      for (const block of blocks) this.#add({ ...block, standIn }, block.inside && this.blocks[base + block.inside[0]]);
    }
    for (const chunk of this.#chunks) chunk.element.style.containIntrinsicSize = `auto ${chunk.height}px`;
    const lang = documents[0]?.language ?? "";
    const notices = documents.map(({ id }) => standInOf(id)?.notice).filter(Boolean);
    const sentences = [...new Set([...notices, ...documents.flatMap(caveats)])];
    this.caveats = sentences.length ? [el("p", { className: notices.length ? "caveats warning" : "caveats", role: "note" }, sentences.join(" "))] : [];
    this.element = el("article", { lang }, this.#chunks.map((chunk) => chunk.element));
    const longest = this.blocks.reduce((most, block) => Math.max(most, block.label?.length ?? 0), 0);
    this.element.style.setProperty("--label", `${Math.min(Math.max(longest * 7, 44), 90)}px`);
  }

  #add(block, parent) {
    Object.assign(block, { index: this.blocks.length, children: [], root: parent?.root ?? block, top: this.#height });
    this.blocks.push(block);
    if (block.id && !this.#byId.has(block.id)) this.#byId.set(block.id, block);
    if (parent) return parent.children.push(block);
    let chunk = this.#chunks.at(-1);
    const sameTable = block.cell && block.cell[0] === chunk?.blocks.at(-1).cell?.[0];
    if (!chunk || (chunk.blocks.length >= BLOCKS_PER_CHUNK && !sameTable)) {
      chunk = { index: this.#chunks.length, blocks: [], height: 0, element: el("div", { className: "chunk" }) };
      this.#chunks.push(chunk);
    }
    block.chunk = chunk;
    chunk.blocks.push(block);
    chunk.height += height(block);
    this.#height += height(block);
  }

  block(id) {
    return this.#byId.get(id);
  }

  // What to call a block, or undefined if there is none with that id.
  nameOf(id) {
    const block = this.block(id);
    if (block?.standIn) return `${block.standIn} ${block.label ?? ""}`.trim();
    if (!/^\d+$/.test(block?.label)) return block && (block.label || "Passage");
    const [unit] = block.place?.at(-1) ?? ["block"]; // A number of the document's own is not a block's.
    return `${unit[0].toUpperCase()}${unit.slice(1)} ${block.label}`;
  }

  // From 0 at the top to 1 at the end.
  place(block) {
    return block.root.top / this.#height;
  }

  // Each mark is {block, role, start, end}. Only blocks whose marks may have changed are drawn again.
  highlight(marks) {
    const before = this.#marks;
    this.#marks = Map.groupBy(marks, (mark) => mark.block);
    for (const root of new Set([...before.keys(), ...this.#marks.keys()].map((block) => block.root))) {
      root.element?.replaceWith(this.#draw(root));
    }
  }

  // The block's element, laid out together with its surroundings so that it can be measured.
  reveal(block) {
    for (const chunk of this.#pinned) chunk.element.classList.remove("near");
    const { index } = block.root.chunk;
    this.#pinned = this.#chunks.slice(Math.max(index - 1, 0), index + 2);
    for (const chunk of this.#pinned) {
      this.#fill(chunk);
      chunk.element.classList.add("near");
    }
    return block.root.chunk.element.querySelector(`[data-index="${block.index}"]`);
  }

  fillWhenIdle() {
    whenIdle(() => {
      const empty = this.#chunks.filter((chunk) => !chunk.filled).slice(0, 5);
      empty.forEach((chunk) => this.#fill(chunk));
      if (empty.length && this.element.isConnected) this.fillWhenIdle();
    });
  }

  // Whatever the letter case, accents and line breaks.
  find(query) {
    const letters = [...searchable(query.trim().normalize("NFC")).replace(/\s+/g, " ")];
    if (!letters.length) return [];
    const escaped = letters.map((c) => (c === " " ? "\\s+" : `\\u{${c.codePointAt(0).toString(16)}}\\p{M}*`));
    const pattern = new RegExp(escaped.join(""), "gu");
    const found = [];
    for (const block of this.blocks.filter((one) => one.root === one)) {
      block.searchable ??= searchable(block.text);
      for (const { index, 0: match } of block.searchable.matchAll(pattern)) {
        if (found.push({ block, role: "found", start: index, end: index + match.length }) === MOST_MATCHES) return found;
      }
    }
    return found;
  }

  #draw(block) {
    return (block.element = drawBlock(block, (one) => this.#marks.get(one) ?? []));
  }

  #fill(chunk) {
    if (chunk.filled) return;
    chunk.filled = true;
    let table, row, last;
    for (const block of chunk.blocks) {
      if (!block.cell) {
        chunk.element.append(this.#draw(block));
      } else {
        const newTable = block.cell[0] !== last?.[0];
        if (newTable) chunk.element.append(el("div", { className: "table" }, (table = el("table"))));
        if (newTable || block.cell[1] !== last[1]) row = table.insertRow();
        row.append(el(block.kind === "th" ? "th" : "td", {}, this.#draw(block)));
      }
      last = block.cell;
    }
  }
}
