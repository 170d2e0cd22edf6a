// A live match: it plays back what has happened, then shows the true state and takes the answer.

import { AutoPlayButton } from "./auto-play-button.js";
import { Clocks } from "./clocks.js";
import { Controls } from "./controls.js";
import { ask, sheet, toast } from "./dialogs.js";
import { fill, pause, tool, write } from "./dom.js";
import { isSecondTap } from "./double-taps.js";
import { listen } from "./gestures.js";
import { openMenu } from "./match-menu.js";
import { MatchView } from "./match-view.js";
import { Moving } from "./moving.js";
import { hasOpened, isNewGame, playBack } from "./playback.js";
import { remembered } from "./settings.js";
import { TableView } from "./table.js";
import { askBeforeClosing, isSeen, leave } from "./telegram.js";
import { Throwing } from "./throwing.js";

/** @import { Match, Message, Moves, Page, Seat } from "./types" */

/** How long a playback may keep a player's own clock waiting. The server waits for 2 s in all. */
const LONGEST_SHOW_MILLISECONDS = 1300;
/** How long a result stands before the next game or round may take its place. */
const RESULT_MILLISECONDS = 4000;
const PLAY_OUT_PACE = 0.6;

export class MatchScreen {
  /** The state on the screen. @type {Match | null} */
  #shown = null;
  /** @type {Match | null} */
  #newest = null;
  #arrivedAt = 0;
  #resultAt = -Infinity;
  /** @type {Moves | null} */
  #moves = null;
  /** @type {Moving | null} */
  #moving = null;
  #animating = false;
  #listeners = new AbortController();

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.table = new TableView(
      page,
      () => this.back(),
      () => this.#draw(),
    );
    this.clocks = new Clocks(this.table);
    this.throwing = new Throwing(page);
    this.controls = new Controls(page, this.table, {
      changed: () => this.#draw(),
      throw: () => this.#throw(),
    });
    this.autoPlay = new AutoPlayButton(page, this.table.aside, (on) => this.#playOut(on));
    this.view = new MatchView(page, this.table, this.controls);
    fill(
      this.table.corner,
      tool("☰", page.words.more, () => this.#openMenu()),
    );
    listen(this.table, {
      tap: (point) => this.#tap(point),
      drag: (point, spot) => this.#input?.drag(point, spot),
      drop: (point, to, slip) => this.#throw() || this.#input?.drop(point, to, slip),
    });
    const { signal } = this.#listeners;
    addEventListener("seen", () => this.#seen(), { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
    this.#announce();
  }

  get isOver() {
    return this.#shown !== null && this.#shown.clock === null;
  }

  get isBusy() {
    const fresh = Date.now() - this.#resultAt < RESULT_MILLISECONDS;
    return this.#shown?.seat !== null && (!this.isOver || fresh);
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "moves") this.#moves = message;
    else if (message.type === "why") toast(message.text);
    else if (message.type === "answer") this.controls.answered(message);
    else if (message.type === "match") {
      if (message.decision !== this.#newest?.decision) this.#arrivedAt = performance.now();
      const [before, ended] = [this.#newest, message.card && !this.#newest?.card];
      this.#newest = message;
      this.controls.follow(message);
      if (message.clock) this.clocks.set(message.clock, message.seat);
      if (ended || !this.#mayHold || (before && hasOpened(before, message)))
        this.throwing.release();
      if (!this.#isUrgent) this.#acknowledge(message);
      this.#catchUp();
    }
  }

  /** The decision's number makes a repeated action harmless. */
  reconnected() {
    this.#announce();
    if (this.#shown) this.throwing.report(this.#shown);
    if (!this.controls.resend() && this.#moving) this.page.send(this.#moving.message("draft"));
  }

  back() {
    const home = () => leave("/app/");
    if (isTicking(this.#newest)) ask(this.page.words, this.page.words.leave, home);
    else home();
  }

  close() {
    this.#listeners.abort();
    this.clocks.close();
    this.#moving?.stop();
    this.#newest = this.#shown = null;
    askBeforeClosing(false);
  }

  /** Whether this player's clock is about to run. */
  get #isUrgent() {
    return isTicking(this.#newest) && this.#newest?.actor === this.#newest?.seat;
  }

  /** Whether a playback may wait for the player: no clock does, and no later roll of theirs lies thrown. */
  get #mayHold() {
    const match = this.#newest;
    return !(this.#isUrgent || (match?.actor === match?.seat && match?.roll && !match.unthrown));
  }

  /** Whether the player is to throw the dice of the move that is asked. */
  get #isToThrow() {
    return this.#shown !== null && this.throwing.isDue(this.#shown);
  }

  /** The move being made, unless it has been sent or is made for the player. */
  get #input() {
    const busy =
      this.controls.pending || this.#animating || this.autoPlay.playingOut || this.#isToThrow;
    return busy ? null : this.#moving;
  }

  #seen() {
    if (!isSeen()) {
      this.#playOut(false);
      this.#moving?.hurry();
      this.throwing.release();
    }
    this.#announce();
    this.#goOn();
  }

  #announce() {
    this.page.send({ action: isSeen() ? "here" : "away" });
    this.#acknowledge(this.#isUrgent ? this.#shown : this.#newest);
  }

  /** @param {Match | null} match */
  #acknowledge(match) {
    const version = match?.version ?? null;
    if (version !== null && isSeen()) this.page.send({ action: "shown", decision: version });
  }

  async #catchUp() {
    if (this.#animating) return;
    this.#animating = true;
    do {
      const [before, match] = [this.#shown, this.#newest];
      if (match && match !== before) await this.#advance(before, match);
      await this.#landDice();
    } while (this.#newest !== this.#shown);
    this.#animating = false;
    this.#draw();
    if (this.#isUrgent) this.#acknowledge(this.#shown);
    this.#goOn();
  }

  /** @param {Match | null} before @param {Match} match */
  async #advance(before, match) {
    const late = this.#isUrgent ? match.clock?.running : !this.#mayHold;
    const opened = before ? hasOpened(before, match) : isNewGame(match) && !late;
    if (opened) this.view.setUp(match);
    if ((opened || (before && before.events !== match.events)) && isSeen()) {
      this.view.askNothing();
      await playBack(this.table, before, match, this.#moving?.turn.complete ?? false, {
        pace: (usual) => this.#pace(usual),
        thrown: (seat) => this.#waitForThrow(seat),
      });
      if (!this.#newest) return;
    }
    this.#shown = match;
    this.#follow(before, match);
    const won = match.card?.won ?? null;
    if (before && !before.card && won !== null) {
      this.#resultAt = Date.now();
      this.#render(match);
      this.view.card.announce(won);
      // In a relaxed match the next game may have begun while the player was throwing.
      if (this.#newest?.actor && !this.#isUrgent && isSeen()) await pause(RESULT_MILLISECONDS);
    }
  }

  /** @param {Match | null} before @param {Match} match */
  #follow(before, match) {
    const { page, table } = this;
    if (before && !before.next && match.next) return page.go(match.next);
    this.view.follow(before, match);
    if (!before && !match.unthrown && !isNewGame(match)) this.throwing.lands(match);
    if (isTicking(before) !== isTicking(match)) askBeforeClosing(isTicking(match));
    if (!match.clock) this.clocks.set(null, null);
    this.autoPlay.playingOut &&= match.race;
    const own = match.actor !== null && match.actor === match.seat && match.turn === match.seat;
    const moves = own && match.roll && this.#moves?.decision === match.decision && this.#moves;
    if (moves && this.#moving?.isFor(match)) return;
    this.#moving?.stop();
    this.#moving = moves
      ? new Moving(page, table, match, moves, {
          changed: () => this.#draw(),
          finished: (move) => {
            this.autoPlay.moves += 1;
            this.controls.send(move);
          },
          timeLeft: () => this.clocks.left,
        })
      : null;
  }

  /** Tumble in a roll that has been thrown and not yet shown. */
  async #landDice() {
    const match = this.#shown;
    if (!(match?.roll && this.throwing.lands(match))) return;
    this.view.draw(match, null, false);
    if (match.actor !== match.seat) write(this.table.status, "");
    if (isSeen()) await this.table.dice.tumble(match.turn, match.roll, this.#pace(0));
  }

  /** @param {number} usual */
  #pace(usual) {
    const left = LONGEST_SHOW_MILLISECONDS - (performance.now() - this.#arrivedAt);
    const most = this.autoPlay.playingOut ? PLAY_OUT_PACE : 1;
    return this.#isUrgent && usual ? Math.min(Math.max(left, 0) / usual, most) : most;
  }

  /** @param {Seat} seat */
  async #waitForThrow(seat) {
    const own = seat === this.#newest?.seat || this.#newest?.near !== undefined;
    if (!own || !this.#mayHold || this.#throwsAlone || !isSeen()) return;
    this.view.askToThrow(seat);
    const thrown = this.throwing.hold();
    if (this.#newest?.card) this.throwing.releaseSoon();
    await thrown;
    this.view.askNothing();
  }

  get #throwsAlone() {
    return this.autoPlay.playingOut || remembered("autoThrow");
  }

  /** Returns whether there were dice to throw. */
  #throw() {
    if (this.throwing.release()) return true;
    if (!(this.#shown && this.#isToThrow) || this.#animating) return false;
    this.throwing.throw(this.#shown);
    this.#catchUp();
    return true;
  }

  /** Do what the player has left to the page. */
  #goOn() {
    if (!isSeen() || (this.#throwsAlone && this.#throw())) return;
    if (this.autoPlay.playingOut && !this.#animating && !this.controls.pending)
      this.#moving?.playPlainly();
  }

  /** @param {boolean} on */
  #playOut(on) {
    if (this.autoPlay.playingOut && !on && !this.controls.pending) this.#moving?.beginAgain();
    this.autoPlay.playingOut = on;
    this.autoPlay.show();
    this.#draw();
    this.#goOn();
  }

  #draw() {
    if (this.#shown && !this.#animating) this.#render(this.#shown);
  }

  /** @param {Match} match */
  #render(match) {
    const toThrow = this.#isToThrow;
    this.view.draw(match, toThrow ? null : this.#moving, toThrow, this.autoPlay.playingOut);
    this.autoPlay.show(match);
  }

  #openMenu() {
    const changed = () => {
      this.#draw();
      this.#goOn();
    };
    if (this.#newest)
      openMenu(this.page, this.#newest, (each) => this.controls.offered(each), changed);
  }

  /** @param {number | null} point */
  #tap(point) {
    if (this.#throw()) return;
    if (this.#input && point !== null) this.#input.tap(point);
    else if (this.#input) this.#input.tapDice();
    else if (this.#shown && this.controls.canRoll(this.#shown) && !isSecondTap()) this.#pressMain();
  }

  #pressMain() {
    const main = this.table.root.querySelector(".primary");
    if (main instanceof HTMLElement) main.click();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const presses = [" ", "Enter"].includes(event.key);
    const onButton = event.target instanceof HTMLButtonElement && presses;
    // The checkers take the keys from a button that a pointer has left in focus.
    if (!sheet.open && event.key.startsWith("Arrow") && event.target instanceof HTMLElement)
      event.target.blur();
    if (sheet.open || onButton || event.ctrlKey || event.metaKey || event.altKey) return;
    if (presses && (event.repeat || this.#throw())) event.preventDefault();
    else if (event.key === "Enter") this.#pressMain();
    else if (this.#input?.key(event)) event.preventDefault();
  }
}

/** Whether it is the player's own match, with clocks that run. @param {Match | null} match */
function isTicking(match) {
  return Boolean(match?.timed && match.seat && match.actor);
}
