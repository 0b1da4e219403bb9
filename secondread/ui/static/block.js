// One block of a document as elements: its emphasis, its highlights, and the blocks nested in it.
import { byCodePoint, el } from "./dom.js";

const STYLES = new Set(["strong", "em", "sup", "sub"]);
const ON_WHOLE_BLOCKS = new Set(["cited", "added", "dropped"]);
const TAGS = { added: "Added by the fix", dropped: "Dropped by the fix" };

// `marksOf(block)` gives {role, start, end}; `inherited` are those of the enclosing blocks.
export function drawBlock(block, marksOf, inherited = []) {
  const text = byCodePoint(block.text);
  const own = marksOf(block);
  const isWhole = (mark) => ON_WHOLE_BLOCKS.has(mark.role) || (mark.role === "suggested" && mark.end - mark.start >= text.length);
  const marks = [...inherited, ...own.filter((mark) => !isWhole(mark))];
  const tags = [block.standIn, ...own.map(({ role }) => TAGS[role])].filter(Boolean);
  const body = el("div", { className: "body" });
  if (tags.length) body.dataset.tag = tags.join(" · ");
  const inserts = insertsOf(block);
  let position = 0;
  for (const child of block.children) {
    const start = child.inside[1];
    body.append(...stretch(text, position, start, block.styles, marks, inserts));
    body.append(drawBlock(child, marksOf, marks.map((m) => ({ ...m, start: m.start - start, end: m.end - start }))));
    position = start + byCodePoint(child.text).length;
  }
  body.append(...stretch(text, position, text.length, block.styles, marks, inserts), ...due(inserts, Infinity));

  const element = el(
    "div",
    { className: "block" },
    block.label && el("span", { className: "number", title: block.label }, block.label),
    block.marker && el("span", { className: "marker" }, block.marker),
    body,
  );
  element.classList.add(...own.map(({ role }) => role).filter((role) => ON_WHOLE_BLOCKS.has(role) || role === "suggested"));
  Object.assign(element.dataset, { kind: block.kind ?? "p", index: block.index, block: block.id });
  if (/^h[1-6]$/.test(block.kind)) Object.assign(body, { role: "heading", ariaLevel: "3" });
  if (block.recognised) element.classList.add("recognised");
  if (block.depth && !block.inside) element.style.setProperty("--depth", Math.min(block.depth, 5));
  return element;
}

// What is shown between the words and is no part of them, as [offset, element], in order.
function insertsOf({ asides = [], page_breaks: pageBreaks = [] }) {
  const aside = (kind, words) =>
    kind === "struck"
      ? el("del", { className: "aside", title: "Struck out in the source. It backs nothing." }, words)
      : el("sup", { className: "aside" }, words);
  return [
    ...asides.map(([kind, at, words]) => [at, aside(kind, words)]),
    ...pageBreaks.map(([at, page]) => [at, el("span", { className: "aside page-break" }, `Page ${page}`)]),
  ].sort(([a], [b]) => a - b);
}

// Takes the inserts up to this offset off the list.
function due(inserts, offset) {
  const later = inserts.findIndex(([at]) => at > offset);
  return inserts.splice(0, later < 0 ? inserts.length : later).map(([, element]) => element);
}

function stretch(text, from, to, styles = [], marks, inserts) {
  const edges = [...styles.flatMap(([, start, end]) => [start, end]), ...marks.flatMap((m) => [m.start, m.end])];
  edges.push(...inserts.map(([at]) => at));
  const cuts = [...new Set([from, to, ...edges.filter((at) => from < at && at < to)])].sort((a, b) => a - b);
  const nodes = [];
  for (let i = 0; from < to && i < cuts.length - 1; i++) {
    const [start, end] = [cuts[i], cuts[i + 1]];
    nodes.push(...due(inserts, start));
    let node = text.slice(start, end);
    for (const [style, first, last] of styles) {
      if (style === "br" && first === start && start > from) nodes.push(el("br"));
      else if (STYLES.has(style) && first <= start && end <= last) node = el(style, {}, node);
    }
    const roles = marks.filter((mark) => mark.start <= start && end <= mark.end).map(({ role }) => role);
    nodes.push(roles.length ? el("mark", { className: [...new Set(roles)].join(" ") }, node) : node);
  }
  return nodes;
}
