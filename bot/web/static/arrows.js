// A play as arrows over the board, one for each die.
import { svg } from "./dom.js";
import { CHECKER } from "./geometry.js";
import { target } from "./positions.js";

/** @import { Seat, Step } from "./types" */

const [HEAD_LENGTH, HEAD_WIDTH, SHAFT_WIDTH] = [38, 22, 7];

/**
 * @param {import("./geometry.js").Geometry} geometry
 * @param {Seat} seat
 * @param {number[]} side Where that seat's checkers stood before the play.
 * @param {Step[]} steps
 * @param {number} checkers How many a side has.
 */
export function arrows(geometry, seat, side, steps, checkers) {
  const counts = Array.from({ length: 26 }, (_, point) => side.filter((at) => at === point).length);
  counts[0] = checkers - side.length;
  /** @param {number} point */
  const top = (point) => geometry.checker(seat, point, counts[point] - 1, counts[point]);
  return steps.map((step) => {
    const from = top(step[0]);
    counts[step[0]] -= 1;
    counts[target(step)] += 1;
    const to = top(target(step));
    const length = Math.hypot(to.x - from.x, to.y - from.y) - CHECKER / 6;
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const neck = length - HEAD_LENGTH;
    const half = [
      [0, SHAFT_WIDTH],
      [neck, SHAFT_WIDTH],
      [neck, HEAD_WIDTH],
    ];
    const corners = [...half, [length, 0], ...half.map(([x, y]) => [x, -y]).reverse()];
    const transform = `translate(${from.x} ${from.y}) rotate(${angle})`;
    return svg("polygon", { points: corners.join(" "), transform });
  });
}
