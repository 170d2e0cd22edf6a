// A position that is being set up: changing its checkers, and its address.
import { BAR, OFF, opposite, other } from "./positions.js";

/** @import { Seat, Setup } from "./types" */

const HEAD = 24;

/** A seat's own number for one of White's points. @param {Setup} setup @param {Seat} seat @param {number} point */
export function ownPoint({ variant }, seat, point) {
  return seat === "white" || point === BAR || point === OFF ? point : opposite(variant, point);
}

/** Whose checker stands on one of White's points. The bar and the trays may hold both sides'. @param {Setup} setup @param {number} point @param {Seat} likelier */
export function ownerOf(setup, point, likelier) {
  /** @param {Seat} seat */
  const has = (seat) =>
    point === OFF
      ? setup.position[seat].length < setup.checkers
      : setup.position[seat].includes(ownPoint(setup, seat, point));
  return [likelier, other(likelier)].find(has);
}

/** The point from which a checker is added: the tray or, in long nardy, then the head. @param {Setup} setup @param {Seat} seat */
export function spare(setup, seat) {
  const side = setup.position[seat];
  if (side.length < setup.checkers) return OFF;
  return setup.variant === "long" && side.includes(HEAD) ? ownPoint(setup, seat, HEAD) : null;
}

/** Where a removed checker goes: off or, in long nardy before bearing off, back to the head. @param {Setup} setup @param {Seat} seat @param {number} point */
export function restingPlace(setup, seat, point) {
  const head = ownPoint(setup, seat, HEAD);
  const returns = setup.variant === "long" && point !== head && setup.position[seat].includes(HEAD);
  return returns ? head : OFF;
}

/** Move a checker between two of White's points. Returns false if the other side holds the second. @param {Setup} setup @param {Seat} seat @param {number} from @param {number} to */
export function moveChecker(setup, seat, from, to) {
  const shared = to === BAR || to === OFF;
  if (!shared && ownerOf(setup, to, other(seat)) === other(seat)) return false;
  if (to === BAR && setup.variant === "long") return true;
  const side = setup.position[seat];
  if (from !== OFF) side.splice(side.indexOf(ownPoint(setup, seat, from)), 1);
  if (to !== OFF) side.push(ownPoint(setup, seat, to));
  return true;
}

/** @param {Setup} setup */
export function swapColours(setup) {
  const { position, score, cube } = setup;
  setup.position = { white: position.black, black: position.white };
  setup.score = { white: score.black, black: score.white };
  setup.turn = other(setup.turn);
  if (cube?.owner) cube.owner = other(cube.owner);
}

/** As bot/position_links.py reads it. @param {Setup} setup */
export function addressOf({ variant, position, turn, roll, cube, length, score, ...rules }) {
  const query = new URLSearchParams({
    game: variant,
    white: sideText(position.white),
    black: sideText(position.black),
    turn,
    dice: roll?.join("") ?? "",
    cube: String(cube?.value ?? 0),
    owner: cube?.owner ?? "",
    to: String(length),
    score: `${score.white}-${score.black}`,
  });
  const flags = { doubled: cube?.offered, crawford: rules.crawford, jacoby: rules.jacoby };
  for (const [name, on] of Object.entries(flags)) if (on) query.set(name, "1");
  return `/app/position?${query}`;
}

/** @param {number[]} side */
function sideText(side) {
  const points = [...new Set(side)].sort((a, b) => b - a);
  const stacks = points.map((point) => {
    const count = side.filter((each) => each === point).length;
    return (point === BAR ? "bar" : String(point)) + (count > 1 ? `x${count}` : "");
  });
  return stacks.join(" ");
}
