// The review screen. A verdict names the item that is on screen, and the next is drawn after its commit.
import { DONE, drawCard } from "./card.js";
import { button, el } from "./dom.js";
import { Queue, request } from "./queue.js";
import { Reader } from "./reader.js";
import { digit, rejectForm } from "./reject.js";

// The second half of a double press comes sooner than this, and nobody reads an item in less.
const SETTLING_MS = 300;

export class Desk {
  #card = null;
  #busy = false;
  #drawnAt = 0;
  #unlocked = false;
  #given = [];
  #closing = new AbortController();

  constructor(root, { filter, item, reviewer }) {
    const part = (this.part = (name) => root.querySelector(`#${name}`));
    this.queue = new Queue(filter);
    this.reader = new Reader(part);
    part("reviewer").value = localStorage.getItem("secondread.reviewer") ?? reviewer;
    part("reviewer").oninput = ({ target }) => localStorage.setItem("secondread.reviewer", target.value);
    part("reviewer").onkeydown = ({ key }) => key === "Enter" && part("paper").focus();
    part("back").onclick = () => this.#back();
    part("skip").onclick = () => this.#skip();
    part("undo").onclick = () => this.#undo();
    part("keys").onclick = () => part("help").showModal();
    part("share").onclick = () => this.#share();
    // Streamlit can't see that a field in here has the focus, and would take R and C for its own keys.
    part("desk").addEventListener("keydown", (event) => typing(event) && event.stopPropagation());
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal: this.#closing.signal });
    this.#run(() => (item ? this.#open(item) : this.#advance()));
  }

  close() {
    this.#closing.abort();
  }

  #onKey(event) {
    const key = event.key?.toLowerCase();
    const finding = key === "/" || key === "f";
    if (typing(event) || this.part("help").open || event.altKey) return;
    if ((event.ctrlKey || event.metaKey) && key !== "f") return;
    const choice = this.#card?.choices[digit(event) - 1];
    const action = {
      a: () => this.#card?.choices.length || this.#decide({ verdict: "approve" }),
      x: () => this.#card?.choices.length || this.#askReason(),
      d: () => this.#decide({ verdict: "defer" }),
      e: () => this.#unlock(),
      u: () => this.#undo(),
      b: () => this.#back(),
      s: () => this.#skip(),
      n: () => this.reader.step(1),
      p: () => this.reader.step(-1),
      "?": () => this.part("help").showModal(),
    }[key];
    if (finding) this.part("find").select();
    else if (!choice && !action) return;
    else if (!event.repeat && !this.#rejecting) choice ? this.#choose(choice) : action();
    event.preventDefault();
  }

  get #rejecting() {
    return Boolean(this.part("verdicts").querySelector(".rejecting"));
  }

  get #settled() {
    return !this.#busy && performance.now() - this.#drawnAt >= SETTLING_MS;
  }

  // A standing verdict is only replaced on purpose, never by a key that was meant for an open item.
  get #locked() {
    return ["approve", "reject"].includes(this.#card.reviews.at(-1)?.verdict) && !this.#unlocked;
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

  #choose({ verdict, value }) {
    this.#decide({ verdict, correction: value });
  }

  #decide(fields) {
    if (!this.#takesVerdict) return;
    const card = this.#card;
    this.#run(async () => {
      const review = await this.#send(card.key, { ...fields, supersedes: card.reviews.at(-1)?.id });
      if (!review) return;
      this.#given.push(review);
      this.#say(`${DONE[review.verdict]}: ${card.position === null ? card.subject : card.id}`);
      await this.#advance();
    });
  }

  // Null when someone else came first: the item is then shown as it stands.
  async #send(item, fields) {
    const reviewer = this.part("reviewer").value.trim();
    if (!reviewer) {
      this.part("reviewer").focus();
      throw new Error("Type your name first: it is recorded with each verdict.");
    }
    try {
      return await request("/reviews", { item, reviewer, ...fields });
    } catch (error) {
      if (error.status !== 409) throw new Error(`Your verdict was not confirmed. ${error.message}`);
      await this.#open(item);
      this.#say(`${error.message} That stands; yours was not recorded.`, "bad");
      return null;
    }
  }

  #askReason() {
    if (!this.#takesVerdict) return;
    const confirm = (why) => this.#decide({ verdict: "reject", ...why });
    const { form, first } = rejectForm(this.#card, confirm, () => this.#drawVerdicts());
    this.part("verdicts").replaceChildren(form);
    first.focus();
  }

  #unlock() {
    if (!this.#card || !this.#settled) return;
    this.#unlocked = true;
    this.#drawVerdicts();
  }

  #undo() {
    if (!this.#given.length || !this.#settled) return;
    this.#run(async () => {
      const { id, item } = this.#given.at(-1);
      const undone = await this.#send(item, { verdict: "reopen", supersedes: id });
      this.#given.pop();
      if (!undone) return;
      if (this.#card) this.queue.leave(this.#card);
      await this.#open(item);
      this.#say("Your verdict is undone.");
    });
  }

  #back() {
    const before = this.queue.seen.at(this.#card ? -2 : -1);
    if (before === undefined) return;
    this.#run(async () => {
      if (this.#card) this.queue.leave(this.#card);
      this.#say("");
      await this.#open(before);
    });
  }

  #skip() {
    if (!this.#card) return;
    this.#run(() => {
      this.#say("");
      return this.#advance();
    });
  }

  #share() {
    this.#run(async () => {
      await navigator.clipboard.writeText(`${location.origin}/review?item=${this.#card.key}`);
      this.#say("The link to this item is copied.");
    });
  }

  async #open(key) {
    await this.#show(await request(`/desk/items/${key}`));
  }

  async #advance() {
    this.#card = null;
    const card = await this.queue.next();
    const { total, seen } = this.queue;
    if (card) await this.#show(card);
    else if (total) this.#showEnd("You have been through them all.", `${total} still match your filters.`, "Go through those");
    else if (seen.length) this.#showEnd("All done.", "Nothing more matches your filters.");
    else this.#showEnd("Nothing to review here.", "Upload a run, or change the filters in the queue.");
  }

  async #show(card) {
    const { part, queue } = this;
    const source = await queue.source(card);
    if (this.#closing.signal.aborted) return;
    [this.#card, this.#unlocked] = [card, false];
    queue.visit(card);
    this.#setItem(card.key);
    this.reader.show(source, card);
    Object.assign(part("subject"), { textContent: card.subject, href: `/report?id=${card.report_id}`, title: card.run });
    part("card").replaceChildren(...drawCard(card, this.reader, (key) => this.#run(() => this.#open(key))));
    part("card").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    part("card").scrollTop = 0;
    this.#drawVerdicts();
    // Counted from the frame that shows the item, which a hidden tab never reaches.
    this.#drawnAt = Infinity;
    requestAnimationFrame(() => {
      this.#drawnAt = performance.now();
      setTimeout(() => this.#lookAhead(), 30);
    });
  }

  async #lookAhead() {
    const { part, queue } = this;
    // Should this fail, moving on asks again and shows the error.
    const known = await queue.refill().then(() => queue.total !== null, () => false);
    const what = { pending: "waiting", all: "in all" }[queue.filter.state] ?? queue.filter.state;
    part("left").textContent = known ? `${queue.total.toLocaleString("en")} ${what}` : "Queue";
    part("left").href = `/queue?${new URLSearchParams(queue.filter)}`;
  }

  #showEnd(title, words, again) {
    const restart = () => {
      if (this.queue.total) this.queue.seen = [];
      this.#say("");
      this.#run(() => this.#advance());
    };
    this.#setItem(null);
    this.#drawnAt = performance.now();
    const queue = el("a", { href: `/queue?${new URLSearchParams(this.queue.filter)}` }, "Open the queue");
    this.part("end").replaceChildren(el("h2", {}, title), el("p", {}, words), el("p", {}, again && button(again, "", restart), queue));
    this.part("verdicts").replaceChildren();
  }

  #setItem(key) {
    const address = new URL(location);
    if (key) address.searchParams.set("item", key);
    else address.searchParams.delete("item");
    history.replaceState(history.state, "", address);
    this.part("desk").dataset.item = key ?? "";
  }

  #drawVerdicts() {
    const { choices, reviews } = this.#card;
    const last = reviews.at(-1);
    const answers = choices.length
      ? choices.map((choice, i) => button(choice.label, i + 1, () => this.#choose(choice), "choice"))
      : [
          Object.assign(button("Approve", "A", () => this.#decide({ verdict: "approve" }), "approve"), { title: "The AI's output is right" }),
          Object.assign(button("Reject", "X", () => this.#askReason(), "reject"), { title: "The AI's output is wrong" }),
        ];
    const buttons = this.#locked
      ? [el("strong", { className: `standing ${last.verdict}` }, `${DONE[last.verdict]} by ${last.reviewer}`), button("Change verdict", "E", () => this.#unlock())]
      : [...answers, button("Defer", "D", () => this.#decide({ verdict: "defer" }))];
    const hint = !choices.length && !this.#locked && el("div", { className: "muted" }, "Is the AI's output right? Approve it if so, whatever the flag says.");
    this.part("verdicts").replaceChildren(...[hint, el("div", { className: "buttons" }, buttons)].filter(Boolean));
  }

  #say(words, tone = "") {
    Object.assign(this.part("message"), { textContent: words, className: tone });
  }
}

function typing(event) {
  return event.composedPath()[0].matches?.("textarea, select, input:not([type=radio])");
}
