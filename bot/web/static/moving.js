// The player's own move, by touch or keyboard, and why a try at it was refused.
import { toast } from "./dialogs.js";
import { reducedMotion } from "./dom.js";
import { STEP_MILLISECONDS } from "./playback.js";
import { after, BAR, OFF, opposite, other } from "./positions.js";
import { remember, remembered } from "./settings.js";
import { playSound } from "./sounds.js";
import { Turn } from "./turn.js";

/** @import { Match, Moves, Page, Seat } from "./types" */
/** @import { Spot } from "./geometry.js" */
/** @import { TableView } from "./table.js" */
/** @typedef {Pick<Match, "variant" | "position" | "seat" | "roll" | "decision">} Asked */
/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(move: { action: string, decision: number, steps: number[][] }) => void} finished
 * @property {() => number} timeLeft On the player's clock, in milliseconds.
 */

/** The moment in which a last step can be undone. It is cut short to leave time on the clock. */
const [UNDO_MILLISECONDS, SPARE_MILLISECONDS] = [1500, 1000];

export class Moving {
  /** If the turn is about to end by itself, how many milliseconds it was given. */
  ending = 0;
  /** The checker that the keyboard has picked. @type {number | null} */
  #chosen = null;
  /** @type {{ point: number, spot: Spot } | null} */
  #held = null;
  /** For what the page is about to do by itself. */
  #timer = 0;

  /** @param {Pick<Page, "words" | "send">} page @param {TableView} view @param {Asked} match @param {Omit<Moves, "type" | "decision">} moves @param {Listener} listener */
  constructor(page, view, match, moves, listener) {
    this.page = page;
    this.view = view;
    this.match = match;
    this.plain = moves.plain;
    this.listener = listener;
    this.turn = new Turn(moves.stages, match.roll ?? []);
    this.turn.resume(moves.draft);
  }

  /** Whether a later state still asks for this move. @param {Match} match */
  isFor({ decision, position, turn }) {
    const same = String(this.match.position[turn]) === String(position[turn]);
    return same && this.match.decision === decision;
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
    const [held, chosen] = [this.#held, this.#held?.point ?? this.#chosen];
    if (held) this.view.board.hold(held.point, held.spot);
    const targets = chosen === null ? [] : this.#targets(chosen);
    this.view.board.light(held ? [] : this.turn.sources, targets, chosen);
  }

  tapDice() {
    this.turn.swap();
    this.listener.changed();
  }

  /** @param {number} point */
  tap(point) {
    if (this.turn.tap(point)) this.#stepped();
    else this.#refuse(point);
  }

  /** @param {number} point @param {Spot} spot */
  drag(point, spot) {
    if (!this.position[this.seat].includes(point)) return;
    if (this.#held?.point !== point) this.view.board.light([], this.#targets(point));
    this.#held = { point, spot };
    this.view.board.hold(point, spot);
  }

  /** @param {number} point @param {number | null} to @param {boolean} slip */
  drop(point, to, slip) {
    this.#held = null;
    if (to !== null && this.turn.drop(point, to)) return this.#stepped();
    if (slip) this.tap(point);
    else if (to !== null && to !== point) this.#refuse(point, to);
    this.listener.changed();
  }

  undo() {
    this.stop();
    this.turn.undo();
    this.#moved();
  }

  finish() {
    this.stop();
    remember("moved");
    this.listener.finished(this.message("move"));
  }

  /** End the turn now, if it was about to end. */
  hurry() {
    if (this.ending) this.finish();
  }

  /** Call off whatever the page was about to do by itself. */
  stop() {
    clearTimeout(this.#timer);
    this.#timer = this.ending = 0;
  }

  /** Make the server's plain play of a race, a step at a time. */
  playPlainly() {
    if (this.#timer) return;
    const next = () => {
      if (this.turn.complete) return this.finish();
      this.turn.resume([this.plain[this.turn.steps.length]]);
      this.#moved();
      this.#timer = setTimeout(next, reducedMotion.matches ? 0 : STEP_MILLISECONDS);
    };
    this.beginAgain();
    next();
  }

  beginAgain() {
    this.stop();
    this.turn.reset();
    this.page.send(this.message("draft"));
  }

  /** Returns whether the key was one of a move's. @param {KeyboardEvent} event */
  key(event) {
    const sources = this.turn.sources;
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const at = this.#chosen === null ? -1 : sources.indexOf(this.#chosen);
    if (step && sources.length) {
      this.#chosen = sources.at(at < 0 ? 0 : (at + step) % sources.length) ?? null;
      this.listener.changed();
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

  #stepped() {
    if (this.turn.complete && remembered("autoConfirm")) {
      const spare = this.listener.timeLeft() - SPARE_MILLISECONDS;
      this.ending = Math.max(Math.min(UNDO_MILLISECONDS, spare), 1);
      this.#timer = setTimeout(() => this.finish(), this.ending);
    }
    this.#moved();
  }

  #moved() {
    if (this.#chosen !== null && !this.turn.sources.includes(this.#chosen))
      this.#chosen = this.turn.sources[0] ?? null;
    playSound(this.turn.steps.at(-1)?.[2] ? "hit" : "step");
    toast("");
    this.page.send(this.message("draft"));
    this.listener.changed();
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
    if (this.turn.complete && this.turn.steps.length) toast(words.howToConfirm);
    else if (die === null || unused.includes(die))
      this.page.send({ ...this.message("why"), source: point, die });
    else if (this.turn.sources.includes(point)) toast(words.noDie);
    else this.page.send({ ...this.message("why"), source: point });
  }
}
