// A live match: it plays out what has happened, then shows the true state and takes the answer.
import { diceOf } from "./board.js";
import { Clocks } from "./clocks.js";
import { openSheet, sheet, toast } from "./dialogs.js";
import { button, element, fill, pause, reducedMotion } from "./dom.js";
import { playSound, remember, remembered } from "./feedback.js";
import { listen } from "./gestures.js";
import { openMenu } from "./match-menu.js";
import { Moving } from "./moving.js";
import { after } from "./positions.js";
import { TableView, upright } from "./table.js";
import { leave } from "./telegram.js";

/** @import { Button, Match, Message, Moves, Page, Play } from "./types" */

const STEP_MILLISECONDS = 200;
const ROLL_MILLISECONDS = 450;
const LONGEST_SHOW_MILLISECONDS = 1200;
/** A doubled tap must not press the button that has just taken the last one's place. */
const SETTLING_MILLISECONDS = 350;

export class MatchScreen {
  /** The state on the screen. @type {Match | null} */
  #shown = null;
  /** @type {Match | null} */
  #newest = null;
  /** @type {Moves | null} */
  #moves = null;
  /** @type {Moving | null} */
  #moving = null;
  /** An action that the server has not answered yet. @type {{ decision: number, action: string } | null} */
  #pending = null;
  #animating = false;
  #pressedAt = -Infinity;
  #buttons = "";
  #listeners = new AbortController();

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    const more = button(
      "☰",
      () => this.#shown && openMenu(page, this.#shown, (each) => this.#offered(each)),
      "more",
    );
    more.ariaLabel = page.words.more;
    this.view = new TableView(page, more);
    this.clocks = new Clocks(this.view);
    const { signal } = this.#listeners;
    document.addEventListener("visibilitychange", () => this.#announce(), { signal });
    upright.addEventListener("change", () => this.#draw(), { signal });
    addEventListener("keydown", (event) => this.#key(event), { signal });
    this.#announce();
  }

  get isOver() {
    return this.#shown !== null && this.#shown.clock === null;
  }

  get isIdle() {
    return this.isOver || this.#shown?.seat === null;
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === "moves") this.#moves = message;
    else if (message.type === "why") toast(message.text);
    else if (message.type === "answer") {
      if (message.text) toast(message.text);
      // An answer to the question stays pending until the next one comes, so that nothing flickers.
      if (message.refused || this.#pending?.action !== "move") this.#pending = null;
      if (message.refused) this.#draw();
    } else if (message.type === "match") {
      if (this.#pending && this.#pending.decision !== message.decision) this.#pending = null;
      this.#newest = message;
      this.clocks.set(message.clock, message.seat);
      if (!this.#animating) this.#catchUp();
    }
  }

  /** The decision's number makes a repeated action harmless. */
  reconnected() {
    this.#announce();
    if (this.#pending) this.page.send(this.#pending);
    else if (this.#moving) this.page.send(this.#moving.message("draft"));
  }

  close() {
    this.#listeners.abort();
    this.clocks.close();
    this.#newest = this.#shown = null;
  }

  #announce() {
    this.page.send({ action: document.hidden ? "away" : "here" });
    this.#acknowledge();
  }

  #acknowledge() {
    const version = this.#shown?.version ?? null;
    if (version !== null && !document.hidden)
      this.page.send({ action: "shown", decision: version });
  }

  async #catchUp() {
    this.#animating = true;
    while (this.#newest && this.#newest !== this.#shown) {
      const [before, match] = [this.#shown, this.#newest];
      if (before) await this.#playOut(before, match);
      if (!this.#newest) return;
      this.#shown = match;
      this.#follow(before, match);
    }
    this.#animating = false;
    this.#draw();
    this.#acknowledge();
  }

  /** Show, step by step, the plays between two states. @param {Match} before @param {Match} match */
  async #playOut(before, match) {
    const count = match.events - before.events;
    const news =
      count > 0 && count <= match.lastEvents.length ? match.lastEvents.slice(-count) : [];
    if (news.some((each) => each && "opened" in each) || document.hidden) return;
    const plays = /** @type {Play[]} */ (news.filter(Boolean));
    const made =
      this.#moving?.turn.complete && !plays[0]?.forced && plays[0]?.seat === before.seat
        ? plays.shift()
        : null;
    const usual = plays.reduce(
      (sum, play) => sum + ROLL_MILLISECONDS + play.steps.length * STEP_MILLISECONDS,
      0,
    );
    // The player's own time must not wait long, but a watcher's or a loser's can.
    const pace = match.version === null ? 1 : Math.min(LONGEST_SHOW_MILLISECONDS / usual, 1);
    let position = after(match.variant, before.position, before.turn, made?.steps ?? []);
    for (const [index, play] of plays.entries()) {
      this.#moving = null;
      this.view.board.light([]);
      this.view.board.markPlay(null);
      this.view.showTurn(play.seat);
      const seen = index === 0 && !made && before.roll !== null;
      if (
        !seen &&
        this.view.board.showDice(play.seat, diceOf(play.roll), [], `${match.events}/${index}`)
      ) {
        playSound("roll");
        await pause(ROLL_MILLISECONDS * pace);
      }
      for (const step of play.steps) {
        position = after(match.variant, position, play.seat, [step]);
        this.view.showPosition(position);
        playSound(step[2] ? "hit" : "step");
        if (!reducedMotion.matches) await pause(STEP_MILLISECONDS * pace);
      }
    }
  }

  /** @param {Match | null} before @param {Match} match */
  #follow(before, match) {
    if (before && !before.next && match.next) return this.page.go(match.next);
    if (before && match.remark && match.remark.number !== before.remark?.number) {
      fill(this.view.plates[match.remark.seat].remark, element("span", "", match.remark.text));
    }
    const own =
      match.actor !== null &&
      match.actor === match.seat &&
      match.turn === match.seat &&
      match.roll !== null;
    const same =
      this.#moving?.match.decision === match.decision &&
      String(this.#moving.match.position[match.turn]) === String(match.position[match.turn]);
    if (!own || this.#moves?.decision !== match.decision) this.#moving = null;
    else if (!same)
      this.#moving = new Moving(this.page, this.view, match, this.#moves, () => this.#draw());
  }

  #draw() {
    const [match, moving, { view }] = [this.#shown, this.#moving, this];
    if (!match || this.#animating) return;
    if (view.arrange(match, match)) this.#listen();
    view.board.geometry.mover = match.seat ?? "white";
    view.showTurn(match.actor);
    if (moving) moving.draw();
    else {
      view.showPosition(match.position);
      view.board.light([]);
    }
    const last = match.lastEvents.findLast(Boolean);
    const play =
      last && "steps" in last && last.seat !== match.seat && !moving?.turn.steps.length
        ? last
        : null;
    view.board.markPlay(play);
    const dice = moving?.turn.dice ?? (match.roll ? diceOf(match.roll) : []);
    if (view.board.showDice(match.turn, dice, moving?.turn.used, `${match.decision}`))
      playSound("roll");
    const lesson =
      moving &&
      !remembered("moved") &&
      this.page.words[moving.turn.complete ? "howToConfirm" : "howToMove"];
    view.status.textContent = match.status;
    view.note.textContent = [match.note, lesson].filter(Boolean).join("\n");
    this.#drawButtons(match, moving);
  }

  /** @param {Match} match @param {Moving | null} moving */
  #drawButtons(match, moving) {
    const { words } = this.page;
    const look = JSON.stringify([
      match.buttons,
      match.replay,
      this.isOver,
      moving && [moving.turn.complete, moving.turn.steps.length > 0],
      this.#pending,
    ]);
    if (look === this.#buttons) return;
    this.#buttons = look;
    const undo = Object.assign(
      button(words.undo, () => this.#input()?.undo()),
      { disabled: !moving?.turn.steps.length },
    );
    const confirm = Object.assign(
      button(words.confirm, () => this.#confirm(), "primary"),
      { disabled: !moving?.turn.complete },
    );
    const tournament = this.isOver && match.tournament;
    const keys = [
      tournament ? button(words.tournament, () => this.page.go(tournament)) : null,
      this.isOver && !tournament && button(words.home, () => leave("/app/")),
      match.replay && button(words.replay, () => this.page.send({ action: "replay" })),
      ...(moving ? [undo, confirm] : match.buttons.map((each) => this.#offered(each))),
    ];
    for (const key of keys) if (key && this.#pending) key.disabled = true;
    fill(this.view.buttons, ...keys);
  }

  /** @param {Button} offer */
  #offered({ label, action, value, style, ask }) {
    const { words } = this.page;
    const asked = action === "resign" ? this.#shown?.decision : undefined;
    // A game's resignation is for the stake that was shown. Other buttons answer what is asked now.
    const send = () => this.#send({ action, value, decision: asked ?? this.#shown?.decision ?? 0 });
    const question = () =>
      openSheet(
        element("p", "", ask),
        button(words.yes, send, "danger"),
        button(words.close, () => {}),
      );
    return button(
      label,
      () =>
        performance.now() - this.#pressedAt > SETTLING_MILLISECONDS && (ask ? question() : send()),
      style,
    );
  }

  #confirm() {
    if (!this.#input()?.turn.complete || !this.#moving) return;
    remember("moved");
    this.#send(this.#moving.message("move"));
  }

  /** @param {{ decision: number, action: string, value?: string }} action */
  #send(action) {
    if (this.#pending) return;
    [this.#pending, this.#pressedAt] = [action, performance.now()];
    this.page.send(action);
    this.#draw();
  }

  /** The move being made, unless it has been sent. */
  #input() {
    return this.#pending || this.#animating ? null : this.#moving;
  }

  #listen() {
    listen(this.view.board, {
      tapDice: () => this.#input()?.tapDice(),
      tap: (point) => this.#input()?.tap(point),
      drag: (point, spot) => this.#input()?.drag(point, spot),
      drop: (point, to) => this.#input()?.drop(point, to),
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const onButton =
      event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
    if (sheet.open || onButton || event.ctrlKey || event.metaKey || event.altKey) return;
    const main = this.view.buttons.querySelector(".primary");
    if (event.key === "Enter" && !event.repeat && main instanceof HTMLElement) main.click();
    else if (this.#input()?.key(event)) event.preventDefault();
  }
}
