// The left half of the screen: the item, why it was flagged, and what else its kind shows.
import { drawContext } from "./context.js";
import { button, byCodePoint, el } from "./dom.js";
import { done } from "./outcome.js";

const CONTEXT_CHARACTERS = 45;
const SURE_FROM = 0.75;
export const AFTER_CHECKING = { passed: "✓ Checked again: not flagged", flagged: "✗ Checked again: still flagged", unassessed: "? Not checked" };
const ONCE_FIXED = { passed: "not flagged", flagged: "still flagged", unassessed: "not checked" };
const DECIDED = ["approved", "rejected", "second", "disputed"];

export function drawCard(card, reader, open) {
  const flags = card.findings.filter((finding) => finding.severity !== "low");
  const notes = card.findings.filter((finding) => finding.severity === "low");
  const drawn = (findings) => findings.map((finding) => drawFinding(finding, card, reader));
  const unchecked = card.status === "unassessed";
  return [
    card.question && el("p", { className: "question", tabIndex: 0 }, el("b", {}, "Question"), card.question),
    drawClaim(card, open),
    card.fixed && drawFixed(card, reader),
    flags.length > 0 && el("h2", {}, card.fixed ? "Why the original was flagged" : "Why it was flagged"),
    card.status !== "flagged" && !card.fixed && !Object.hasOwn(card.dropped, card.id) && drawOutcome(card),
    ...drawn(flags),
    card.whole && drawBehind(card, open),
    card.offer?.suggested && !card.fixed && drawSuggested(card, reader),
    card.earlier && drawEarlier(card),
    notes.length > 0 && disclosure(`Minor notes (${notes.length})`, !flags.length && !unchecked, drawn(notes)),
    ...card.sections.map((section) => drawSection(card.fixed ? { ...section, title: `${section.title} (original)`, open: false } : section, reader)),
    card.reviews.length > 0 && disclosure("History", true, card.reviews.map((review) => drawReview(review, card))),
  ].filter(Boolean);
}

// For an item that is not flagged. Only one that is backed gets a tick.
function drawOutcome(card) {
  const spotCheck = card.sampling_probability ? " It was drawn at random, to measure what the checks miss." : "";
  const outcome = (sign, title, words) =>
    el("p", { className: `outcome ${card.status}` }, el("strong", {}, el("span", { ariaHidden: "true" }, sign), title), " ", words, spotCheck);
  if (card.status === "unassessed") return outcome("?", "Not checked", card.why_unchecked);
  if (card.three_outcomes) return outcome("✓", "Backed", "No check flagged this.");
  return el("p", { className: "muted" }, "No check flagged this.", spotCheck);
}

function drawClaim(card, open) {
  const titled = (title, id, text) => {
    const dropped = Object.hasOwn(card.dropped, id) && card.dropped[id];
    return el(
      "div",
      {},
      el("h2", {}, title, el("span", { className: "id" }, id)),
      el("div", { className: `claim ${card.status}${dropped ? " dropped" : ""}`, lang: card.tags.language ?? "", tabIndex: 0 }, text),
      dropped && el("p", { className: "outcome bad" }, el("strong", {}, "Dropped"), dropped),
    );
  };
  const { whole, fixed, beside } = card;
  const inContext = card.layout.some((line) => whole || line.cells.flat().some((piece) => piece.item === card.key));
  const text = inContext ? drawContext(card, open) : (fixed?.text ?? marked(card.text, card.details.differs ?? []));
  const title = `${beside ? "This one" : card.noun}${fixed ? ", as fixed" : ""}`;
  const claim = titled(title, whole ? "" : card.id, text);
  return beside ? el("div", { className: "pair" }, claim, titled("The other", beside.label, beside.text)) : claim;
}

// What the fix in force changed, and what the checks made of it.
function drawFixed(card, reader) {
  const { rewording, edits, status, findings } = card.fixed;
  const drawEdit = ({ what, name, block, was, now }) => {
    const label = name ?? `${reader.nameOf(block) ?? "Unknown block"} ${what === "changed" ? "quoted anew" : what}`;
    const words = el("span", {}, el("b", {}, label), was && el("del", {}, was), " ", now ? el("ins", {}, now) : what === "changed" && "(now empty)");
    return drawRow([words], block, reader);
  };
  return el(
    "div",
    { className: "finding fixed" },
    el("div", { className: "heading" }, el("strong", {}, "The fix"), el("span", { className: "muted" }, AFTER_CHECKING[status])),
    rewording.length > 0 && drawDifference(rewording, "Now", "Was", ["ins", "del"]),
    edits.map(drawEdit),
    findings.map((finding) => drawFinding(finding, card, reader)),
  );
}

// The items behind a flag on a whole report. Each opens on this screen.
function drawBehind({ whole: { items, total }, report_id }, open) {
  const drawItem = ({ key, text, why, state }) =>
    el(
      "button",
      { type: "button", className: "row", onclick: () => open(key) },
      el("span", { className: "clamped" }, why && el("b", {}, why), DECIDED.includes(state) && el("span", { className: "muted" }, "(reviewed) "), text),
    );
  const all = el("a", { href: `/queue?report=${report_id}&state=all` }, `List all ${total.toLocaleString("en")} of the report's items`);
  const rows = total ? [...items.map(drawItem), total > items.length && el("div", { className: "row" }, all)] : [el("div", { className: "row" }, "The report has no items.")];
  return disclosure("The items behind it", true, rows);
}

function marked(original, ranges) {
  const text = byCodePoint(original);
  const nodes = [];
  let position = 0;
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (start < position) continue;
    nodes.push(text.slice(position, start), el("mark", { className: "mismatch" }, text.slice(start, end)));
    position = end;
  }
  return [...nodes, text.slice(position, text.length)];
}

function disclosure(title, open, children) {
  return el("details", { open }, el("summary", {}, title), children);
}

export function drawFinding(finding, card, reader) {
  const suggestsBlock = reader.nameOf(finding.suggestion);
  const blocks = new Set([...finding.evidence.map((span) => span.block), suggestsBlock && finding.suggestion]);
  const sides = card.beside && !finding.evidence.length ? ["This one", "The other"] : ["AI output", reader.standIn(finding.evidence[0]?.block) ?? "Source"];
  const { text, attributes = {} } = card.offer?.suggested ?? {};
  const isTheFix = finding.suggestion === text || (card.suggested_edits.length > 0 && Object.values(attributes).includes(finding.suggestion));
  const places = [...blocks].filter((id) => reader.nameOf(id)).slice(0, 4);
  return el(
    "div",
    { className: `finding ${finding.severity}` },
    el(
      "div",
      { className: "heading" },
      el("strong", {}, card.check_titles[finding.check] ?? finding.check),
      el("span", { className: "badge" }, finding.severity),
      finding.certainty < SURE_FROM && el("span", { className: "badge unsure" }, "the judge is unsure"),
      places.map((id) => button(reader.nameOf(id), "", () => reader.goToBlock(id), "link")),
    ),
    el("div", {}, finding.message),
    finding.difference.length > 0 && drawDifference(finding.difference, ...sides),
    finding.suggestion && !suggestsBlock && !isTheFix && disclosure("Suggestion", finding.suggestion.length < 80, finding.suggestion),
  );
}

function drawDifference(changes, ours, theirs, tags = ["del", "ins"]) {
  const side = (name, tag) =>
    changes.map((change, index) => {
      if (change.output !== change.source && !change[name].trim()) return change[name];
      if (change.output !== change.source) return el(tag, {}, change[name]);
      return shortened(change[name], index > 0, index < changes.length - 1);
    });
  return el(
    "dl",
    { className: "difference" },
    [el("dt", {}, ours), el("dd", {}, side("output", tags[0]))],
    [el("dt", {}, theirs), el("dd", {}, side("source", tags[1]))],
  );
}

// Of the words that both sides share, keep those beside a difference.
function shortened(text, keepStart, keepEnd) {
  if (text.length <= CONTEXT_CHARACTERS * (keepStart + keepEnd) + 20) return text;
  const start = keepStart ? text.slice(0, CONTEXT_CHARACTERS).replace(/\S*$/, "") : "";
  const end = keepEnd ? text.slice(-CONTEXT_CHARACTERS).replace(/^\S*/, "") : "";
  return `${start}…${end}`;
}

function drawSection({ title, rows, open }, reader) {
  const drawn = rows.map(({ label, text, block, ok }) => {
    const sign = ok !== null && el("span", { className: ok ? "sign good" : "sign bad", role: "img", ariaLabel: ok ? "found" : "not found" }, ok ? "✓" : "✗");
    return drawRow([sign, el("span", {}, label && el("b", {}, label), text)], block, reader);
  });
  return disclosure(title, open, drawn);
}

// Choosing it scrolls the source to its block, if that is there.
function drawRow(content, block, reader) {
  return reader.nameOf(block)
    ? el("button", { type: "button", className: "row", onclick: () => reader.goToBlock(block) }, content)
    : el("div", { className: "row" }, content);
}

function drawReview(review, card) {
  const when = new Date(review.created_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const reason = card.reasons.find(([name]) => name === review.reason)?.[1] ?? review.reason;
  const { fix, checked } = review.correction ?? {};
  const fixed = fix && `The fix${fix.text === card.text ? "" : `, “${fix.text}”,`} is ${ONCE_FIXED[checked.status]}`;
  const said = [reason, fixed, review.note].filter(Boolean).join(". ");
  const how = [
    review.second_opinion && "second opinion",
    review.restores && "restored by an undo",
    review.carried_from && "carried over from another report",
    { bulk: "in bulk", sample: "a sample verdict" }[review.origin],
    !review.verified && "name unverified",
  ];
  const who = el("b", {}, `${done(review, card)} by ${review.reviewer}`);
  return el("div", { className: "row" }, el("span", {}, who, el("span", { className: "muted" }, [when, ...how].filter(Boolean).join(", ")), " ", said));
}

// What "Take suggestion" would do, so that nobody takes it blind.
function drawSuggested({ offer: { draft, suggested }, suggested_text, suggested_edits }, reader) {
  const blocksOf = (fix) => fix.quotes.map((quote) => quote.block);
  const names = (blocks) => blocks.map((block) => reader.nameOf(block)?.toLowerCase() ?? "an unknown block").join(", ");
  const [before, after] = [blocksOf(draft), blocksOf(suggested)];
  const reworded = suggested.quotes.filter((quote) => !draft.quotes.some((old) => old.block === quote.block && old.text === quote.text));
  const onBlocks = [
    ["drop", before.filter((block) => block && !after.includes(block))],
    ["cite", after.filter((block) => !before.includes(block))],
    ["take the true words of", reworded.map((quote) => quote.block).filter((block) => before.includes(block))],
  ];
  const steps = [
    suggested.text !== draft.text && `write “${suggested_text}”`,
    ...onBlocks.map(([verb, blocks]) => blocks.length > 0 && `${verb} ${names(blocks)}`),
    ...Object.entries(suggested.attributes).map(([name, value]) => value !== draft.attributes[name] && `set ${name.replaceAll("_", " ")} to “${value}”`),
  ];
  const said = suggested_edits.length ? suggested_edits : steps.filter(Boolean);
  return el("div", { className: "row" }, el("span", {}, el("b", {}, "Suggested fix"), said.join("; ")));
}

function drawEarlier(card) {
  const { run, review, text, removed, added } = card.earlier;
  const rows = [...removed.map((row) => el("div", {}, el("del", {}, row))), ...added.map((row) => el("div", {}, el("ins", {}, row)))];
  return el(
    "div",
    { className: "finding earlier" },
    el("strong", {}, `Changed since the run “${run}”`),
    drawReview(review, card),
    text.length > 0 && drawDifference(text, "Now", "Then", ["ins", "del"]),
    rows.length > 0 && disclosure("What else changed", !text.length, rows),
    !text.length && !rows.length && "Its passage in the source is not the same.",
  );
}
