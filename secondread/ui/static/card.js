// The left half of the screen: the item, why it was flagged, and what else its kind shows.
import { drawContext } from "./context.js";
import { button, byCodePoint, el } from "./dom.js";

const CONTEXT_CHARACTERS = 45;
const SURE_FROM = 0.75;
export const DONE = { approve: "Approved", reject: "Rejected", defer: "Deferred", reopen: "Reopened" };

export function drawCard(card, reader, open) {
  const flags = card.findings.filter((finding) => finding.severity !== "low");
  const notes = card.findings.filter((finding) => finding.severity === "low");
  const drawn = (findings) => findings.map((finding) => drawFinding(finding, card, reader));
  const unchecked = card.status === "unassessed";
  return [
    card.question && el("p", { className: "question", tabIndex: 0 }, el("b", {}, "Question"), card.question),
    drawClaim(card, open),
    flags.length > 0 && el("h2", {}, "Why it was flagged"),
    card.status !== "flagged" && drawOutcome(card),
    ...drawn(flags),
    card.offer?.suggested && drawSuggested(card, reader),
    card.earlier && drawEarlier(card),
    notes.length > 0 && disclosure(`Minor notes (${notes.length})`, !flags.length && !unchecked, drawn(notes)),
    ...card.sections.map((section) => drawSection(section, reader)),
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
  const titled = (id, text) =>
    el(
      "div",
      {},
      el("h2", {}, card.noun, el("span", { className: "id" }, id)),
      el("div", { className: `claim ${card.status}`, lang: card.tags.language ?? "", tabIndex: 0 }, text),
    );
  const whole = card.position === null;
  const inContext = card.layout.some((line) => whole || line.cells.flat().some((piece) => piece.item === card.key));
  const claim = titled(whole ? "" : card.id, inContext ? drawContext(card, open) : marked(card.text, card.details.differs ?? []));
  return card.beside ? el("div", { className: "pair" }, claim, titled(card.beside.label, card.beside.text)) : claim;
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
  const sides = card.beside && !finding.evidence.length ? ["This one", "The other"] : ["AI output", "Source"];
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
  const drawRow = ({ label, text, block, ok }) => {
    const sign = ok !== null && el("span", { className: ok ? "sign good" : "sign bad", role: "img", ariaLabel: ok ? "found" : "not found" }, ok ? "✓" : "✗");
    const content = [sign, el("span", {}, label && el("b", {}, label), text)];
    const inSource = reader.nameOf(block);
    return inSource
      ? el("button", { type: "button", className: "row", onclick: () => reader.goToBlock(block) }, content)
      : el("div", { className: "row" }, content);
  };
  return disclosure(title, open, rows.map(drawRow));
}

function drawReview(review, card) {
  const when = new Date(review.created_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const reason = card.reasons.find(([name]) => name === review.reason)?.[1] ?? review.reason;
  const choice = card.choices.find(({ value }) => value === review.correction)?.label;
  const { fix, checked } = review.correction ?? {};
  const fixed = fix && `Fixed${fix.text === card.text ? "" : ` to “${fix.text}”`}, and then ${checked.status}`;
  const said = [choice, reason, fixed, review.note].filter(Boolean).join(". ");
  const how = [
    review.second_opinion && "second opinion",
    review.carried_from && "carried over from another report",
    { bulk: "in bulk", sample: "a sample verdict" }[review.origin],
    !review.verified && "name unverified",
  ];
  const who = el("b", {}, `${DONE[review.verdict]} by ${review.reviewer}`);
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
