// Draws a live match: the table, the dice, the lines of text, the card and the buttons.
import { CardView } from "./card.js";
import { sheet, toast } from "./dialogs.js";
import { diceOf, UNTHROWN } from "./dice.js";
import { element, fill, tool, write } from "./dom.js";
import { other } from "./positions.js";
import { remembered } from "./settings.js";
import { openChat } from "./telegram.js";

/** @import { Match, Page, Seat } from "./types" */
/** @import { Moving } from "./moving.js" */

export class MatchView {
  /** @param {Page} page @param {import("./table.js").TableView} table @param {import("./controls.js").Controls} controls */
  constructor(page, table, controls) {
    this.words = page.words;
    this.table = table;
    this.controls = controls;
    this.card = new CardView(page, table);
  }

  /** Show what changes only with a new state. @param {Match | null} before @param {Match} match */
  follow(before, { remark, chat, hint, card }) {
    const { plates, tools } = this.table;
    if (hint && !before?.hint) toast("");
    if (card && before && !before.card) sheet.close();
    if (before && remark && remark.number !== before.remark?.number)
      fill(plates[remark.seat].remark, element("span", "", remark.text));
    if (before?.chat !== chat)
      fill(tools, chat && tool("💬", this.words.chat, () => openChat(chat)));
  }

  /** Clear the table for a new game. @param {Match} match */
  setUp(match) {
    this.table.arrange(match, match);
    this.table.board.markPlay(null);
    for (const seat of [match.turn, other(match.turn)]) this.table.dice.show(seat, null);
    this.card.show({ ...match, card: null }, () => [], false);
  }

  /** For the time that a play is shown. */
  askNothing() {
    write(this.table.status, "");
    write(this.table.note, "");
    this.controls.clear();
  }

  /** Ask for a throw in the middle of a playback. @param {Seat} seat */
  askToThrow(seat) {
    this.table.dice.show(seat, UNTHROWN);
    write(this.table.status, this.words.yourMove);
    write(this.table.note, this.#lesson(null, true));
    this.controls.showThrow();
  }

  /** @param {Match} match @param {Moving | null} moving Null until its dice have landed. @param {boolean} toThrow */
  draw(match, moving, toThrow, playingOut = false) {
    const { table, controls } = this;
    table.arrange(match, match);
    table.board.geometry.mover = match.seat ?? "white";
    table.showTurn(match.actor);
    if (moving) moving.draw();
    else {
      table.showPosition(match.position);
      table.board.light([]);
    }
    this.#drawDice(match, moving, toThrow || controls.canRoll(match));
    write(table.status, match.status);
    write(table.note, match.hint || this.#lesson(moving, toThrow) || match.note);
    table.note.classList.toggle("hint", Boolean(match.hint));
    this.card.show(match, () => controls.offers(match), controls.pending !== null);
    if (match.card || (moving && playingOut)) controls.clear();
    else if (toThrow) controls.showThrow();
    else if (moving) controls.showMove(moving);
    else controls.showOffers(match);
  }

  /** The opponent's last play and its dice stay marked until the player's first step. @param {Match} match @param {Moving | null} moving @param {boolean} waiting */
  #drawDice(match, moving, waiting) {
    const [{ board, dice }, last] = [this.table, match.lastEvents.findLast(Boolean)];
    const theirs = last && "steps" in last && last.seat !== match.seat;
    const play = theirs && !moving?.turn.steps.length ? last : null;
    board.markPlay(play);
    const lying = match.roll && { values: diceOf(match.roll) };
    const own = moving && { values: [...moving.turn.dice], used: moving.turn.used };
    dice.show(match.turn, waiting ? UNTHROWN : (own ?? lying));
    const played = play && play.seat !== match.turn && diceOf(play.roll);
    dice.show(other(match.turn), played ? { values: played, look: "played" } : null);
  }

  /** @param {Moving | null} moving @param {boolean} toThrow */
  #lesson(moving, toThrow) {
    if (toThrow) return remembered("threw") ? "" : this.words.howToThrow;
    if (!moving || remembered("moved")) return "";
    return moving.turn.complete ? this.words.howToConfirm : this.words.howToMove;
  }
}
