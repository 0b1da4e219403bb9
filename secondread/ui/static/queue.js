// The reviewer's way through the queue. The next item is leased, and fetched with its document, ahead of time.
import { Shelf } from "./shelf.js";

const SHELVES_KEPT = 6;
// After this long a colleague may have dealt with the item that was fetched ahead.
const FRESH_MS = 60_000;

export async function request(path, body, options = {}) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api${path}`, body ? { ...post, ...options } : {}).catch(() => {
    throw new Error("The server can't be reached.");
  });
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({}));
  const message = Array.isArray(detail) ? detail.map((one) => `${one.loc.at(-1)}: ${one.msg}`).join("; ") : detail;
  throw Object.assign(new Error(message ?? `The server answered ${response.status}.`), { status: response.status });
}

export class Queue {
  seen = [];
  status = null;
  #ahead = null;
  #asking = Promise.resolve();
  #shelves = new Map();

  constructor(filter, person) {
    Object.assign(this, { filter, person });
  }

  get link() {
    return `/queue?${new URLSearchParams(this.filter)}`;
  }

  // Someone else is at the keyboard: what was fetched ahead was leased to, and masked for, the one before.
  become(person) {
    if (person.name === this.person.name) return;
    this.release();
    [this.person, this.#ahead] = [person, null];
  }

  card(key) {
    return request(`/desk/items/${key}`, { reviewer: this.person.name });
  }

  review(item, fields) {
    return request("/reviews", { item, reviewer: this.person.name, ...fields });
  }

  undo(id) {
    return request(`/reviews/${id}/undo`, { reviewer: this.person.name });
  }

  // The review that a request stored although its reply was lost, if the item's latest is this reviewer's and new.
  ownSince(before, now) {
    const last = now.reviews.at(-1);
    const isNew = last && last.id > (before.reviews.at(-1)?.id ?? 0) && !last.carried_from && !last.restores;
    return isNew && last.reviewer === this.person.name ? last : null;
  }

  visit(card) {
    this.seen = [...this.seen.filter((key) => key !== card.key), card.key];
    this.#ahead = null;
  }

  // Forget an item, so that it comes again if it still matches the filter.
  leave(card) {
    this.seen = this.seen.filter((key) => key !== card.key);
    this.#ahead = null;
  }

  // Null only when the server has just said that there is no more. A failure throws.
  async next({ fresh = false, decided } = {}) {
    const ahead = this.#ahead;
    // The verdict may just have been carried to an item with the same content.
    fresh ||= ahead?.card.fingerprint === decided?.fingerprint;
    // An answer about a pair may just have dropped it.
    fresh ||= Boolean(decided?.beside) && [decided.text, decided.beside.text].includes(ahead?.card.text);
    if (!fresh && ahead && performance.now() - ahead.at < FRESH_MS) return ahead.card;
    return (await this.#ask(null)).card;
  }

  // Gives the next item, if there is one to be had.
  async lookAhead(showing) {
    const seen = this.seen;
    const { card } = await this.#ask(showing.key);
    if (!card || seen !== this.seen) return;
    this.#ahead = { card, at: performance.now() };
    return card;
  }

  release() {
    request("/leases", { reviewer: this.person.name, limit: 0 }, { keepalive: true }).catch(() => {});
  }

  // One at a time, since each request replaces the leases of the one before.
  #ask(showing) {
    const body = { reviewer: this.person.name, filter: this.filter, seen: this.seen, showing };
    const answer = this.#asking.then(async () => (this.status = await request("/desk/next", body)));
    this.#asking = answer.catch(() => {});
    return answer;
  }

  // The card's documents, of which those that it points to are loaded.
  async shelf(card) {
    const name = `${card.kind} ${card.documents.join()}`;
    const shelf = this.#shelves.get(name) ?? new Shelf(card, (hash) => request(`/desk/documents/${hash}`));
    this.#shelves.delete(name);
    this.#shelves.set(name, shelf);
    if (this.#shelves.size > SHELVES_KEPT) this.#shelves.delete(this.#shelves.keys().next().value);
    await Promise.all(shelf.neededBy(card).map((number) => shelf.load(number)));
    return shelf;
  }
}
