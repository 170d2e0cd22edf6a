// The one button beside the text that leaves some of the work to the page.
// It keeps its place through a whole race, away from Undo, Roll and Confirm.
import { toast } from "./dialogs.js";
import { button, fill } from "./dom.js";
import { guard } from "./double-taps.js";
import { remember, remembered } from "./settings.js";

/** @import { Match, Page } from "./types" */

/** After so many moves the player is shown, a few times, that they can do without Confirm. */
const [OFFER_FROM, OFFER_UNTIL] = [2, 6];

export class AutoPlayButton {
  playingOut = false;
  moves = 0;
  #label = "";
  /** @type {Match | null} */
  #match = null;

  /** @param {Page} page @param {HTMLElement} place @param {(on: boolean) => void} playOut */
  constructor(page, place, playOut) {
    this.words = page.words;
    this.place = place;
    this.playOut = playOut;
  }

  /** @param {Match | null} match */
  show(match = this.#match) {
    const [label, action] = (match && this.#offer(match)) ?? ["", () => {}];
    this.#match = match;
    if (label === this.#label) return;
    this.#label = label;
    const press = () => {
      action();
      this.show();
    };
    fill(this.place, label && button(label, press));
    guard(this.place.children);
  }

  /** @param {Match} match @returns {[string, () => void] | null} */
  #offer({ seat, race, near, card }) {
    const { words } = this;
    if (!seat || card) return null;
    if (this.playingOut) return [words.stop, () => this.playOut(false)];
    if (race) return [near ? words.playOutBoth : words.playOut, () => this.playOut(true)];
    if (this.moves < OFFER_FROM || this.moves >= OFFER_UNTIL || remembered("choseConfirm"))
      return null;
    const doWithout = () => {
      remember("autoConfirm");
      remember("choseConfirm");
      toast(words.autoConfirmOn);
    };
    return [words.offerAutoConfirm, doWithout];
  }
}
