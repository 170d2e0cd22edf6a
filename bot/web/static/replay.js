// A finished match, a turn at a time, on the same board.
import { diceOf } from "./board.js";
import { toast } from "./dialogs.js";
import { button, fill } from "./dom.js";
import { playSound } from "./feedback.js";
import { TableView, upright } from "./table.js";
import { leave, openChat, share } from "./telegram.js";

/** @import { Message, Page, Replay } from "./types" */

export class ReplayScreen {
  /** @type {Replay | null} */
  #replay = null;
  #game = 0;
  #turn = 0;
  #listeners = new AbortController();

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    const { words } = page;
    const passOn = async () =>
      this.#replay && (await share(this.#replay.share, this.#replay.title)) && toast(words.copied);
    const tools = [
      Object.assign(
        button("🔍", () => this.#replay && leave(this.#replay.dice ?? ""), "more"),
        { ariaLabel: words.dice },
      ),
      Object.assign(button("📨", passOn, "more"), { ariaLabel: words.share }),
    ];
    this.review = button("🎓", () => this.#replay?.review && openChat(this.#replay.review), "more");
    this.review.ariaLabel = words.review;
    this.jumps = [
      button(words.earlierError, () => this.#jump(-1), "jump"),
      button(words.laterError, () => this.#jump(1), "jump"),
    ];
    this.view = new TableView(page, this.review, ...tools);
    this.review.hidden = true;
    const keys = { "⏮": -Infinity, "−10": -10, "◀": -1, "▶": 1, "+10": 10, "⏭": Infinity };
    fill(
      this.view.buttons,
      ...Object.entries(keys).map(([label, by]) =>
        button(label, () => this.#move(by), by === 1 ? "primary" : ""),
      ),
    );
    const { signal } = this.#listeners;
    upright.addEventListener("change", () => this.#draw(), { signal });
    addEventListener(
      "keydown",
      (event) =>
        this.#move(
          { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key] ?? 0,
        ),
      { signal },
    );
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type !== "replay") return;
    this.#replay = message;
    this.#draw();
  }

  close() {
    this.#listeners.abort();
  }

  /** Go by so many turns. From either end of a game that leads into the next one. @param {number} by */
  #move(by) {
    const games = this.#replay?.games;
    if (!games || !by) return;
    const last = games[this.#game].length - 1;
    const beside = games[this.#game + Math.sign(by)];
    if (beside && this.#turn === (by > 0 ? last : 0)) {
      this.#game += Math.sign(by);
      this.#turn = by > 0 ? 0 : beside.length - 1;
    } else this.#turn = Math.min(Math.max(this.#turn + by, 0), last);
    playSound("step");
    this.#draw();
  }

  /** The nearest marked turn in that direction, as a game and a turn. @param {number} by */
  #error(by) {
    const marked = (this.#replay?.games ?? []).flatMap((turns, game) =>
      turns.flatMap(({ mark }, turn) => (mark ? [[game, turn]] : [])),
    );
    const beyond = marked.filter(
      ([game, turn]) => (game - this.#game || turn - this.#turn) * by > 0,
    );
    return beyond.at(by > 0 ? 0 : -1);
  }

  /** @param {number} by */
  #jump(by) {
    [this.#game, this.#turn] = this.#error(by) ?? [this.#game, this.#turn];
    playSound("step");
    this.#draw();
  }

  #draw() {
    if (!this.#replay) return;
    const [{ view }, { games }] = [this, this.#replay];
    const turn = games[this.#game][this.#turn];
    view.arrange(this.#replay, turn);
    view.showPosition(turn.position);
    view.showTurn(turn.play?.seat ?? null);
    view.board.markPlay(turn.play);
    view.board.showDice(turn.play?.seat ?? "white", turn.play ? diceOf(turn.play.roll) : []);
    view.status.textContent = turn.mark ? `${turn.mark} · ${turn.text}` : turn.text;
    this.review.hidden = !this.#replay.review;
    view.note.textContent = `${this.page.words.game}${this.#game + 1}/${games.length} · ${this.#turn}/${games[this.#game].length - 1}`;
    const [earlier, later] = this.jumps;
    [earlier.disabled, later.disabled] = [!this.#error(-1), !this.#error(1)];
    if (games.flat().some(({ mark }) => mark)) {
      view.note.prepend(earlier);
      view.note.append(later);
    }
  }
}
