// Whose throw it is on this page, and whether the dice on the table have landed.
// The server has made every roll already, so a throw only shows one.
import { remember } from "./settings.js";

/** @import { Match, Page } from "./types" */

/** How long a game that is over waits for one of its last throws. */
const LONGEST_HOLD_MILLISECONDS = 8000;

export class Throwing {
  /** The numbers of the roll that the player has just thrown, and of the last to land. */
  #thrown = -1;
  #landed = -1;
  /** Lets a playback go on that waits at a roll which left the player no choice. @type {(() => void) | null} */
  #release = null;

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Whether the dice of the move that is asked have yet to be thrown. @param {Match} match */
  isDue(match) {
    return match.unthrown && match.roll !== null && this.#thrown !== match.rolled;
  }

  /** @param {Match} match */
  throw(match) {
    this.#thrown = match.rolled;
    remember("threw");
    this.report(match);
  }

  /** Tell the server of a throw that it may not have heard of. @param {Match} match */
  report(match) {
    if (match.unthrown && this.#thrown === match.rolled)
      this.page.send({ action: "throw", decision: match.decision });
  }

  /** Says once of each thrown roll that it is to tumble in now. @param {Match} match */
  lands(match) {
    // A move that is taken back brings the same numbers round again.
    if (!match.unthrown) this.#thrown = -1;
    if (!match.roll || this.#landed === match.rolled || this.isDue(match)) return false;
    this.#landed = match.rolled;
    return true;
  }

  /** Wait for a throw. */
  hold() {
    return new Promise((go) => {
      this.#release = () => go(null);
    });
  }

  /** Returns whether a playback was waiting. */
  release() {
    const waiting = this.#release;
    this.#release = null;
    waiting?.();
    return waiting !== null;
  }

  /** Throw for the player in a while, so that a result is not kept from them. */
  releaseSoon() {
    const waiting = this.#release;
    setTimeout(() => this.#release === waiting && this.release(), LONGEST_HOLD_MILLISECONDS);
  }
}
