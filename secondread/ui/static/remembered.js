// What the tab remembers for each reviewer, also over a reload: unsaved drafts, and the verdicts to undo.
export class Remembered {
  #fallback = new Map();

  // `owner` gives the name of whoever is at the keyboard.
  constructor(owner) {
    this.owner = owner;
  }

  get(name) {
    const key = this.#key(name);
    try {
      return JSON.parse(this.#fallback.get(key) ?? sessionStorage.getItem(key));
    } catch {
      return null;
    }
  }

  // Null forgets it.
  set(name, value) {
    const key = this.#key(name);
    this.#fallback.delete(key);
    try {
      if (value === null) sessionStorage.removeItem(key);
      else sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      this.#fallback.set(key, JSON.stringify(value)); // The browser's storage is full or turned off.
    }
  }

  // One of an item's drafts: its "fix" or its "rejection".
  draft(card, what) {
    const name = `${what} ${card.key} ${card.fingerprint}`;
    return { get: () => this.get(name), set: (value) => this.set(name, value) };
  }

  #key(name) {
    return `secondread ${JSON.stringify(this.owner())} ${name}`;
  }
}
