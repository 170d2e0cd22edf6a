// The board: checkers that glide to their places, the cube, and marks on points.
import { svg, write } from "./dom.js";
import { CHECKER, LENGTH } from "./geometry.js";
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
  #cube = svg("g");
  #numbers = svg("g");
  /** @type {Seat | undefined} */
  #numbered;
  /** A layer over the checkers, for a screen to draw a play in. */
  arrows = svg("g");

  /** @param {Geometry} geometry @param {string} theme @param {number} checkers How many a side has. */
  constructor(geometry, theme, checkers) {
    this.geometry = geometry;
    const { width, height } = geometry.size;
    const [viewBox, transform] = [`0 0 ${width} ${height}`, String(geometry.turned)];
    const picture = svg("image", {
      href: `/app/static/${theme}.jpg`,
      width: LENGTH,
      height: geometry.breadth,
      preserveAspectRatio: "none",
      transform,
    });
    this.numberFor(geometry.near);
    this.#marks.setAttribute("transform", transform);
    /** What never changes is a layer of its own, so that a moving checker does not repaint it. */
    this.wood = svg(
      "svg",
      { class: "wood", viewBox, "aria-hidden": "true" },
      picture,
      this.#numbers,
    );
    this.root = svg(
      "svg",
      { class: geometry.upright ? "board upright" : "board", viewBox, role: "img" },
      pieces.gradients(),
      this.#marks,
      this.#trails,
      this.#cube,
      this.#checkers,
      this.#lights,
      this.arrows,
    );
    for (const seat of SEATS) {
      this.#piles[seat] = Array.from({ length: BAR + 1 }, () => []);
      this.#piles[seat][OFF] = Array.from({ length: checkers }, () => pieces.checker(seat));
    }
  }

  /** Number the points as that side counts them. @param {Seat} seat */
  numberFor(seat) {
    if (seat === this.#numbered) return;
    this.#numbered = seat;
    const numbers = Array.from({ length: 24 }, (_, index) =>
      svg("text", { class: "number", ...this.geometry.number(seat, index + 1) }, String(index + 1)),
    );
    this.#numbers.replaceChildren(...numbers);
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
        showCount(pile, point, pile.length);
      }
    }
  }

  /** Hold the top checker of a side's point at a spot. @param {number} point @param {Spot} spot */
  hold(point, spot, seat = this.geometry.mover) {
    const pile = this.#piles[seat][point];
    const checker = pile.at(-1);
    if (!checker) return;
    if (!checker.classList.contains("held")) {
      this.#raise(checker);
      showCount(pile, point, pile.length - 1);
    }
    checker.classList.add("held");
    checker.style.transform = `translate(${spot.x}px, ${spot.y}px) scale(1.35)`;
  }

  /**
   * Light the checkers that can move, the points that a held one can reach, and the keyboard's choice.
   * @param {number[]} sources @param {number[]} targets @param {number | null} chosen
   */
  light(sources, targets = [], chosen = null) {
    const { mover } = this.geometry;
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
    const columns = targets.map((point) =>
      svg("rect", { class: "target", ...this.geometry.area(point), rx: 14, "data-point": point }),
    );
    this.#lights.replaceChildren(...rings);
    this.#marks.replaceChildren(...columns);
  }

  /** Mark where a play's checkers stood and stand. @param {Pick<Play, "seat" | "steps"> | null} play */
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

  /** @param {Layout["cube"]} cube */
  showCube(cube) {
    const spot = this.geometry.cube(cube?.offered ? null : (cube?.owner ?? null));
    this.#cube.replaceChildren(...(cube ? [pieces.cube(cube, spot)] : []));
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
  }
}

/** Number a tall pile, of which so many checkers are on the point. @param {SVGGElement[]} pile @param {number} point @param {number} count */
function showCount(pile, point, count) {
  const tall = count >= (point === BAR ? 2 : COUNTED_FROM);
  for (const [index, checker] of pile.entries()) {
    const [text] = checker.getElementsByTagName("text");
    write(text, tall && index === count - 1 ? String(count) : "");
  }
}
