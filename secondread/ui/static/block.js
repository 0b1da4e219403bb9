// One block of a document as elements: its emphasis, its highlights, and the blocks nested in it.
import { byCodePoint, el } from "./dom.js";

const STYLES = new Set(["strong", "em", "sup", "sub"]);

// `marksOf(block)` gives {role, start, end}; `inherited` are those of the enclosing blocks.
export function drawBlock(block, marksOf, inherited = []) {
  const text = byCodePoint(block.text);
  const own = marksOf(block);
  const isWhole = (mark) => mark.role === "cited" || (mark.role === "suggested" && mark.end - mark.start >= text.length);
  const marks = [...inherited, ...own.filter((mark) => !isWhole(mark))];
  const body = el("div", { className: "body" });
  let position = 0;
  for (const child of block.children) {
    const start = child.inside[1];
    body.append(...stretch(text, position, start, block.styles, marks));
    body.append(drawBlock(child, marksOf, marks.map((m) => ({ ...m, start: m.start - start, end: m.end - start }))));
    position = start + byCodePoint(child.text).length;
  }
  body.append(...stretch(text, position, text.length, block.styles, marks));

  const element = el(
    "div",
    { className: "block" },
    block.label && el("span", { className: "number" }, block.label),
    block.marker && el("span", { className: "marker" }, block.marker),
    body,
  );
  element.classList.add(...own.map(({ role }) => role).filter((role) => role === "cited" || role === "suggested"));
  Object.assign(element.dataset, { kind: block.kind ?? "p", index: block.index, block: block.id });
  if (/^h[1-6]$/.test(block.kind)) Object.assign(body, { role: "heading", ariaLevel: "3" });
  if (block.depth && !block.inside) element.style.setProperty("--depth", Math.min(block.depth, 5));
  return element;
}

function stretch(text, from, to, styles = [], marks) {
  const edges = [...styles.flatMap(([, start, end]) => [start, end]), ...marks.flatMap((m) => [m.start, m.end])];
  const cuts = [...new Set([from, to, ...edges.filter((at) => from < at && at < to)])].sort((a, b) => a - b);
  const nodes = [];
  for (let i = 0; from < to && i < cuts.length - 1; i++) {
    const [start, end] = [cuts[i], cuts[i + 1]];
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
