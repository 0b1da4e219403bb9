// Two elements in one place. The next item is drawn on the hidden one while the reviewer reads, so that
// after a verdict they only change places. The one in sight has the id.
import { afterPainting } from "./dom.js";

export class Layers {
  constructor(front) {
    this.front = front;
    this.back = Object.assign(front.cloneNode(), { id: "", inert: true });
    this.back.classList.add("behind");
    front.after(this.back);
  }

  swap() {
    [this.front, this.back] = [this.back, this.front];
    [this.front.id, this.back.id] = [this.back.id, ""];
    this.front.classList.remove("behind");
    this.back.classList.add("behind");
    // Inertness is inherited, so changing it styles everything again.
    afterPainting(() => {
      const focused = this.back.matches(":focus");
      [this.front.inert, this.back.inert] = [false, true];
      if (focused) this.front.focus();
    });
  }
}
