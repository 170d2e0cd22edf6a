// Each side's dice: cubes that wait to be thrown, tumble in from the thrower's edge, and lie.
import { element, fill, pause, reducedMotion } from "./dom.js";
import { DIE } from "./geometry.js";
import { playSound } from "./sounds.js";

/** @import { BySeat, Seat } from "./types" */
/** @import { Geometry } from "./geometry.js" */
/** @typedef {{ values: number[], used?: boolean[], look?: "waiting" | "played" }} Shown */

/** As in bot/matches/throwing.py, which gives that time back. */
export const TUMBLE_MILLISECONDS = 600;

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SIDES = ["Y(0deg)", "Y(180deg)", "Y(90deg)", "Y(-90deg)", "X(90deg)", "X(-90deg)"];
export const UNTHROWN = /** @type {Shown} */ ({ values: [0, 0], look: "waiting" });

export class Dice {
  #layers = { white: element("div"), black: element("div") };
  root = element("div", "dice", this.#layers.white, this.#layers.black);
  /** @type {BySeat<Shown | null>} */
  #shown = { white: null, black: null };
  /** @type {Geometry | undefined} */
  #geometry;
  #scale = 1;

  /** @param {Geometry} geometry @param {number} scale */
  reshape(geometry, scale) {
    [this.#geometry, this.#scale] = [geometry, scale];
    this.root.style.fontSize = `${DIE * scale}px`;
    this.#draw("white");
    this.#draw("black");
  }

  /** @param {Seat} seat @param {Shown | null} shown */
  show(seat, shown) {
    if (JSON.stringify(shown) === JSON.stringify(this.#shown[seat])) return;
    this.#shown[seat] = shown;
    this.#draw(seat);
  }

  /** Throw a roll. A double's second pair appears once the first has landed. @param {Seat} seat @param {number[]} roll */
  async tumble(seat, roll, pace = 1) {
    const duration = TUMBLE_MILLISECONDS * pace;
    this.#shown[seat] = { values: diceOf(roll) };
    this.#draw(seat);
    playSound("roll");
    if (reducedMotion.matches) return;
    const dice = [...this.#layers[seat].children];
    const away = seat === this.#geometry?.near ? 1 : -1;
    for (const [index, die] of dice.entries()) {
      const thrown = dice.length === 2 || index === 1 || index === 2;
      if (thrown) fly(die, away, index, duration);
      else die.animate({ opacity: [0, 0, 1], offset: [0, 0.85, 1] }, duration);
    }
    await pause(duration);
  }

  /** @param {Seat} seat */
  #draw(seat) {
    const [{ values = [], used = [], look = "" }, layer] = [
      this.#shown[seat] ?? {},
      this.#layers[seat],
    ];
    const next = used.indexOf(false);
    const dice = values.map((value, index) => {
      const state = used[index] ? "used" : next >= 0 && value !== values[next] ? "later" : look;
      const die = element("div", `die ${seat} ${state}`, element("div", "body", face(value)));
      const { x = 0, y = 0 } = this.#geometry?.die(seat, index, values.length) ?? {};
      Object.assign(die.style, { left: `${x * this.#scale}px`, top: `${y * this.#scale}px` });
      die.dataset.value = String(value);
      return die;
    });
    layer.setAttribute("role", "img");
    layer.ariaLabel = values.filter(Boolean).join("-");
    fill(layer, ...dice);
  }
}

/** The dice that a roll gives to play, the larger first. @param {number[]} roll */
export function diceOf(roll) {
  return roll[0] === roll[1] ? [...roll, ...roll] : [Math.max(...roll), Math.min(...roll)];
}

/** Zero is a die that has not been thrown. @param {number} value */
function face(value) {
  const pips = PIPS[value].map((at) => {
    const pip = element("i");
    pip.style.gridArea = `${Math.floor(at / 3) + 1} / ${(at % 3) + 1}`;
    return pip;
  });
  return element("div", "face", ...pips);
}

/** Make a flat die a cube while it rolls to its place. @param {Element} die @param {number} away @param {number} index @param {number} duration */
function fly(die, away, index, duration) {
  const [body, value] = [die.children[0], Number(/** @type {HTMLElement} */ (die).dataset.value)];
  const around = [1, 2, 3].filter((each) => each !== value && each !== 7 - value);
  const faces = [value, ...around].flatMap((each) => [face(each), face(7 - each)]);
  for (const [at, each] of faces.entries())
    each.style.transform = `rotate${SIDES[at]} translateZ(0.5em)`;
  fill(body, ...faces);
  const aside = (index % 2 ? 1 : -1) * (0.9 + Math.random() * 0.6);
  /** @param {number} left The part of the way still to go. @param {number} size */
  const at = (left, size) =>
    `translate(${aside * left}em, ${away * left * 3.6}em) scale3d(${size}, ${size}, ${size}) ` +
    `rotateZ(${aside * left * 110}deg) rotateX(${-away * left * 630}deg) rotateY(${aside * left * 200}deg)`;
  const flight = body.animate(
    {
      transform: [at(1, 1.5), at(0.42, 1), at(0.24, 1.2), at(0.08, 1), at(0.02, 1.05), at(0, 1)],
      offset: [0, 0.33, 0.5, 0.68, 0.85, 1],
    },
    duration,
  );
  flight.onfinish = () => fill(body, face(value));
}
