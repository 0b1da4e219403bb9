// The reviewer's way through the queue. The next items and their documents are fetched ahead of time.
import { Source } from "./source.js";

const SOURCES_KEPT = 6;

export async function request(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api${path}`, body ? post : {}).catch(() => {
    throw new Error("The server can't be reached.");
  });
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({}));
  const message = Array.isArray(detail) ? detail.map((one) => `${one.loc.at(-1)}: ${one.msg}`).join("; ") : detail;
  throw Object.assign(new Error(message ?? `The server answered ${response.status}.`), { status: response.status });
}

export class Queue {
  seen = [];
  total = null;
  #ahead = [];
  #sources = new Map();

  constructor(filter) {
    this.filter = filter;
  }

  visit(card) {
    this.seen = [...this.seen.filter((key) => key !== card.key), card.key];
    this.#ahead = this.#ahead.filter(({ key }) => key !== card.key);
  }

  // Forget an item, so that it comes again if it still matches the filter.
  leave(card) {
    this.seen = this.seen.filter((key) => key !== card.key);
    this.#ahead = [];
  }

  // Null only when the server has just said that there is no more. A failure throws.
  async next() {
    if (!this.#ahead.length) await this.refill();
    return this.#ahead[0] ?? null;
  }

  async refill() {
    const seen = this.seen;
    const { cards, total } = await request("/desk/next", { filter: this.filter, seen });
    if (seen !== this.seen) return; // The reviewer has moved on, and a later answer is on its way.
    [this.#ahead, this.total] = [cards, total];
    // A failure here is met again, and shown, when the item's turn comes.
    for (const card of cards) this.source(card).catch(() => {});
  }

  source(card) {
    const name = card.documents.join();
    const source = this.#sources.get(name) ?? this.#load(card.documents);
    this.#sources.delete(name);
    this.#sources.set(name, source);
    if (this.#sources.size > SOURCES_KEPT) this.#sources.delete(this.#sources.keys().next().value);
    return source;
  }

  async #load(hashes) {
    try {
      return new Source(await Promise.all(hashes.map((hash) => request(`/desk/documents/${hash}`))));
    } catch (error) {
      this.#sources.delete(hashes.join());
      throw error;
    }
  }
}
