// Keeps the second half of a double tap from pressing a button that has come up under the finger.
// The documents use it too, so it runs on Chromium 76.

/** For how long after a tap the finger may come down again in the same place. */
const LINGER_MILLISECONDS = 2000;
/** How long a button that appears there stays disabled. */
const GUARD_MILLISECONDS = 600;
const FINGER_PIXELS = 24;

/** A key that was pressed has no place, and so is everywhere. @typedef {{ at: number, x?: number, y?: number }} Tap */

/** @type {Tap} */
let last = { at: -Infinity };
/** @type {Tap} */
let beforeLast = last;
try {
  last = JSON.parse(sessionStorage.tap); // the tap that led to this page
} catch (_) {}

/** @param {Tap} tap */
function note(tap) {
  [beforeLast, last] = [last, tap];
  try {
    sessionStorage.tap = JSON.stringify(tap);
  } catch (_) {}
}

addEventListener("pointerdown", ({ x, y }) => note({ at: Date.now(), x, y }), true);
addEventListener("keydown", ({ key }) => key === "Enter" && note({ at: Date.now() }), true);

/** @param {Tap} tap @param {{ left: number, right: number, top: number, bottom: number }} box */
function lingersOver({ at, x, y }, { left, right, top, bottom }) {
  if (Math.abs(Date.now() - at) > LINGER_MILLISECONDS) return false;
  if (x === undefined || y === undefined) return true;
  return Math.max(left - x, x - right, top - y, y - bottom) < FINGER_PIXELS;
}

/** Whether the present tap comes soon after one in the same place. */
export function isSecondTap() {
  const { x = 0, y = 0 } = last;
  return lingersOver(beforeLast, { left: x, right: x, top: y, bottom: y });
}

/** Whether the last tap was in the upper half of the screen. */
export function tappedHigh() {
  return last.y !== undefined && last.y < innerHeight / 2;
}

/** Disable for a moment those of the new buttons that are under the finger. @param {Iterable<Element>} buttons */
export function guard(buttons) {
  const since = Date.now();
  for (const key of buttons) {
    if (!(key instanceof HTMLButtonElement) || key.disabled) continue;
    if (!lingersOver(last, key.getBoundingClientRect())) continue;
    const wait = () => {
      key.disabled = Math.abs(Date.now() - since) < GUARD_MILLISECONDS;
      key.classList.toggle("guarded", key.disabled);
      if (key.disabled) setTimeout(wait, 50);
    };
    wait();
  }
}
