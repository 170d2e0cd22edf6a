// The board: checkers that glide to their places, dice, the cube, and marks on points.
import { svg } from "./dom.js";
import { CHECKER, POINT, WIDTH } from "./geometry.js";
import * as pieces from "./pieces.js";
import { BAR, OFF, target } from "./positions.js";

/** @import { BySeat, Layout, Play, Position, Seat } from "./types" */
/** @import { Geometry, Spot } from "./geometry.js" */

const SEATS = /** @type {const} */ (["white", "black"]);
const COUNTED_FROM = 6;

export class Board {
  /** For each side and point, its checkers from the bottom up. @type {BySeat<SVGGElement[][]>} */
  #piles = { white: [], black: [] };
  #marks = svg("g");
  #trails = svg("g");
  #checkers = svg("g");
  #lights = svg("g");
  #dice = svg("g", { class: "dice" });
  #cube = svg("g");
  #thrown = "";

  /** @param {Geometry} geometry @param {string} theme @param {number} checkers How many a side has. */
  constructor(geometry, theme, checkers) {
    this.geometry = geometry;
    const { height, homeLeft, near, rail } = geometry;
    const picture = svg("image", {
      href: `/app/static/${theme}.jpg`,
      width: WIDTH,
      height,
      preserveAspectRatio: "none",
    });
    if (homeLeft) picture.setAttribute("transform", `translate(${WIDTH}) scale(-1 1)`);
    const numbers = Array.from({ length: 24 }, (_, index) => {
      const { x, top } = geometry.column(near, index + 1);
      return svg(
        "text",
        { class: "number", x, y: top ? rail / 2 : height - rail / 2 },
        String(index + 1),
      );
    });
    const layers = [
      this.#marks,
      this.#trails,
      this.#cube,
      this.#checkers,
      this.#lights,
      this.#dice,
    ];
    this.root = svg(
      "svg",
      { class: "board", viewBox: `0 0 ${WIDTH} ${height}`, role: "img" },
      pieces.gradients(),
      picture,
      ...numbers,
      ...layers,
    );
    for (const seat of SEATS) {
      this.#piles[seat] = Array.from({ length: BAR + 1 }, () => []);
      this.#piles[seat][OFF] = Array.from({ length: checkers }, () => pieces.checker(seat));
    }
  }

  /** Move as few checkers as it takes to show the position. @param {Position} position */
  show(position) {
    for (const seat of SEATS) {
      const piles = this.#piles[seat];
      const wanted = piles.map(
        (_, point) => position[seat].filter((each) => each === point).length,
      );
      wanted[OFF] = piles.flat().length - position[seat].length;
      const lifted = piles.flatMap((pile, point) => pile.splice(wanted[point]));
      for (const [point, pile] of piles.entries()) {
        for (const checker of lifted.splice(0, wanted[point] - pile.length)) {
          pile.push(checker);
          this.#raise(checker);
        }
        for (const [index, checker] of pile.entries()) this.#place(checker, seat, point, index);
      }
    }
  }

  /** Hold the top checker of the mover's point at a spot. @param {number} point @param {Spot} spot */
  hold(point, spot) {
    const checker = this.#piles[this.geometry.mover][point].at(-1);
    if (!checker) return;
    if (!checker.classList.contains("held")) this.#raise(checker);
    checker.classList.add("held");
    checker.style.transform = `translate(${spot.x}px, ${spot.y}px) scale(1.35)`;
  }

  /**
   * Light the checkers that can move, the points that a held one can reach, and the keyboard's choice.
   * @param {number[]} sources @param {number[]} targets @param {number | null} chosen
   */
  light(sources, targets = [], chosen = null) {
    const { mover, rail, height, length } = this.geometry;
    const rings = sources.map((point) => {
      const count = this.#piles[mover][point].length;
      const { x, y } = this.geometry.checker(mover, point, count - 1, count);
      return svg("circle", {
        class: point === chosen ? "source chosen" : "source",
        cx: x,
        cy: y,
        r: CHECKER / 2 + 2,
        "data-point": point,
      });
    });
    const columns = targets.map((point) => {
      const { x, top } = this.geometry.column(mover, point);
      const y = top ? rail : height - rail - length;
      return svg("rect", {
        class: "target",
        x: x - POINT / 2 + 2,
        y,
        width: POINT - 4,
        height: length,
        rx: 14,
        "data-point": point,
      });
    });
    this.#lights.replaceChildren(...rings);
    this.#marks.replaceChildren(...columns);
  }

  /** Mark where a play's checkers stood and stand. @param {Play | null} play */
  markPlay(play) {
    this.#trails.replaceChildren();
    for (const checker of this.#checkers.children) checker.classList.remove("moved");
    if (!play) return;
    const piles = this.#piles[play.seat];
    const change = piles.map(() => 0);
    for (const step of play.steps) {
      change[step[0]] -= 1;
      change[target(step)] += 1;
    }
    for (const [point, count] of change.entries()) {
      const pile = piles[point];
      if (count > 0) for (const checker of pile.slice(-count)) checker.classList.add("moved");
      for (let gone = 0; gone < -count; gone++) {
        const { x, y } = this.geometry.checker(
          play.seat,
          point,
          pile.length + gone,
          pile.length - count,
        );
        this.#trails.append(svg("circle", { class: "trail", cx: x, cy: y, r: CHECKER / 2 - 4 }));
      }
    }
  }

  /**
   * Show a side's dice, which tumble in when `name` is that of a new throw. Returns whether it was.
   * @param {Seat} seat @param {number[]} dice @param {boolean[]} used @param {string} name
   */
  showDice(seat, dice, used = [], name = "") {
    const fresh = dice.length > 0 && name !== this.#thrown;
    const left = this.geometry.throwX(seat) - ((dice.length - 1) * (pieces.DIE + 12)) / 2;
    const drawn = dice.map((value, at) =>
      pieces.die(seat, value, left + at * (pieces.DIE + 12), this.geometry.middle, used[at]),
    );
    this.#thrown = name;
    this.#dice.classList.toggle("thrown", fresh);
    this.#dice.replaceChildren(...drawn);
    return fresh;
  }

  /** @param {Layout["cube"]} cube */
  showCube(cube) {
    const { barX, middle, near, rail, height } = this.geometry;
    const owned = cube?.owner === near ? height - rail - 40 : rail + 40;
    const y = cube?.owner && !cube.offered ? owned : middle;
    this.#cube.replaceChildren(...(cube ? [pieces.cube(cube.value, barX, y, cube.offered)] : []));
  }

  /** Put a checker over all others, without cutting its glide short. @param {SVGGElement} checker */
  #raise(checker) {
    this.#checkers.append(checker);
    getComputedStyle(checker).transform;
  }

  /** @param {SVGGElement} checker @param {Seat} seat @param {number} point @param {number} index */
  #place(checker, seat, point, index) {
    const count = this.#piles[seat][point].length;
    const { x, y } = this.geometry.checker(seat, point, index, count);
    if (!checker.parentNode) this.#checkers.append(checker);
    checker.classList.remove("held");
    checker.classList.toggle("off", point === OFF);
    checker.dataset.point = String(point);
    checker.style.transform = `translate(${x}px, ${y}px)`;
    const counted = index === count - 1 && count >= (point === BAR ? 2 : COUNTED_FROM);
    for (const text of checker.getElementsByTagName("text"))
      text.textContent = counted ? String(count) : "";
  }
}

/** The dice that a roll gives to play, the larger first. @param {number[]} roll */
export function diceOf(roll) {
  return roll[0] === roll[1] ? [...roll, ...roll] : [Math.max(...roll), Math.min(...roll)];
}
