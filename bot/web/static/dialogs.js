// The toast, and the sheet that holds a menu or a question.
import { element, fill, part } from "./dom.js";

const TOAST_MILLISECONDS = 3500;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const node = Object.assign(part("#toast"), { textContent: text, hidden: !text });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    node.hidden = true;
  }, TOAST_MILLISECONDS);
}

export const sheet = /** @type {HTMLDialogElement} */ (part("dialog"));
sheet.addEventListener(
  "click",
  (event) => {
    if (event.target === sheet || event.target instanceof HTMLButtonElement) sheet.close();
  },
  true,
);

/** Any button in it closes it. @param {...import("./dom.js").Child} children */
export function openSheet(...children) {
  fill(sheet, element("div", "", ...children));
  if (!sheet.open) sheet.showModal();
}
