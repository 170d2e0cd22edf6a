// A finished match, a turn at a time, on the same board.
import { toast } from "./dialogs.js";
import { diceOf } from "./dice.js";
import { button, element, fill, tool, write } from "./dom.js";
import { guard } from "./double-taps.js";
import { passOn } from "./match-menu.js";
import { playSound } from "./sounds.js";
import { TableView } from "./table.js";
import { leave } from "./telegram.js";

/** @import { Match, Message, Page, Replay } from "./types" */

export class ReplayScreen {
  /** @type {Replay | null} */
  #replay = null;
  /** @type {Match | null} */
  #match = null;
  #game = 0;
  #turn = 0;
  #offer = element("div", "rematch");
  #listeners = new AbortController();

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    const { words } = page;
    this.jumps = [
      button(words.earlierError, () => this.#jump(-1), "jump"),
      button(words.laterError, () => this.#jump(1), "jump"),
    ];
    this.view = new TableView(
      page,
      () => this.back(),
      () => this.#draw(),
    );
    this.view.root.classList.add("replay");
    this.view.root.append(this.#offer);
    if (page.match) {
      this.view.back.ariaLabel = this.view.back.title = words.no;
      this.#follow(page.match);
    }
    const keys = { "⏮": -Infinity, "−10": -10, "◀": -1, "▶": 1, "+10": 10, "⏭": Infinity };
    fill(
      this.view.buttons,
      ...Object.entries(keys).map(([label, by]) =>
        button(label, () => this.#move(by), by === 1 ? "primary" : ""),
      ),
    );
    const { signal } = this.#listeners;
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
    if (message.type === "match") this.#follow(message);
    else if (message.type === "answer") toast(message.text);
    if (message.type !== "replay") return;
    const [{ words }, { review, dice }] = [this.page, message];
    fill(
      this.view.corner,
      tool("📨", words.share, () => passOn(this.page, message)),
    );
    fill(
      this.view.tools,
      review && tool("🎓", words.review, () => leave(review)),
      dice && tool("🔍", words.dice, () => leave(dice)),
    );
    this.#replay = message;
    this.#draw();
    guard(this.view.root.querySelectorAll(".tool"));
  }

  /** To the result, while the table is kept. */
  back() {
    if (this.#match) this.page.reopen();
    else leave("/app/");
  }

  /** Show any offer of a rematch, and go to one that begins. @param {Match} match */
  #follow(match) {
    const [before, offer] = [this.#match, match.card?.offer];
    this.#match = match;
    if (before && !before.next && match.next) return this.page.go(match.next);
    if (before && before.card?.offer === offer) return;
    const keys = match.buttons.map(({ label, action, value }) =>
      button(label, () => this.page.send({ action, value }), "accept"),
    );
    fill(this.#offer, ...(offer ? [element("p", "", offer), ...keys] : []));
    guard(keys);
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
    for (const seat of /** @type {const} */ (["white", "black"]))
      view.dice.show(seat, turn.play?.seat === seat ? { values: diceOf(turn.play.roll) } : null);
    write(view.status, turn.mark ? `${turn.mark} · ${turn.text}` : turn.text);
    view.note.textContent = `${this.page.words.game}${this.#game + 1}/${games.length} · ${this.#turn}/${games[this.#game].length - 1}`;
    const [earlier, later] = this.jumps;
    [earlier.disabled, later.disabled] = [!this.#error(-1), !this.#error(1)];
    if (games.flat().some(({ mark }) => mark)) {
      view.note.prepend(earlier);
      view.note.append(later);
    }
  }
}
