// The buttons under a live board, and the one action that is on its way to the server.
import { ask, toast } from "./dialogs.js";
import { button, fill } from "./dom.js";
import { guard } from "./double-taps.js";

/** @import { Button, Match, Page } from "./types" */
/** @typedef {{ decision: number, action: string, value?: string }} Action */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {() => void} throw
 */

const ANSWERS = ["move", "say", "resign"];

export class Controls {
  /** An action that the server has not answered yet. @type {Action | null} */
  pending = null;
  #resent = false;
  /** @type {Match | null} */
  #match = null;
  #look = "";

  /** @param {Pick<Page, "words" | "send">} page @param {import("./table.js").TableView} view @param {Listener} listener */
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
    this.#match = match;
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
   * A button for what the server offers. One of the menu answers whichever decision is asked by
   * then, unless the menu no longer has it, as when a resignation's stake has changed.
   * @param {Button} offer @param {number} [decision]
   */
  offered({ label, action, value, style, ask: question }, decision = undefined) {
    const shown = this.#match?.decision ?? 0;
    const send = () => {
      const now = this.#match?.menu.some((each) => each.label === label) && this.#match.decision;
      const sent = { action, value, decision: decision ?? (now || shown) };
      if (style === "switch") this.page.send(sent);
      else this.send(sent);
    };
    return button(label, () => (question ? ask(this.page.words, question, send) : send()), style);
  }

  clear() {
    this.show("", () => []);
  }

  showThrow() {
    const roll = () => button(this.page.words.roll, this.listener.throw, "primary harmless");
    this.show("throw", () => [roll()]);
  }

  /** An answer to the opponent stands in another row than Roll and Confirm do. @param {Match} match */
  showOffers(match) {
    const asked = match.buttons.length > 0 && !this.canRoll(match);
    this.show([match.buttons, match.decision], () => this.offers(match), asked);
  }

  /** @param {import("./moving.js").Moving} moving */
  showMove(moving) {
    const [{ words }, { complete, steps }, { ending }] = [this.page, moving.turn, moving];
    this.show([moving.match.decision, complete, steps.length > 0, ending], () => {
      const undo = button(words.undo, () => moving.undo(), "harmless");
      const confirm = button(words.confirm, () => moving.finish(), "primary harmless");
      [undo.disabled, confirm.disabled] = [!steps.length, !complete];
      confirm.classList.toggle("ending", ending > 0);
      confirm.style.animationDuration = `${ending}ms`;
      return [undo, confirm];
    });
  }

  /** Rebuilding what has not changed would drop a press that is under way. @param {unknown} look @param {() => HTMLButtonElement[]} build */
  show(look, build, asked = false) {
    const sent = this.pending !== null;
    const described = JSON.stringify([look, sent]);
    if (described === this.#look) return;
    this.#look = described;
    const keys = build();
    for (const key of keys) key.disabled ||= sent;
    this.view.root.classList.toggle("asking", asked);
    fill(this.view.buttons, ...keys);
    guard(keys.filter((key) => !key.classList.contains("harmless")));
  }
}
