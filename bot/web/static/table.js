// What a match and a replay share: the board between two plates, two lines of text, and buttons.
import { Board } from "./board.js";
import { button, element, fill } from "./dom.js";
import { Geometry } from "./geometry.js";
import { other } from "./positions.js";
import { leave } from "./telegram.js";

/** @import { Layout, Page, Position, Seat, Table } from "./types" */

export const upright = matchMedia("(orientation: portrait)");
const HEIGHTS = { upright: 1000, wide: 820 };

class Plate {
  name = element("b", "name");
  score = element("span", "score");
  pips = element("small", "pips");
  delay = element("span", "delay");
  bank = element("span", "bank");
  remark = element("span", "remark");
  marker = element("i");
  root = element(
    "section",
    "",
    this.marker,
    element("div", "who", this.name, this.pips),
    this.remark,
    this.delay,
    this.bank,
    this.score,
  );
}

export class TableView {
  plates = { white: new Plate(), black: new Plate() };
  title = element("h1");
  status = element("p", "status");
  note = element("p", "note");
  buttons = element("div", "buttons");
  #holder = element("div", "holder");
  #look = "";
  /** @type {Board | undefined} */
  #board;

  /** @param {Page} page @param {HTMLElement[]} tools */
  constructor(page, ...tools) {
    this.page = page;
    this.status.role = "status";
    const text = element("div", "text", this.status, this.note);
    const parts = [
      this.plates.white.root,
      this.plates.black.root,
      this.#holder,
      text,
      this.buttons,
    ];
    const home = Object.assign(
      button("‹", () => leave("/app/"), "more"),
      { ariaLabel: page.words.home },
    );
    fill(
      page.root,
      element("div", "table", element("header", "", home, this.title, ...tools), ...parts),
    );
  }

  get board() {
    return /** @type {Board} */ (this.#board);
  }

  /** Show all but the checkers and dice. Returns whether the board is a new one. @param {Table} table @param {Layout} layout */
  arrange(table, layout) {
    const near = table.near ?? table.seat ?? "white";
    const height = upright.matches ? HEIGHTS.upright : HEIGHTS.wide;
    const look = [table.theme, table.homeLeft, near, height].join();
    const fresh = look !== this.#look;
    if (fresh) {
      this.#look = look;
      this.#board = new Board(
        new Geometry(layout.variant, near, table.homeLeft, height),
        table.theme,
        layout.checkers,
      );
      this.#board.root.ariaLabel = this.page.words.board;
      fill(this.#holder, this.#board.root);
    }
    this.title.textContent = document.title = table.title;
    for (const seat of [near, other(near)]) {
      const plate = this.plates[seat];
      plate.root.classList.add("plate", seat, seat === near ? "near" : "far");
      plate.name.textContent = table.names[seat];
      plate.score.textContent = String(layout.score[seat]);
    }
    this.board.showCube(layout.cube);
    return fresh;
  }

  /** @param {Position} position */
  showPosition(position) {
    this.board.show(position);
    for (const [seat, plate] of Object.entries(this.plates)) {
      const pips = position[/** @type {Seat} */ (seat)].reduce((sum, point) => sum + point, 0);
      plate.pips.textContent = `${this.page.words.pips} ${pips}`;
    }
  }

  /** @param {Seat | null} actor */
  showTurn(actor) {
    for (const [seat, plate] of Object.entries(this.plates))
      plate.root.classList.toggle("acting", seat === actor);
  }
}
