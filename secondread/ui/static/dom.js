// Strings only ever become text nodes here, so nothing that a user wrote is read as markup.
export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export function button(label, key, onclick, className = "") {
  return el("button", { type: "button", onclick, className }, label, key && el("kbd", { ariaHidden: "true" }, key));
}

// For what keeps the browser busy and shows nothing, so that a reviewer doesn't wait for it.
export function afterPainting(work) {
  requestAnimationFrame(() => setTimeout(work, 30));
}

// The server counts code points; JavaScript strings count UTF-16 units.
export function byCodePoint(text) {
  if (!/[\ud800-\udbff]/.test(text)) return { length: text.length, slice: (a, b) => text.slice(a, b) };
  const points = Array.from(text);
  return { length: points.length, slice: (a, b) => points.slice(a, b).join("") };
}
