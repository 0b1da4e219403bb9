// A report's documents, in sheets that are shown one at a time and fetched when they are first needed.
// Where a card lists its sources, each is a sheet. Otherwise all documents make one.
export class Shelf {
  #fetch;
  #sheets;

  constructor(card, fetchDocument) {
    this.#fetch = fetchDocument;
    this.#sheets = (card.sources.length ? card.documents.map((hash) => [hash]) : [card.documents]).map((hashes) => ({ hashes }));
  }

  // The numbers of the sheets that a card points to.
  neededBy({ sources }) {
    return sources.length > 1 ? sources.flatMap(({ needed }, number) => (needed ? [number] : [])) : [0];
  }

  async load(number) {
    const sheet = this.#sheets[number];
    sheet.coming ??= Promise.all(sheet.hashes.map(this.#fetch));
    try {
      sheet.documents = await sheet.coming;
    } finally {
      sheet.coming = sheet.documents && sheet.coming;
    }
  }

  // Of a sheet that has been loaded.
  documents(number) {
    return this.#sheets[number].documents;
  }
}
