// The buttons under a live board, and the one action that is on its way to the server.
import { ask, toast } from "./dialogs.js";
import { button, fill } from "./dom.js";
import { guard } from "./double-taps.js";
import { remember, remembered } from "./settings.js";

/** @import { Button, Match, Page } from "./types" */
/** @typedef {{ decision: number, action: string, value?: string }} Action */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {() => void} throw
 * @property {(on: boolean) => void} playOut
 */

/** After so many presses of Confirm the player is shown, a few times, that they can do without. */
const [OFFER_FROM, OFFER_UNTIL] = [2, 6];
const ANSWERS = ["move", "say", "resign"];

export class Controls {
  /** An action that the server has not answered yet. @type {Action | null} */
  pending = null;
  playingOut = false;
  #resent = false;
  #decision = 0;
  #confirmed = 0;
  #look = "";

  /** @param {Page} page @param {import("./table.js").TableView} view @param {Listener} listener */
  constructor(page, view, listener) {
    this.page = page;
    this.view = view;
    this.listener = listener;
  }

  /** @param {Action} action */
  send(action) {
    if (this.pending) return;
    [this.pending, this.#resent] = [action, false];
    this.page.send(action);
    this.listener.changed();
  }

  /** Returns whether there was an action to send again. */
  resend() {
    this.#resent = this.pending !== null && ANSWERS.includes(this.pending.action);
    if (this.pending) this.page.send(this.pending);
    return this.pending !== null;
  }

  /** @param {{ text: string, refused: boolean }} answer */
  answered({ text, refused }) {
    // An answer that is sent again is refused if it went through, and the board shows what did.
    if (text && !this.#resent) toast(text);
    // A move stays pending until the next question comes, so that nothing flickers.
    if (refused || this.pending?.action !== "move") this.pending = null;
    this.listener.changed();
  }

  /** @param {Match} match The newest state. */
  follow(match) {
    this.#decision = match.decision;
    if (this.pending && this.pending.decision !== match.decision) this.pending = null;
  }

  /** @param {Match} match */
  canRoll(match) {
    return match.buttons.some((each) => each.value === "roll");
  }

  /** @param {Match} match */
  offers(match) {
    return match.buttons.map((each) => this.offered(each, match.decision));
  }

  /**
   * A button for what the server offers. One that names no decision answers whichever is asked by
   * then, but a game's resignation is always for the stake that was shown.
   * @param {Button} offer @param {number} [decision]
   */
  offered({ label, action, value, style, ask: question }, decision = undefined) {
    const asked = decision ?? (action === "resign" ? this.#decision : undefined);
    const send = () => {
      const sent = { action, value, decision: asked ?? this.#decision };
      if (style === "switch") this.page.send(sent);
      else this.send(sent);
    };
    return button(label, () => (question ? ask(this.page.words, question, send) : send()), style);
  }

  clear() {
    this.#show("", () => [this.#stopKey()]);
  }

  /** @param {boolean} race */
  showThrow(race) {
    const roll = () => button(this.page.words.roll, this.listener.throw, "primary harmless");
    this.#show(["throw", race], () => [race && this.#playOutKey(), roll()]);
  }

  /** An answer to the opponent stands in another row than Roll and Confirm do. @param {Match} match */
  showOffers(match) {
    const asked = match.buttons.length > 0 && !this.canRoll(match);
    const keys = () => (match.buttons.length ? this.offers(match) : [this.#stopKey()]);
    this.#show(match.buttons.length ? [match.buttons, match.decision] : "", keys, asked);
  }

  /** @param {import("./moving.js").Moving} moving @param {boolean} race */
  showMove(moving, race) {
    if (this.playingOut) return this.clear();
    const [{ words }, { complete, steps }] = [this.page, moving.turn];
    const confirm = () => {
      this.#confirmed += 1;
      moving.finish();
    };
    const doWithout = () => {
      remember("autoConfirm");
      remember("choseConfirm");
      toast(words.autoConfirmOn);
      this.listener.changed();
    };
    const tired = this.#confirmed >= OFFER_FROM && this.#confirmed < OFFER_UNTIL;
    const offer = tired && !steps.length && !remembered("choseConfirm");
    this.#show([moving.match.decision, complete, steps.length > 0, moving.ending, offer], () => {
      const undo = button(words.undo, () => moving.undo(), "harmless");
      const main = button(
        words.confirm,
        confirm,
        `primary harmless${moving.ending ? " ending" : ""}`,
      );
      [undo.disabled, main.disabled] = [!steps.length, !complete];
      main.style.animationDuration = `${moving.ending}ms`;
      if (race && !steps.length) return [this.#playOutKey(), main];
      return [offer ? button(words.offerAutoConfirm, doWithout, "suggestion") : undo, main];
    });
  }

  #playOutKey() {
    return button(this.page.words.playOut, () => this.listener.playOut(true));
  }

  #stopKey() {
    return this.playingOut && button(this.page.words.stop, () => this.listener.playOut(false));
  }

  /** Rebuilding what has not changed would drop a press that is under way. @param {unknown} look @param {() => (HTMLButtonElement | false)[]} build */
  #show(look, build, asked = false) {
    const sent = Boolean(look && this.pending);
    const described = JSON.stringify([look, sent, this.playingOut]);
    if (described === this.#look) return;
    this.#look = described;
    const keys = build().filter((key) => key !== false);
    for (const key of keys) key.disabled ||= sent;
    this.view.root.classList.toggle("asking", asked);
    fill(this.view.buttons, ...keys);
    guard(keys.filter((key) => !key.classList.contains("harmless")));
  }
}
