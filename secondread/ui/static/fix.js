// Mending an item: its text and its quotes. Each change is checked again at once; nothing is stored here.
import { AFTER_CHECKING, drawFinding } from "./card.js";
import { button, el } from "./dom.js";
import { request } from "./queue.js";

const TYPING_PAUSE_MS = 400;

export const checkFix = (card, fix) => request(`/desk/items/${card.key}/check`, fix);

export class FixForm {
  #quotes = el("div");
  #result = el("div", { className: "checked", role: "status" });
  #timer;
  #asked = 0;

  // `edited` is told of the fix after each change that the reviewer makes.
  constructor(card, fix, reader, edited) {
    Object.assign(this, { card, reader, edited, fix: structuredClone(fix), most: card.offer.most_quotes });
    this.first = this.#field(`The ${card.noun}`, this.fix, "text");
    const hint =
      this.most > 1
        ? "Click a block in the source to cite it or to drop it. Select words to make them its snippet."
        : "Select words in the source to make them the quote.";
    this.elements = [
      el("h2", {}, `Fix the ${card.noun}`),
      this.first,
      ...Object.keys(this.fix.attributes).map((name) =>
        el("label", { className: "attribute" }, name.replaceAll("_", " "), this.#field(name, this.fix.attributes, name)),
      ),
      this.#result,
      ...(this.most ? [el("h2", {}, this.most > 1 ? "Citations" : "Quote"), el("p", { className: "muted" }, hint)] : []),
      ...(this.most ? [this.#quotes, this.#byNumber()] : []),
    ];
    reader.onPick = this.most ? (block, words) => this.#pick(block, words) : null;
    this.#drawQuotes();
  }

  close() {
    clearTimeout(this.#timer);
    this.#asked += 1;
    this.reader.onPick = null;
  }

  #field(label, owner, name) {
    const oninput = ({ target }) => {
      owner[name] = target.value;
      this.edited(this.fix);
      this.#checkSoon(TYPING_PAUSE_MS);
    };
    return el("textarea", { value: owner[name].replace(/\s+/g, " "), ariaLabel: label, oninput });
  }

  // The way without a mouse.
  #byNumber() {
    const onkeydown = ({ key, target, ctrlKey, metaKey }) => {
      if (key !== "Enter" || ctrlKey || metaKey) return;
      const block = this.reader.blockNumbered(target.value.trim());
      target.setCustomValidity(block ? "" : "There is no block with that number.");
      if (!target.reportValidity()) return;
      target.value = "";
      if (!this.fix.quotes.some((quote) => quote.block === block)) this.#pick(block, this.most > 1 ? "" : this.reader.textOf(block));
      this.reader.goToBlock(block);
    };
    return el("label", { className: "small" }, "Cite block ", el("input", { size: 5, placeholder: "number", onkeydown }));
  }

  #pick(block, words) {
    const { quotes } = this.fix;
    const cited = quotes.find((quote) => quote.block === block);
    if (this.most === 1) {
      if (!words) return;
      this.fix.quotes = [{ block, text: words }];
    } else if (cited && !words) this.fix.quotes = quotes.filter((quote) => quote.block !== block);
    else if (cited) cited.text = words;
    else quotes.push({ block, text: words });
    this.#changed();
  }

  #changed() {
    this.edited(this.fix);
    this.#drawQuotes();
  }

  #drawQuotes() {
    const row = (quote) => {
      const name = this.reader.nameOf(quote.block) ?? (this.most > 1 ? "Unknown block" : "Quote");
      const remove = () => {
        this.fix.quotes = this.fix.quotes.filter((other) => other !== quote);
        this.#changed();
        this.first.focus({ preventScroll: true });
      };
      const field = Object.assign(this.#field(`Words of ${name}`, quote, "text"), { placeholder: "Chosen for you if left empty" });
      const buttons = [
        button(name, "", () => this.reader.goToBlock(quote.block), "link"),
        Object.assign(button("Remove", "", remove, "link"), { ariaLabel: `Remove ${name}` }),
      ];
      return el("div", { className: "quote" }, el("div", { className: "buttons" }, buttons), field);
    };
    this.#quotes.replaceChildren(...this.fix.quotes.map(row));
    this.#checkSoon(0);
  }

  #checkSoon(delay) {
    clearTimeout(this.#timer);
    const asked = ++this.#asked;
    this.#result.ariaBusy = "true";
    this.#timer = setTimeout(async () => {
      const outcome = await checkFix(this.card, this.fix).catch((error) => error);
      if (asked === this.#asked) this.#show(outcome);
    }, delay);
  }

  #show(item) {
    this.#result.ariaBusy = "false";
    if (item instanceof Error) return this.#result.replaceChildren(el("p", { className: "sign bad" }, item.message));
    this.reader.mark(item.marks.length ? item.marks : this.card.marks);
    const tone = { flagged: "sign bad", passed: "sign good" }[item.status] ?? "muted";
    const why = item.status === "unassessed" && `. ${item.details.why_unchecked ?? "Nothing was compared with a source."}`;
    this.#result.replaceChildren(
      el("p", { className: tone }, AFTER_CHECKING[item.status], why),
      ...item.findings.map((finding) => drawFinding(finding, this.card, this.reader)),
    );
  }
}
