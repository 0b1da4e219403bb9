// The text that an item is part of, with its headings, lists and tables, and a sign before each item.
import { el } from "./dom.js";

const SIGNS = {
  passed: ["✓", "Backed"],
  unflagged: ["·", "Not flagged by earlier, weaker checks"],
  flagged: ["!", "Flagged"],
  unassessed: ["?", "Not checked"],
  approved: ["✓", "Approved"],
  rejected: ["✗", "Rejected"],
  fixed: ["✗", "Replaced by a fix"],
  mended: ["✓", "Fixed, with its words as they were"],
};
const DEEPEST = 3;

export function drawContext(card, open) {
  const items = new Map(card.context.map((item) => [item.key, item]));
  const signed = new Set();
  const ends = new Map();

  function drawSentence(pieces) {
    const item = items.get(pieces[0].item);
    const words = pieces.map(drawPiece);
    if (!item) return el("span", { className: "unjudged" }, words);
    const { key, status, state } = item;
    const checked = status === "passed" && !card.three_outcomes ? "unflagged" : status;
    const verdict = item.fixed === null ? state : item.fixed ? "fixed" : "mended";
    const result = ["approved", "rejected"].includes(state) ? verdict : checked;
    const [sign, title] = SIGNS[result];
    const sentence = el("span", { className: `sentence ${result}`, title }, words);
    if (item.fixed) ends.set(item, sentence);
    if (key === card.key) sentence.ariaCurrent = "true";
    else sentence.onclick = () => open(key);
    // A table's row is one item in several cells. The first bears the sign and takes the focus.
    if (signed.has(key)) return sentence;
    signed.add(key);
    sentence.dataset.sign = sign;
    const onkeydown = (event) => event.key === "Enter" && open(key);
    return Object.assign(sentence, key !== card.key && { role: "link", tabIndex: 0, onkeydown });
  }

  const drawCell = (pieces) => runs(pieces, (piece) => piece.item).map(drawSentence);
  const drawn = runs(card.layout, isRow).flatMap((lines) =>
    isRow(lines[0]) ? drawTable(lines, drawCell) : lines.map((line) => drawLine(line, drawCell)),
  );
  for (const [{ fixed }, end] of ends) end.after(" ", el("ins", { title: "The fix" }, fixed));
  return drawn;
}

const isRow = (line) => line.kind === "header" || line.kind === "row";

// Cuts a list wherever `keyOf` changes.
function runs(list, keyOf) {
  const found = [];
  for (const one of list) {
    if (found.length && keyOf(found.at(-1)[0]) === keyOf(one)) found.at(-1).push(one);
    else found.push([one]);
  }
  return found;
}

function drawPiece({ text, style, differs }) {
  const styled = style ? el(style === "strong" ? "strong" : "em", {}, text) : text;
  return differs ? el("mark", { className: "mismatch" }, styled) : styled;
}

function drawLine({ kind, depth, marker, cells }, drawCell) {
  const bullet = kind === "entry" && el("span", { className: "marker" }, /\w/.test(marker) ? marker : "•");
  const line = el("div", { className: "line" }, bullet, el("span", {}, drawCell(cells[0])));
  line.dataset.kind = kind;
  if (kind === "heading") Object.assign(line, { role: "heading", ariaLevel: "3" });
  if (kind === "entry") line.style.setProperty("--depth", Math.min(Math.ceil(depth / 4), DEEPEST));
  return line;
}

function drawTable(lines, drawCell) {
  const drawRow = ({ kind, cells }) => el("tr", {}, cells.map((cell) => el(kind === "header" ? "th" : "td", {}, drawCell(cell))));
  return el("table", {}, lines.map(drawRow));
}
