// What the study screens share: a position with a play drawn on it, or with a move to be made by touch.
import { arrows } from "./arrows.js";
import { Controls } from "./controls.js";
import { sheet, toast } from "./dialogs.js";
import { diceOf } from "./dice.js";
import { element, fill } from "./dom.js";
import { listen } from "./gestures.js";
import { Moving } from "./moving.js";
import { after, other } from "./positions.js";
import { TableView } from "./table.js";

/** @import { MoveTask, ShownPlay, Situation, StudyPage, Table } from "./types" */

export class StudyView extends TableView {
  /** @type {Moving | null} */
  moving = null;
  #listeners = new AbortController();
  /** @type {StudyPage} */
  #page;
  /** @type {() => void} */
  #redraw;

  /** @param {StudyPage} page @param {string} kind A class for the style sheet. @param {() => void} back @param {() => void} redraw */
  constructor(page, kind, back, redraw) {
    super(page, back, redraw);
    [this.#page, this.#redraw] = [page, redraw];
    this.root.classList.add("study", kind);
    this.back.ariaLabel = this.back.title = page.words.no;
    this.controls = new Controls({ words: page.words, send: () => false }, this, {
      changed: redraw,
      throw: () => {},
    });
    listen(this, {
      tap: (point) => (point === null ? this.moving?.tapDice() : this.moving?.tap(point)),
      drag: (point, spot) => this.moving?.drag(point, spot),
      drop: (point, to, slip) => this.moving?.drop(point, to, slip),
    });
    this.onKey((event) => {
      if (event.key === "Enter" && this.moving?.turn.complete) this.moving.finish();
      else if (this.moving?.key(event)) event.preventDefault();
    });
  }

  /** Take the keys that no sheet or button takes. @param {(event: KeyboardEvent) => void} take */
  onKey(take) {
    /** @param {KeyboardEvent} event */
    const listener = (event) => {
      const presses =
        event.target instanceof HTMLButtonElement && [" ", "Enter"].includes(event.key);
      if (sheet.open || presses || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key.startsWith("Arrow") && event.target instanceof HTMLElement) event.target.blur();
      take(event);
    };
    addEventListener("keydown", listener, { signal: this.#listeners.signal });
  }

  close() {
    this.#listeners.abort();
    this.stopMoving();
  }

  /** Have the player make a move. @param {Situation} situation @param {MoveTask} task @param {(steps: string) => void} finished */
  askMove(situation, { stages, why }, finished) {
    /** @param {number[][]} steps */
    const written = (steps) => steps.map(([source, die]) => `${source}-${die}`).join(" ");
    /** @param {{ action?: string, steps?: number[][], source?: number, die?: number | null }} message */
    const send = ({ action, steps = [], source, die }) => {
      const query = `&source=${source}&die=${die ?? ""}&steps=${written(steps)}`;
      if (action === "why")
        this.#page.get(why + query).then((said) => said?.type === "why" && toast(said.text));
      return true;
    };
    this.stopMoving();
    this.moving = new Moving(
      { words: this.#page.words, send },
      this,
      { ...situation, seat: situation.turn, decision: performance.now() },
      { stages, draft: [], plain: [] },
      {
        changed: this.#redraw,
        finished: ({ steps }) => finished(written(steps)),
        timeLeft: () => Infinity,
      },
    );
  }

  stopMoving() {
    this.moving?.stop();
    this.moving = null;
  }

  /**
   * Draw the board. Its points are numbered as the player on turn counts them.
   * @param {Table} table @param {Situation} situation @param {Pick<ShownPlay, "steps" | "look"> | null} [play]
   */
  draw(table, situation, play = null) {
    const [{ variant, position, turn, roll, cube, checkers }, { moving }] = [situation, this];
    this.arrange(table, situation);
    const { board } = this;
    board.geometry.mover = turn;
    board.numberFor(roll ? turn : board.geometry.near);
    this.showTurn(cube?.offered ? other(turn) : turn);
    const steps = (!moving && play?.steps) || [];
    if (moving) moving.draw();
    else {
      this.showPosition(after(variant, position, turn, steps));
      board.light([]);
    }
    board.markPlay({ seat: turn, steps });
    board.arrows.setAttribute("class", `arrows ${play?.look ?? ""}`);
    fill(board.arrows, ...arrows(board.geometry, turn, position[turn], steps, checkers));
    const lying = roll && { values: diceOf(roll), look: steps.length ? "played" : undefined };
    const own = moving && { values: [...moving.turn.dice], used: moving.turn.used };
    this.dice.show(turn, own ?? /** @type {import("./dice.js").Shown | null} */ (lying));
    this.dice.show(other(turn), null);
  }

  /** @param {string} text */
  say(text) {
    if (this.status.dataset.said === text) return;
    this.status.dataset.said = text;
    fill(this.status, ...withBold(text));
    this.text.scrollTop = 0;
  }
}

/** The server opens and closes each bold part with a control character. @param {string} text */
export function withBold(text) {
  return text.split("\x02").map((part, index) => (index % 2 ? element("b", "", part) : part));
}
