// The review screen. A verdict names the item that is on screen, and the next is drawn after its commit.
import { drawCard } from "./card.js";
import { afterPainting, button, el } from "./dom.js";
import { checkFix, FixForm } from "./fix.js";
import { Layers } from "./layers.js";
import { done } from "./outcome.js";
import { marksOf } from "./paper.js";
import { Queue } from "./queue.js";
import { Reader } from "./reader.js";
import { digit, rejectForm } from "./reject.js";
import { Remembered } from "./remembered.js";
import { fixingBar, openBar, standingBar } from "./verdicts.js";

// The second half of a double press comes sooner than this, and nobody reads an item in less.
const SETTLING_MS = 300;
const UNDO_STEPS = 100;

export class Desk {
  #card = null;
  #prepared = null;
  #busy = false;
  #drawnAt = 0;
  #unlocked = false;
  #rejecting = false;
  #fixing = null;
  #inText = false;
  #closing = new AbortController();

  #act = {
    approve: () => this.#card?.choices.length || this.#decide({ verdict: "approve" }),
    reject: () => this.#card?.choices.length || this.#askReason(),
    defer: () => this.#decide({ verdict: "defer" }),
    choose: ({ verdict, value }) => this.#decide({ verdict, correction: value }),
    accept: () => this.#acceptSuggestion(),
    edit: () => this.#edit(),
    reopen: () => this.#reopen(),
  };

  constructor(root, { filter, item, person }) {
    const part = (this.part = (name) => root.querySelector(`#${name}`));
    this.queue = new Queue(filter, person);
    this.remembered = new Remembered(() => this.queue.person.name);
    this.reader = new Reader(part, (words) => this.#say(words, "bad"));
    this.cards = new Layers(part("card"));
    part("back").onclick = () => this.#back();
    part("skip").onclick = () => this.#skip();
    part("undo").onclick = () => this.#undo();
    part("keys").onclick = () => part("help").showModal();
    part("share").onclick = () => this.#share();
    // Streamlit can't see that a field in here has the focus, and would take R and C for its own keys.
    part("desk").addEventListener("keydown", (event) => typing(event) && event.stopPropagation());
    const { signal } = this.#closing;
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal, capture: true });
    window.addEventListener("pagehide", () => this.queue.release(), { signal });
    this.#run(() => (item ? this.#open(item) : this.#advance()));
  }

  close() {
    this.#closing.abort();
    this.queue.release();
  }

  #onKey(event) {
    if (this.part("help").open || event.altKey) return;
    const action = this.#actionOf(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }

  #actionOf(event) {
    const key = event.key?.toLowerCase();
    const modified = event.ctrlKey || event.metaKey;
    const find = () => this.part("find").select();
    if (modified && key === "f") return find;
    if (this.#fixing && modified && key === "enter") return () => this.#saveFix(this.#fixing.fix);
    if (this.#fixing && key === "escape" && event.composedPath()[0].id !== "find") return () => this.#draw();
    if (modified || typing(event) || this.#rejecting) return null;
    const turning = { j: () => this.reader.stepSource(1), k: () => this.reader.stepSource(-1) };
    const reading = { f: find, "/": find, n: () => this.reader.step(1), p: () => this.reader.step(-1), ...turning };
    if (key === "?") return () => this.part("help").showModal();
    if (this.#fixing || reading[key]) return reading[key];
    const choice = this.#card?.choices[digit(event) - 1];
    const { approve, reject, defer, accept, edit, reopen, choose } = this.#act;
    const moving = { u: () => this.#undo(), b: () => this.#back(), s: () => this.#skip() };
    return choice ? () => choose(choice) : { a: approve, x: reject, d: defer, g: accept, e: edit, o: reopen, ...moving }[key];
  }

  // The ids of the reviews that Undo takes back, the latest last.
  get #given() {
    return this.remembered.get("given") ?? [];
  }

  set #given(ids) {
    this.remembered.set("given", ids.slice(-UNDO_STEPS));
  }

  #draft(what) {
    return this.remembered.draft(this.#card, what);
  }

  get #settled() {
    return !this.#busy && performance.now() - this.#drawnAt >= SETTLING_MS;
  }

  // A standing verdict is only replaced on purpose, never by a key that was meant for an open item.
  get #locked() {
    const { state, latest } = this.#card;
    const toSettle = state === "disputed" && this.#mayChange;
    return ["approve", "reject"].includes(latest?.verdict) && !toSettle && !this.#unlocked;
  }

  get #mayChange() {
    return !this.#card.for_a_lead || this.queue.person.role === "lead";
  }

  get #takesVerdict() {
    return this.#card && this.#settled && !this.#locked;
  }

  async #run(work) {
    if (this.#busy) return;
    this.#busy = true;
    try {
      await work();
    } catch (error) {
      this.#say(error.message, "bad");
      if (!this.#card) this.#showEnd("The queue couldn't be loaded.", error.message, "Try again");
    } finally {
      this.#busy = false;
      this.part("back").disabled = this.queue.seen.length < (this.#card ? 2 : 1);
      this.part("undo").disabled = !this.#given.length;
      this.part("skip").disabled = !this.#card;
    }
  }

  #decide(fields) {
    if (this.#takesVerdict) this.#run(() => this.#record(fields));
  }

  async #record(fields) {
    const card = this.#card;
    const review = await this.#send(card, { ...fields, supersedes: card.reviews.at(-1)?.id });
    if (!review) return;
    if (review.verdict === "reject" && !card.choices.some(({ value }) => value === review.correction)) {
      this.#draft(review.correction?.fix ? "fix" : "rejection").set(null);
    }
    this.#say(`${done(review, card)}: ${card.position === null ? card.subject : card.id}`);
    await this.#advance({ fresh: card.affects_others, decided: card });
  }

  // Null when another verdict came first, or it has become a matter for a lead: the item is then shown as it stands.
  async #send(card, fields) {
    const review = await this.queue.review(card.key, fields).catch((error) => this.#recover(card, fields, error));
    if (review) this.#given = [...this.#given, review.id];
    return review;
  }

  // This request, or an earlier one, may have been stored though its reply was lost. The item tells.
  async #recover(card, fields, error) {
    const now = await this.queue.card(card.key).catch(() => null);
    const own = now && this.queue.ownSince(card, now);
    if (own && says(own, fields)) return own;
    if (!now || !(own || refused(error))) throw new Error(`Your verdict was not confirmed. ${error.message}`);
    await this.#show(now);
    const words = own ? `Your earlier verdict was recorded, and stands: ${done(own, now)}.` : `${error.message} Your verdict was not recorded.`;
    this.#say(words, "bad");
    return null;
  }

  #askReason() {
    if (!this.#takesVerdict) return;
    const confirm = (why) => this.#decide({ verdict: "reject", ...why });
    const { form, first } = rejectForm(this.#card, this.#draft("rejection"), confirm, () => this.#draw());
    this.part("verdicts").replaceChildren(form);
    this.#rejecting = true;
    first.focus();
  }

  #edit() {
    if (!this.#card || !this.#settled || !this.#mayChange) return;
    const { offer } = this.#card;
    if (this.#locked) {
      this.#unlocked = true;
      this.#draw();
    } else if (offer) this.#startFix(this.#draft("fix").get() ?? lastFix(this.#card));
  }

  #startFix(fix) {
    const [card, draft] = [this.#card, this.#draft("fix")];
    const discard = () => {
      draft.set(null);
      this.#draw();
    };
    this.#fixing = new FixForm(card, fix, this.reader, (edited) => draft.set(same(edited, lastFix(card)) ? null : edited));
    this.part("card").replaceChildren(...this.#fixing.elements);
    this.part("verdicts").replaceChildren(...fixingBar(() => this.#saveFix(this.#fixing.fix), () => this.#draw(), discard));
    this.#fixing.first.focus();
  }

  #saveFix(fix) {
    if (same(fix, this.#card.offer.draft)) this.#say("Nothing has been changed yet.", "bad");
    else this.#decide(this.#asRejection(fix));
  }

  #asRejection(fix) {
    return { verdict: "reject", reason: this.#card.likely_reason, correction: { fix } };
  }

  // One key, if the suggestion holds up when checked. If not, the reviewer sees what is left to do.
  #acceptSuggestion() {
    const fix = this.#card?.offer?.suggested;
    if (!fix || !this.#takesVerdict) return;
    this.#run(async () => {
      if ((await checkFix(this.#card, fix)).status !== "flagged") return this.#record(this.#asRejection(fix));
      this.#startFix(fix);
      this.#say("The suggestion doesn't mend everything. Finish it, or save it as it is.");
    });
  }

  #reopen() {
    const card = this.#card;
    if (!card?.latest || !this.#settled || !this.#locked || !this.#mayChange) return;
    this.#run(async () => {
      if (!(await this.#send(card, { verdict: "reopen", supersedes: card.latest.id }))) return;
      await this.#open(card.key);
      this.#say("The item is open again.");
    });
  }

  // Undoing twice changes nothing, so after a lost reply it is simply asked for again.
  #undo() {
    if (!this.#given.length || !this.#settled) return;
    this.#run(async () => {
      const forget = () => (this.#given = this.#given.slice(0, -1));
      const { item } = await this.queue.undo(this.#given.at(-1)).catch((error) => {
        if (!refused(error)) throw new Error(`The undo was not confirmed. ${error.message}`);
        forget();
        throw new Error(`${error.message} Nothing was undone.`);
      });
      forget();
      if (this.#card) this.queue.leave(this.#card);
      await this.#open(item);
      const earlier = this.#card.reviews.at(-1)?.restores;
      this.#say(earlier ? "Undone. The earlier verdict stands again." : "Your verdict is undone.");
    });
  }

  #back() {
    const before = this.queue.seen.at(this.#card ? -2 : -1);
    if (before === undefined) return;
    this.#move(() => {
      if (this.#card) this.queue.leave(this.#card);
      return this.#open(before);
    });
  }

  #skip() {
    if (this.#card) this.#move(() => this.#advance());
  }

  #move(how) {
    this.#run(() => {
      this.#say("");
      return how();
    });
  }

  #share() {
    this.#run(async () => {
      const link = `${location.origin}/review?item=${this.#card.key}`;
      // A page without HTTPS has no clipboard.
      await navigator.clipboard?.writeText(link);
      this.#say(navigator.clipboard ? "The link to this item is copied." : link);
    });
  }

  async #open(key) {
    await this.#show(await this.queue.card(key));
  }

  async #advance(options) {
    this.#card = null;
    const card = await this.queue.next(options);
    if (card) return this.#show(card);
    const { total, elsewhere, still_open } = this.queue.status;
    const left = `${total} still match your filters: you skipped them${elsewhere ? ", or a colleague has them open" : ""}.`;
    const words = [total && left, still_open].filter(Boolean).join(" ");
    if (words) this.#showEnd("Nothing more for you right now.", words, "Look again");
    else if (this.queue.seen.length) this.#showEnd("All done.", "Nothing more matches your filters.");
    else this.#showEnd("Nothing to review here.", "Change the filters in the queue, or come back when the next run is there.");
  }

  async #show(card) {
    const { part, queue } = this;
    const shelf = await queue.shelf(card);
    if (this.#closing.signal.aborted) return;
    [this.#card, this.#unlocked, this.#inText] = [card, false, card.layout.length > 0];
    queue.visit(card);
    this.#setItem(card.key);
    this.#closeForms();
    if (card !== this.#prepared) this.#prepare(shelf, card);
    this.#prepared = null;
    this.cards.swap();
    this.cards.back.replaceChildren();
    this.reader.show(card);
    Object.assign(part("subject"), { textContent: card.subject, href: `/report?id=${card.report_id}`, title: card.run });
    this.#drawVerdicts();
    this.reader.goToFirst();
    // Counted from the frame that shows the item, which a hidden tab never reaches.
    this.#drawnAt = Infinity;
    requestAnimationFrame(() => (this.#drawnAt = performance.now()));
    afterPainting(() => this.#lookAhead(card));
  }

  #prepare(shelf, card) {
    this.#prepared = card;
    this.#drawCard(this.cards.back, card, this.reader.prepare(shelf, card));
  }

  // The left half as it is while no form is open.
  #draw() {
    if (this.#fixing) this.reader.mark(marksOf(this.#card));
    this.#closeForms();
    this.#drawVerdicts();
    this.#drawCard(this.cards.front, this.#card, this.reader);
  }

  #drawCard(layer, card, source) {
    const blocks = { nameOf: (id) => source.nameOf(id), standIn: (id) => source.standIn(id), goToBlock: (id) => this.reader.goToBlock(id) };
    layer.replaceChildren(...drawCard(card, blocks, (key) => this.#move(() => this.#open(key))));
    layer.scrollTop = 0;
    for (const part of ["[aria-current] + ins", "[aria-current]"]) layer.querySelector(part)?.scrollIntoView({ block: "nearest" });
  }

  #drawVerdicts() {
    const drafted = { fix: this.#draft("fix").get(), rejection: this.#draft("rejection").get() };
    const bar = this.#locked ? standingBar(this.#card, this.#act, this.#mayChange) : openBar(this.#card, this.#act, drafted);
    this.part("verdicts").replaceChildren(...bar);
  }

  #closeForms() {
    this.#fixing?.close();
    [this.#fixing, this.#rejecting] = [null, false];
  }

  async #lookAhead(card) {
    const { part, queue } = this;
    if (card !== this.#card || this.#busy) return;
    // Should this fail, moving on asks again and shows the error.
    const [known, next] = await queue.lookAhead(card).then((one) => [true, one], () => [false]);
    const what = { pending: "waiting", second: "waiting", all: "in all" }[queue.filter.state] ?? queue.filter.state;
    Object.assign(part("left"), { textContent: known ? `${queue.status.total.toLocaleString("en")} ${what}` : "Queue", href: queue.link });
    if (known && card === this.#card && queue.status.shared_with) this.#say(`${queue.status.shared_with} has this item open too.`, "bad");
    const shelf = next && (await queue.shelf(next).catch(() => null));
    if (shelf && card === this.#card) this.#prepare(shelf, next);
  }

  #showEnd(title, words, again) {
    const restart = () => {
      if (this.queue.status?.total) this.queue.seen = [];
      this.#move(() => this.#advance({ fresh: true }));
    };
    this.#closeForms();
    this.#setItem(null);
    this.#drawnAt = performance.now();
    const { report } = this.queue.filter;
    const ways = [
      again && button(again, "", restart),
      report && this.#inText && el("a", { href: `/api/reports/${report}/docx`, download: "" }, "Download as Word, with comments"),
      report && el("a", { href: `/report?id=${report}` }, "Open the report"),
      el("a", { href: this.queue.link }, "Open the queue"),
    ];
    this.part("end").replaceChildren(el("h2", {}, title), el("p", {}, words), el("p", {}, ways));
    this.part("verdicts").replaceChildren();
  }

  #setItem(key) {
    this.part("desk").dataset.item = key ?? "";
    afterPainting(() => this.#closing.signal.aborted || putInAddress(key));
  }

  #say(words, tone = "") {
    Object.assign(this.part("message"), { textContent: words, className: tone });
  }
}

const refused = (error) => [403, 404, 409].includes(error.status);

const same = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

const lastFix = ({ reviews, offer }) => reviews.findLast((review) => review.correction?.fix)?.correction.fix ?? offer.draft;

// Whether a stored review says what was sent.
function says(review, { verdict, note, correction }) {
  return review.verdict === verdict && same(review.note, note) && same(review.correction?.fix ?? review.correction, correction?.fix ?? correction);
}

function putInAddress(key) {
  const address = new URL(location);
  if (key) address.searchParams.set("item", key);
  else address.searchParams.delete("item");
  history.replaceState(history.state, "", address);
}

function typing(event) {
  return event.composedPath()[0].matches?.("textarea, select, input:not([type=radio])");
}
