// The player's own move, by touch or keyboard, and why a try at it was refused.
import { toast } from "./dialogs.js";
import { playSound } from "./feedback.js";
import { after, BAR, OFF, opposite, other } from "./positions.js";
import { Turn } from "./turn.js";

/** @import { Match, Moves, Page, Seat } from "./types" */
/** @import { TableView } from "./table.js" */

export class Moving {
  /** The checker that the keyboard has picked. @type {number | null} */
  #chosen = null;

  /** @param {Page} page @param {TableView} view @param {Match} match @param {Moves} moves @param {() => void} changed */
  constructor(page, view, match, moves, changed) {
    this.page = page;
    this.view = view;
    this.match = match;
    this.changed = changed;
    this.turn = new Turn(moves.stages, match.roll ?? []);
    this.turn.resume(moves.draft);
  }

  get seat() {
    return /** @type {Seat} */ (this.match.seat);
  }

  get position() {
    return after(this.match.variant, this.match.position, this.seat, this.turn.steps);
  }

  /** The move so far, as an action. @param {string} action */
  message(action) {
    return {
      action,
      decision: this.match.decision,
      steps: this.turn.steps.map(([source, die]) => [source, die]),
    };
  }

  draw() {
    this.view.showPosition(this.position);
    this.view.board.light(
      this.turn.sources,
      this.#chosen === null ? [] : this.#targets(this.#chosen),
      this.#chosen,
    );
  }

  tapDice() {
    this.turn.swap();
    this.changed();
  }

  /** @param {number} point */
  tap(point) {
    if (this.turn.tap(point)) this.#moved();
    else this.#refuse(point);
  }

  /** @param {number} point @param {import("./geometry.js").Spot} spot */
  drag(point, spot) {
    if (!this.position[this.seat].includes(point)) return;
    this.view.board.hold(point, spot);
    this.view.board.light([], this.#targets(point));
  }

  /** @param {number} point @param {number | null} to */
  drop(point, to) {
    if (to !== null && this.turn.drop(point, to)) return this.#moved();
    if (to !== null && to !== point) this.#refuse(point, to);
    this.changed();
  }

  undo() {
    this.turn.undo();
    this.#moved();
  }

  /** Returns whether the key was one of a move's. @param {KeyboardEvent} event */
  key(event) {
    const sources = this.turn.sources;
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const at = this.#chosen === null ? -1 : sources.indexOf(this.#chosen);
    if (step && sources.length) {
      this.#chosen = sources.at(at < 0 ? 0 : (at + step) % sources.length) ?? null;
      this.changed();
    } else if (event.key === " " && at >= 0) this.tap(sources[at]);
    else if (event.code === "KeyS") this.tapDice();
    else if (event.key === "Backspace") this.undo();
    else return false;
    return true;
  }

  /** @param {number} point */
  #targets(point) {
    return [...this.turn.routes(point).keys()];
  }

  #moved() {
    if (this.#chosen !== null && !this.turn.sources.includes(this.#chosen))
      this.#chosen = this.turn.sources[0] ?? null;
    playSound(this.turn.steps.at(-1)?.[2] ? "hit" : "step");
    toast("");
    this.page.send(this.message("draft"));
    this.changed();
  }

  /** The server gives the reason, since only it knows the rules. @param {number} point @param {number} [to] */
  #refuse(point, to) {
    const { words } = this.page;
    const theirs =
      point !== OFF &&
      point !== BAR &&
      this.position[other(this.seat)].includes(opposite(this.match.variant, point));
    const unused = this.turn.dice.filter((_, at) => !this.turn.used[at]);
    const die = to === undefined || to === OFF ? null : point - to;
    if (!this.position[this.seat].includes(point)) {
      if (theirs) toast(words.notYours);
      return;
    }
    playSound("refused");
    if (this.turn.complete) toast(words.howToConfirm);
    else if (die === null || unused.includes(die))
      this.page.send({ ...this.message("why"), source: point, die });
    else if (this.turn.sources.includes(point)) toast(words.noDie);
    else this.page.send({ ...this.message("why"), source: point });
  }
}
