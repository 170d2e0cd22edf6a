// The reader's chances through a match, with its errors as dots. A touch on it goes to that turn.
import { element, fill, svg } from "./dom.js";

/** A touch that comes down so near an error is meant for it. */
const NEAR_PIXELS = 9;

export class ChancesGraph {
  #cursor = element("i", "cursor");
  #dots = element("div", "");
  /** @type {number[]} */
  #errors = [];
  root = element("div", "graph");

  /** @param {import("./types").ReviewedTurn[]} turns @param {string} label @param {(turn: number) => void} go */
  constructor(turns, label, go) {
    this.turns = turns;
    this.count = turns.length;
    const line = turns.map(({ chance }, turn) => `${turn + 1},${1 - chance}`);
    const games = turns.flatMap(({ opens }, turn) =>
      opens && turn ? [svg("path", { d: `M${turn + 0.5} 0V1` })] : [],
    );
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${this.count} 1`, preserveAspectRatio: "none" },
      svg("polygon", { points: `0,1 0,0.5 ${line.join(" ")} ${this.count},1` }),
      svg("path", { d: `M0 0.5H${this.count}` }),
      ...games,
    );
    this.root.append(picture, this.#cursor, this.#dots);
    this.root.setAttribute("role", "slider");
    this.root.tabIndex = 0;
    Object.assign(this.root, { ariaLabel: label, ariaValueMin: 1, ariaValueMax: this.count });

    /** @param {PointerEvent} event */
    const touch = (event) => {
      const { left, width } = this.root.getBoundingClientRect();
      const at = ((event.x - left) / width) * this.count - 1;
      const [nearest] = [...this.#errors].sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
      const near = (Math.abs(nearest - at) / this.count) * width < NEAR_PIXELS;
      go(near && event.type === "pointerdown" ? nearest : Math.round(at));
    };
    let downAt = 0;
    this.root.onpointerdown = (event) => {
      this.root.setPointerCapture(event.pointerId);
      downAt = event.x;
      touch(event);
    };
    this.root.onpointermove = (event) => {
      if (!this.root.hasPointerCapture(event.pointerId) || Math.abs(event.x - downAt) < 4) return;
      downAt = -Infinity;
      touch(event);
    };
    // Or the browser takes a quick drag for a fling, and spends the next tap on stopping it.
    this.root.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  }

  /** Put a dot on each of those turns. @param {number[]} errors */
  mark(errors) {
    this.#errors = errors;
    const dots = errors.map((turn) => {
      const { mark, chance } = this.turns[turn];
      const dot = element("i", `dot ${mark}`);
      Object.assign(dot.style, { left: this.#left(turn), top: `${100 - 100 * chance}%` });
      return dot;
    });
    fill(this.#dots, ...dots);
  }

  /** @param {number} turn */
  point(turn) {
    this.#cursor.style.left = this.#left(turn);
    this.root.ariaValueNow = String(turn + 1);
  }

  /** @param {number} turn */
  #left(turn) {
    return `${(100 * (turn + 1)) / this.count}%`;
  }
}
