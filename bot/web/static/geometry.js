// Where things lie on the board. Across, the figures are those of rendering/layout.py.
import { BAR, OFF, opposite } from "./positions.js";

/** @import { Seat } from "./types" */
/** @typedef {{ x: number, y: number }} Spot */

export const WIDTH = 1080;
export const POINT = 72;
export const CHECKER = 66;
const PICTURE_HEIGHT = 756;
const [LEFT, BAR_WIDTH, TRAY_X] = [22, 80, 1020];
const BAR_X = LEFT + 6 * POINT + BAR_WIDTH / 2;

export class Geometry {
  /** @param {string} variant @param {Seat} near @param {boolean} homeLeft @param {number} height */
  constructor(variant, near, homeLeft, height) {
    this.variant = variant;
    this.near = near;
    /** Whose checkers a touch moves. On a shared device it is not always the near side. */
    this.mover = near;
    this.homeLeft = homeLeft;
    this.height = height;
    this.middle = height / 2;
    this.rail = (46 * height) / PICTURE_HEIGHT;
    this.length = (286 * height) / PICTURE_HEIGHT;
  }

  /** Mirrors a coordinate given for a board with home on the right. @param {number} x */
  x(x) {
    return this.homeLeft ? WIDTH - x : x;
  }

  /** The line on which a side's checkers pile up. @param {Seat} seat @param {number} point */
  column(seat, point) {
    const near = seat === this.near;
    if (point === BAR) return { x: this.x(BAR_X), top: near };
    if (point === OFF) return { x: this.x(TRAY_X), top: !near };
    const shown = near ? point : opposite(this.variant, point);
    const index = shown > 12 ? shown - 13 : 12 - shown;
    return {
      x: this.x(LEFT + index * POINT + (index >= 6 ? BAR_WIDTH : 0) + POINT / 2),
      top: shown > 12,
    };
  }

  /**
   * The centre of one checker. A tall pile overlaps, so that it never leaves its point.
   * @param {Seat} seat @param {number} point @param {number} index @param {number} count
   * @returns {Spot}
   */
  checker(seat, point, index, count) {
    const { x, top } = this.column(seat, point);
    const pitch = Math.min(CHECKER, (this.length - CHECKER) / Math.max(count - 1, 1));
    let depth = CHECKER / 2 + 2 + index * pitch;
    if (point === OFF) depth = 12 + (index * (this.length - 30)) / 14;
    if (point === BAR) depth = this.length - CHECKER - index * Math.min(pitch, 30);
    return { x, y: top ? this.rail + depth : this.height - this.rail - depth };
  }

  /** The middle of the half where a side's dice land. @param {Seat} seat */
  throwX(seat) {
    return this.x(BAR_X + (seat === this.near ? 1 : -1) * (BAR_WIDTH / 2 + 3 * POINT));
  }

  get barX() {
    return this.x(BAR_X);
  }

  /** The mover's point under a spot, the bar and the tray included. @param {Spot} spot */
  pointAt(spot) {
    const x = this.x(spot.x);
    if (x > TRAY_X - 44) return OFF;
    if (Math.abs(x - BAR_X) < BAR_WIDTH / 2) return BAR;
    const index = Math.min(
      Math.max(Math.floor((x - LEFT - (x > BAR_X ? BAR_WIDTH : 0)) / POINT), 0),
      11,
    );
    const shown = spot.y < this.middle ? 13 + index : 12 - index;
    return this.mover === this.near ? shown : opposite(this.variant, shown);
  }
}
