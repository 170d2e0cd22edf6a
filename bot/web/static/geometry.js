// Where things lie on the board, which stands upright on a tall screen.
// Along its length, the figures are those of rendering/layout.py. Its breadth fills the screen.
import { BAR, OFF, opposite } from "./positions.js";

/** @import { Seat } from "./types" */
/** @typedef {{ x: number, y: number }} Spot */
/** @typedef {{ upright: boolean, breadth: number, scale: number }} Shape `scale` is in pixels. */

export const LENGTH = 1080;
export const CHECKER = 69;
export const DIE = 84;
const POINT = 72;
const [LEFT, BAR_WIDTH, TRAY_X] = [22, 80, 1020];
const BAR_X = LEFT + 6 * POINT + BAR_WIDTH / 2;
const [NARROWEST, BROADEST] = [680, 1000];
/** Parts of the breadth. */
const [RAIL, STACK] = [46 / 756, 280 / 756];

/**
 * The largest board for so much room. No checker comes within `edge` of the room's sides.
 * @param {number} width @param {number} height @param {number} edge @param {boolean} mayStand
 * @returns {Shape}
 */
export function shapeFor(width, height, edge, mayStand) {
  /** @param {boolean} upright @param {number} along @param {number} across */
  const fitted = (upright, along, across) => {
    const scale = Math.min(along / LENGTH, across / NARROWEST);
    return { upright, scale, breadth: Math.min(Math.floor(across / scale / 10) * 10, BROADEST) };
  };
  const flat = fitted(
    false,
    Math.min(width, (width - 2 * edge) / (1 - (2 * LEFT) / LENGTH)),
    height,
  );
  const standing = fitted(true, height, Math.min(width, (width - 2 * edge) / (1 - 2 * RAIL)));
  return mayStand && standing.scale > flat.scale ? standing : flat;
}

/** Private methods think of a flat board with home on the right. The others give the screen's spots. */
export class Geometry {
  /** @param {string} variant @param {Seat} near @param {boolean} mirrored @param {Shape} shape */
  constructor(variant, near, mirrored, { upright, breadth }) {
    this.variant = variant;
    this.near = near;
    /** Whose checkers a touch moves. On a shared device it is not always the near side. */
    this.mover = near;
    this.upright = upright;
    this.breadth = breadth;
    this.size = upright ? { width: breadth, height: LENGTH } : { width: LENGTH, height: breadth };
    const [sign, shift] = mirrored === upright ? [1, 0] : [-1, this.size.width];
    /** From the flat board to the screen. An upright one has the near home at the bottom. */
    this.turned = new DOMMatrix(upright ? [0, 1, sign, 0, shift, 0] : [sign, 0, 0, 1, shift, 0]);
    this.rail = RAIL * breadth;
    this.stack = STACK * breadth;
  }

  /**
   * The centre of one checker. A tall pile overlaps, so that it never leaves its point.
   * @param {Seat} seat @param {number} point @param {number} index @param {number} count
   */
  checker(seat, point, index, count) {
    const pitch = Math.min(CHECKER, (this.stack - CHECKER) / Math.max(count - 1, 1));
    let depth = CHECKER / 2 + 2 + index * pitch;
    if (point === OFF) depth = 12 + (index * (this.stack - 24)) / 14;
    if (point === BAR) depth = this.stack - CHECKER - index * Math.min(pitch, 30);
    return this.#along(this.#column(seat, point), this.rail + depth);
  }

  /** Where a side's number for a point is written. @param {Seat} seat @param {number} point */
  number(seat, point) {
    return this.#along(this.#column(seat, point), this.rail / 2);
  }

  /** One of the mover's points as a rectangle on the flat board. @param {number} point */
  area(point) {
    const { x, top } = this.#column(this.mover, point);
    const y = top ? this.rail : this.breadth - this.rail - this.stack;
    return { x: x - POINT / 2 + 2, y, width: POINT - 4, height: this.stack };
  }

  /** @param {Seat | null} owner */
  cube(owner) {
    const depth = owner ? this.rail + 40 : this.breadth / 2;
    return this.#along({ x: BAR_X, top: owner !== this.near }, depth);
  }

  /** Where one of a side's dice lands. The first is to the left, or on top. @param {Seat} seat @param {number} index @param {number} count */
  die(seat, index, count) {
    const { x, y } = this.#along({ x: this.#throwX(seat), top: true }, this.breadth / 2);
    const offset = (index - (count - 1) / 2) * (DIE + 14);
    return this.upright ? { x, y: y + offset } : { x: x + offset, y };
  }

  /** Whether a spot is on the mover's dice, and beyond the tips of the points. @param {Spot} spot */
  isOnDice(spot) {
    const { x, y } = this.turned.inverse().transformPoint(spot);
    const clear = this.breadth / 2 - this.rail - this.stack;
    return (
      Math.abs(y - this.breadth / 2) < clear && Math.abs(x - this.#throwX(this.mover)) < 3 * POINT
    );
  }

  /** The mover's point under a spot, the bar and the tray included. @param {Spot} spot */
  pointAt(spot) {
    const { x, y } = this.turned.inverse().transformPoint(spot);
    if (x > TRAY_X - 44) return OFF;
    if (Math.abs(x - BAR_X) < BAR_WIDTH / 2) return BAR;
    const index = Math.min(
      Math.max(Math.floor((x - LEFT - (x > BAR_X ? BAR_WIDTH : 0)) / POINT), 0),
      11,
    );
    const shown = y < this.breadth / 2 ? 13 + index : 12 - index;
    return this.mover === this.near ? shown : opposite(this.variant, shown);
  }

  /** The line on which a side's checkers pile up. @param {Seat} seat @param {number} point */
  #column(seat, point) {
    const near = seat === this.near;
    if (point === BAR) return { x: BAR_X, top: near };
    if (point === OFF) return { x: TRAY_X, top: !near };
    const shown = near ? point : opposite(this.variant, point);
    const index = shown > 12 ? shown - 13 : 12 - shown;
    return { x: LEFT + index * POINT + (index >= 6 ? BAR_WIDTH : 0) + POINT / 2, top: shown > 12 };
  }

  /** @param {{ x: number, top: boolean }} column @param {number} depth From the board's edge. @returns {Spot} */
  #along(column, depth) {
    const flat = { x: column.x, y: column.top ? depth : this.breadth - depth };
    const { x, y } = this.turned.transformPoint(flat);
    return { x, y };
  }

  /** @param {Seat} seat */
  #throwX(seat) {
    return BAR_X + (seat === this.near ? 1 : -1) * (BAR_WIDTH / 2 + 3 * POINT);
  }
}
