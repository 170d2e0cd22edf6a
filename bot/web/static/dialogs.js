// The toast, and the sheet that holds a menu or a question.
import { button, element, fill, part } from "./dom.js";
import { guard, isSecondTap, tappedHigh } from "./double-taps.js";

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
  ({ target }) => {
    const pressed = target instanceof HTMLButtonElement;
    if (pressed || (target === sheet && !isSecondTap())) sheet.close();
  },
  true,
);

/** Any button in it closes it. @param {...import("./dom.js").Child} children */
export function openSheet(...children) {
  show("", children);
}

/**
 * Put a question before what cannot be undone. It stands in the half of the screen that the
 * finger is not in, and the keyboard starts on the way back.
 * @param {import("./types").Words} words @param {string} question @param {() => void} yes
 */
export function ask(words, question, yes) {
  const no = Object.assign(
    button(words.no, () => {}),
    { autofocus: true },
  );
  const answers = element("div", "buttons", no, button(words.yes, yes, "danger"));
  show(tappedHigh() ? "" : "high", [element("p", "", question), answers]);
}

/** A switch for a sheet. @param {string} label @param {boolean} checked @param {(on: boolean) => void} change */
export function toggle(label, checked, change) {
  const box = Object.assign(element("input"), { type: "checkbox", checked });
  box.onchange = () => change(box.checked);
  return element("label", "", label, box);
}

/** @param {string} place @param {import("./dom.js").Child[]} children */
function show(place, children) {
  sheet.className = place;
  fill(sheet, element("div", "", ...children));
  if (!sheet.open) sheet.showModal();
  guard(sheet.querySelectorAll("button:not([autofocus])"));
}
