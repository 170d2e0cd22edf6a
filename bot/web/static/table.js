// What a match and a replay share: the board between two plates, two lines of text, and buttons.
import { Board } from "./board.js";
import { Dice } from "./dice.js";
import { element, fill, tool, write } from "./dom.js";
import { Geometry, shapeFor } from "./geometry.js";
import { other } from "./positions.js";
import { remembered } from "./settings.js";

/** @import { Layout, Page, Position, Seat, Table } from "./types" */

/** A drag that begins so near the screen's side is the phone's own gesture for Back. */
const EDGE_PIXELS = matchMedia("(any-pointer: coarse)").matches ? 24 : 0;

class Plate {
  name = element("b", "name");
  score = element("span", "score");
  pips = element("small", "pips");
  delay = element("span", "delay");
  bank = element("span", "bank");
  remark = element("span", "remark");
  root = element(
    "section",
    "",
    element("i"),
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
  text = element("div", "", this.status, this.note);
  aside = element("div", "aside");
  buttons = element("div", "buttons");
  /** The signs in the top corner, and those beside the near plate. */
  corner = element("div", "corner");
  tools = element("div", "tools");
  surface = element("div", "surface");
  dice = new Dice();
  #holder = element("div", "holder", this.surface);
  #look = "";
  /** @type {Board | undefined} */
  #board;
  /** @type {[Table, Layout] | undefined} */
  #arranged;
  /** @type {Position | undefined} */
  #position;

  /** @param {Pick<Page, "root" | "words">} page @param {() => void} back @param {() => void} redraw Called for a board that is made anew. */
  constructor(page, back, redraw) {
    this.page = page;
    this.status.setAttribute("role", "status");
    this.back = tool("‹", page.words.home, back);
    this.root = element(
      "div",
      "table",
      this.back,
      this.title,
      this.corner,
      this.plates.white.root,
      this.plates.black.root,
      this.#holder,
      element("div", "text", this.aside, this.text),
      this.buttons,
    );
    fill(page.root, this.root);
    new ResizeObserver(() => this.root.isConnected && this.#fit() && redraw()).observe(
      this.#holder,
    );
  }

  get board() {
    return /** @type {Board} */ (this.#board);
  }

  /** Show all but the checkers and dice. @param {Table} table @param {Layout} layout */
  arrange(table, layout) {
    const near = table.near ?? table.seat ?? "white";
    const goal = Math.max(...Object.values(layout.score)) < table.length ? `/${table.length}` : "";
    document.title = table.title;
    write(this.title, table.title);
    for (const seat of [near, other(near)]) {
      const plate = this.plates[seat];
      plate.root.classList.add("plate", seat, seat === near ? "near" : "far");
      write(plate.name, table.names[seat]);
      write(plate.score, table.length > 1 ? `${layout.score[seat]}${goal}` : "");
    }
    if (!this.tools.parentNode) this.plates[near].root.append(this.tools);
    this.#arranged = [table, layout];
    this.#fit();
    this.board.showCube(layout.cube);
  }

  /** @param {Position} position */
  showPosition(position) {
    this.#position = position;
    this.board.show(position);
    for (const [seat, plate] of Object.entries(this.plates)) {
      const pips = position[/** @type {Seat} */ (seat)].reduce((sum, point) => sum + point, 0);
      write(plate.pips, `${this.page.words.pips} ${pips}`);
    }
  }

  /** @param {Seat | null} actor */
  showTurn(actor) {
    for (const [seat, plate] of Object.entries(this.plates))
      plate.root.classList.toggle("acting", seat === actor);
  }

  /** Make the board as large as its room allows. Returns whether that took a new one. */
  #fit() {
    if (!this.#arranged) return false;
    const [{ theme, homeLeft, near, seat }, layout] = this.#arranged;
    const { clientWidth, clientHeight } = this.#holder;
    const shape = shapeFor(
      clientWidth || 320,
      clientHeight || 320,
      EDGE_PIXELS,
      !remembered("flat"),
    );
    const look = [theme, homeLeft, near ?? seat, shape.upright, shape.breadth].join();
    const fresh = look !== this.#look;
    if (fresh) {
      const geometry = new Geometry(layout.variant, near ?? seat ?? "white", homeLeft, shape);
      [this.#look, this.#board] = [look, new Board(geometry, theme, layout.checkers)];
      this.board.root.ariaLabel = this.page.words.board;
      this.board.showCube(layout.cube);
      if (this.#position) this.board.show(this.#position);
      fill(this.surface, this.board.wood, this.board.root, this.dice.root);
    }
    const { geometry } = this.board;
    const width = `${Math.round(geometry.size.width * shape.scale)}px`;
    if (fresh || width !== this.surface.style.width) {
      const height = `${Math.round(geometry.size.height * shape.scale)}px`;
      Object.assign(this.surface.style, { width, height });
      this.dice.reshape(geometry, shape.scale);
    }
    return fresh;
  }
}
