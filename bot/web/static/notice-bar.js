// The notice that stands over a board's title. One that calls the player takes them once the page is idle.
import { button, fill, part } from "./dom.js";
import { playSound } from "./sounds.js";
import { leave } from "./telegram.js";

const CALL_MILLISECONDS = 200;

/** The number of the newest notice that this page has heard of. @type {number | null} */
let lastNotice = null;
/** Looks again whether the player can be taken where a notice calls them. */
let calling = 0;

export function hideNotice() {
  clearInterval(calling);
  part("#notice").hidden = true;
}

/** @param {import("./types").Notice | null} notice @param {import("./types").Words} words @param {() => boolean | undefined} isBusy */
export function showNotice(notice, words, isBusy) {
  const [bar, last] = [part("#notice"), lastNotice];
  lastNotice = Math.max(last ?? 0, notice?.number ?? 0);
  if (!notice) return hideNotice();
  // What was there before the page opened is on the documents, and would only be in the way.
  if (last === null ? !notice.opens : notice.number <= last) return;
  clearInterval(calling);
  if (notice.opens && last !== null) {
    playSound("hurry");
    calling = setInterval(() => {
      if (isBusy()) return;
      clearInterval(calling);
      leave(notice.path);
    }, CALL_MILLISECONDS);
  }
  const text = notice.text.split("\n").slice(0, 2).join("\n");
  const close = Object.assign(button("✕", hideNotice), { ariaLabel: words.close });
  fill(
    bar,
    button(text, () => leave(notice.path)),
    close,
  );
  bar.hidden = false;
}
