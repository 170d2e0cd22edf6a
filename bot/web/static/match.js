// A live match: it plays back what has happened, then shows the true state and takes the answer.
import { CardView } from "./card.js";
import { Clocks } from "./clocks.js";
import { Controls } from "./controls.js";
import { ask, sheet, toast } from "./dialogs.js";
import { diceOf, UNTHROWN } from "./dice.js";
import { element, fill, pause, tool, write } from "./dom.js";
import { isSecondTap } from "./double-taps.js";
import { listen } from "./gestures.js";
import { openMenu } from "./match-menu.js";
import { Moving } from "./moving.js";
import { hasOpened, isNewGame, playBack } from "./playback.js";
import { other } from "./positions.js";
import { remember, remembered } from "./settings.js";
import { TableView } from "./table.js";
import { askBeforeClosing, isSeen, leave, openChat } from "./telegram.js";

/** @import { Match, Message, Moves, Page, Seat } from "./types" */

/** How long a playback may keep a player's own clock waiting. The server waits for 2 s in all. */
const LONGEST_SHOW_MILLISECONDS = 1300;
/** How long a result stands before the next game or round may take its place. */
const RESULT_MILLISECONDS = 4000;
/** How long a game that is over waits for one of its last throws. */
const LONGEST_HOLD_MILLISECONDS = 8000;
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
  /** The numbers of the last roll that this player has thrown, and of the last to land. */
  #thrown = -1;
  #landed = -1;
  /** A roll that leaves no choice is played already, and its playback waits for a throw. @type {{ go: () => void } | null} */
  #held = null;
  #animating = false;
  #playingOut = false;
  #listeners = new AbortController();

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.view = new TableView(
      page,
      () => this.back(),
      () => this.#draw(),
    );
    this.clocks = new Clocks(this.view);
    this.card = new CardView(page, this.view);
    this.controls = new Controls(page, this.view, {
      changed: () => this.#draw(),
      throw: () => this.#throw(),
      playOut: (on) => this.#playOut(on),
    });
    fill(
      this.view.corner,
      tool("☰", page.words.more, () => this.#openMenu()),
    );
    listen(this.view, {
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
      if (this.#newest && hasOpened(this.#newest, message)) this.#held?.go();
      this.#newest = message;
      this.controls.follow(message);
      if (message.clock) this.clocks.set(message.clock, message.seat);
      if (!this.#mayHold) this.#held?.go();
      if (!this.#isUrgent) this.#acknowledge(message);
      this.#catchUp();
    }
  }

  /** The decision's number makes a repeated action harmless. */
  reconnected() {
    this.#announce();
    if (this.#shown?.unthrown && this.#thrown === this.#shown.rolled) this.#sendThrow(this.#shown);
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
    const match = this.#shown;
    return Boolean(this.#moving && match?.unthrown && this.#thrown !== match.rolled);
  }

  /** The move being made, unless it has been sent or is made for the player. */
  get #input() {
    const busy = this.controls.pending || this.#animating || this.#playingOut || this.#isToThrow;
    return busy ? null : this.#moving;
  }

  #seen() {
    if (!isSeen()) {
      this.#playOut(false);
      this.#moving?.hurry();
      this.#held?.go();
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
    const late = this.#isUrgent && match.clock?.running;
    const opened = before ? hasOpened(before, match) : isNewGame(match) && !late;
    if (opened) this.#setUp(match);
    if ((opened || (before && before.events !== match.events)) && isSeen()) {
      this.controls.clear();
      write(this.view.status, "");
      write(this.view.note, "");
      await playBack(this.view, before, match, this.#moving?.turn.complete ?? false, {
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
      this.card.announce(won);
      // In a relaxed match the next game may have begun while the player was throwing.
      if (this.#newest?.actor && !this.#isUrgent && isSeen()) await pause(RESULT_MILLISECONDS);
    }
  }

  /** Clear the table for a new game. @param {Match} match */
  #setUp(match) {
    this.view.arrange(match, match);
    this.view.board.markPlay(null);
    for (const seat of [match.turn, other(match.turn)]) this.view.dice.show(seat, null);
    this.card.show({ ...match, card: null }, () => [], false);
  }

  /** @param {Match | null} before @param {Match} match */
  #follow(before, match) {
    const { page, view } = this;
    if (before && !before.next && match.next) return page.go(match.next);
    if (before && match.remark && match.remark.number !== before.remark?.number)
      fill(view.plates[match.remark.seat].remark, element("span", "", match.remark.text));
    const { chat } = match;
    if (!before && !match.unthrown && !isNewGame(match)) this.#landed = match.rolled;
    if (isTicking(before) !== isTicking(match)) askBeforeClosing(isTicking(match));
    if (before?.chat !== chat)
      fill(view.tools, chat && tool("💬", page.words.chat, () => openChat(chat)));
    if (!match.clock) this.clocks.set(null, null);
    this.#playingOut &&= match.race;
    const own = match.actor !== null && match.actor === match.seat && match.turn === match.seat;
    const moves = own && match.roll && this.#moves?.decision === match.decision && this.#moves;
    if (moves && this.#moving?.isFor(match)) return;
    this.#moving?.stop();
    this.#moving = moves
      ? new Moving(page, view, match, moves, {
          changed: () => this.#draw(),
          finished: (move) => this.controls.send(move),
          timeLeft: () => this.clocks.left,
        })
      : null;
  }

  /** Tumble in a roll that has been thrown and not yet shown. */
  async #landDice() {
    const match = this.#shown;
    if (!match?.roll || this.#landed === match.rolled || this.#isToThrow) return;
    this.#render(match, true);
    this.#landed = match.rolled;
    if (isSeen()) await this.view.dice.tumble(match.turn, match.roll, this.#pace(0));
  }

  /** @param {number} usual */
  #pace(usual) {
    const left = LONGEST_SHOW_MILLISECONDS - (performance.now() - this.#arrivedAt);
    const most = this.#playingOut ? PLAY_OUT_PACE : 1;
    return this.#isUrgent && usual ? Math.min(Math.max(left, 0) / usual, most) : most;
  }

  /** @param {Seat} seat */
  async #waitForThrow(seat) {
    const own = seat === this.#newest?.seat || this.#newest?.near !== undefined;
    if (!own || !this.#mayHold || this.#throwsAlone || !isSeen()) return;
    await new Promise((go) => {
      if (this.#newest?.card) setTimeout(go, LONGEST_HOLD_MILLISECONDS);
      this.#held = { go: () => go(null) };
      this.view.dice.show(seat, UNTHROWN);
      write(this.view.status, this.page.words.yourMove);
      write(this.view.note, remembered("threw") ? "" : this.page.words.howToThrow);
      this.controls.showThrow(this.#shown?.race ?? false);
    });
    this.#held = null;
    write(this.view.note, "");
    this.controls.clear();
  }

  get #throwsAlone() {
    return this.#playingOut || remembered("autoThrow");
  }

  /** Returns whether there were dice to throw. */
  #throw() {
    const match = this.#shown;
    if (this.#held) this.#held.go();
    else if (match && this.#isToThrow && !this.#animating) {
      this.#thrown = match.rolled;
      this.#sendThrow(match);
      this.#catchUp();
    } else return false;
    remember("threw");
    return true;
  }

  /** @param {Match} match */
  #sendThrow(match) {
    this.page.send({ action: "throw", decision: match.decision });
  }

  /** Do what the player has left to the page. */
  #goOn() {
    if (!isSeen() || (this.#throwsAlone && this.#throw())) return;
    if (this.#playingOut && !this.#animating && !this.controls.pending) this.#moving?.playPlainly();
  }

  /** @param {boolean} on */
  #playOut(on) {
    if (this.#playingOut && !on) this.#moving?.stop();
    this.#playingOut = on;
    this.controls.playingOut = on;
    this.#draw();
    this.#goOn();
  }

  #draw() {
    if (this.#shown && !this.#animating) this.#render(this.#shown);
  }

  /** @param {Match} match @param {boolean} [tumbling] The roll must not be given away yet. */
  #render(match, tumbling = false) {
    const { view, controls } = this;
    const moving = tumbling || this.#isToThrow ? null : this.#moving;
    view.arrange(match, match);
    view.board.geometry.mover = match.seat ?? "white";
    view.showTurn(match.actor);
    if (moving) moving.draw();
    else {
      view.showPosition(match.position);
      view.board.light([]);
    }
    const last = match.lastEvents.findLast(Boolean);
    const theirs = last && "steps" in last && last.seat !== match.seat;
    const play = theirs && !moving?.turn.steps.length ? last : null;
    view.board.markPlay(play);
    const waiting = this.#isToThrow || controls.canRoll(match);
    const lying = match.roll && { values: diceOf(match.roll) };
    const own = moving && { values: [...moving.turn.dice], used: moving.turn.used };
    view.dice.show(match.turn, waiting ? UNTHROWN : (own ?? lying));
    const played = play && play.seat !== match.turn && diceOf(play.roll);
    view.dice.show(other(match.turn), played ? { values: played, look: "played" } : null);
    write(view.status, tumbling && match.actor !== match.seat ? "" : match.status);
    write(view.note, tumbling ? "" : match.hint || this.#lesson(moving) || match.note);
    view.note.classList.toggle("hint", Boolean(match.hint));
    this.card.show(match, () => controls.offers(match), controls.pending !== null);
    controls.playingOut = this.#playingOut;
    if (tumbling || match.card) controls.clear();
    else if (this.#isToThrow) controls.showThrow(match.race);
    else if (moving) controls.showMove(moving, match.race);
    else controls.showOffers(match);
  }

  /** @param {Moving | null} moving */
  #lesson(moving) {
    const { words } = this.page;
    if (this.#isToThrow) return remembered("threw") ? "" : words.howToThrow;
    if (!moving || remembered("moved")) return "";
    return moving.turn.complete ? words.howToConfirm : words.howToMove;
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
    if (point !== null) this.#input?.tap(point);
    else if (this.#input) this.#input.tapDice();
    else if (this.#shown && this.controls.canRoll(this.#shown) && !isSecondTap()) this.#pressMain();
  }

  #pressMain() {
    const main = this.view.root.querySelector(".primary");
    if (main instanceof HTMLElement) main.click();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const presses = [" ", "Enter"].includes(event.key);
    const onButton = event.target instanceof HTMLButtonElement && presses;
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
