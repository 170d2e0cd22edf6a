// A finished match, a turn at a time, on the same board.
import { diceOf } from "./board.js";
import { button, fill } from "./dom.js";
import { cue } from "./feedback.js";
import { TableView, upright } from "./table.js";
import { launchData, share } from "./telegram.js";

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
    const tools = [
      button(
        "📨",
        () => this.#replay && share(this.#replay.share, this.#replay.title, words.copied),
        "more",
      ),
    ];
    tools[0].ariaLabel = words.share;
    if (launchData)
      tools.push(
        Object.assign(
          button("♟", () => page.go("/app/"), "more"),
          { ariaLabel: words.matches },
        ),
      );
    this.view = new TableView(page, ...tools);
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
    cue("step");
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
    view.status.textContent = turn.text;
    view.note.textContent = `${this.page.words.game}${this.#game + 1}/${games.length} · ${this.#turn}/${games[this.#game].length - 1}`;
  }
}
