// Moving checkers in a position. Whether a step is legal is the server's word alone.

/** @import { Position, Seat, Step } from "./types" */

export const BAR = 25;
export const OFF = 0;

/** @param {Seat} seat @returns {Seat} */
export function other(seat) {
  return seat === "white" ? "black" : "white";
}

/** The other side's number for a point. @param {string} variant @param {number} point */
export function opposite(variant, point) {
  return variant === "long" ? ((point + 11) % 24) + 1 : BAR - point;
}

/** @param {number[]} step */
export function target([source, die]) {
  return Math.max(source - die, OFF);
}

/** @param {string} variant @param {Position} position @param {Seat} seat @param {Step[]} steps */
export function after(variant, position, seat, steps) {
  const result = { white: [...position.white], black: [...position.black] };
  for (const step of steps) {
    move(result[seat], step[0], target(step));
    if (step[2]) move(result[other(seat)], opposite(variant, target(step)), BAR);
  }
  return result;
}

/** @param {number[]} side @param {number} from @param {number} to */
function move(side, from, to) {
  const at = side.indexOf(from);
  if (at >= 0) side.splice(at, 1, ...(to === OFF ? [] : [to]));
}
