// The public page on a television: large, and turning its pages by itself until someone scrolls or
// clicks. The arrows of a remote control turn them sooner. It runs on Chromium 76.

const TURN_MILLISECONDS = 10000;
const television = matchMedia("(min-width: 900px) and (min-aspect-ratio: 3/2)");

let wanted = true;
/** The slide that is shown, with its first row and the first that did not fit. */
let at = { slide: "", first: 0, next: 0 };
let turning = 0;

/** @param {ParentNode} parent @param {string} selector */
function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** Lay the page out as it now stands, at the same slide and row. */
export function restoreHall() {
  const slides = all(document, "[data-public] [data-slide]");
  const on = wanted && television.matches && slides.length > 0;
  document.documentElement.classList.toggle("hall", on);
  for (const key of all(document, "[data-hall]"))
    key.hidden = !(television.matches && slides.length) || on === (key.dataset.hall === "on");
  const slide = slides.find((each) => each.id === at.slide) || slides[0];
  for (const row of all(document, "[data-public] [data-row]")) row.hidden = false;
  for (const each of slides) each.classList.toggle("shown", on && each === slide);
  if (!on) return;
  const rows = all(slide, "[data-row]");
  const first = slide.id === at.slide && at.first < rows.length ? at.first : 0;
  for (const row of rows.slice(0, first)) row.hidden = true;
  const fits = rows.map((row) => row.getBoundingClientRect().bottom <= innerHeight);
  const next = fits.indexOf(false, first + 1);
  if (next > 0) for (const row of rows.slice(next)) row.hidden = true;
  at = { slide: slide.id, first, next: Math.max(next, 0) };
  turning = turning || setTimeout(turn, TURN_MILLISECONDS);
}

function turn() {
  clearTimeout(turning);
  turning = 0;
  const ids = all(document, "[data-public] [data-slide]").map((each) => each.id);
  const slide = at.next ? at.slide : ids[(ids.indexOf(at.slide) + 1) % ids.length];
  at = { slide, first: at.next, next: 0 };
  restoreHall();
}

/** @param {boolean} on */
function want(on) {
  wanted = on;
  restoreHall();
}

const isOn = () => document.documentElement.classList.contains("hall");

addEventListener("resize", restoreHall);
addEventListener("wheel", () => isOn() && want(false));
addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("[data-hall]")) want(!isOn());
  else if (isOn() && !target.closest("a, button")) want(false);
});
addEventListener("keydown", ({ key }) => {
  if (isOn() && key.startsWith("Arrow")) turn();
  else if (isOn() && key === "Escape") want(false);
});
