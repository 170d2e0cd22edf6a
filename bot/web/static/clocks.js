// The ticking clocks. They only count down from what the server last said, which alone decides.
import { write } from "./dom.js";
import { playSound } from "./sounds.js";

/** @import { Clock, Seat } from "./types" */

const HURRY_MILLISECONDS = 10_000;

export class Clocks {
  /** @type {Clock | null} */
  #clock = null;
  /** @type {Seat | null} */
  #own = null;
  #since = 0;
  #hurried = false;

  /** @param {import("./table.js").TableView} view */
  constructor(view) {
    this.view = view;
    this.ticking = setInterval(() => this.#draw(), 100);
  }

  /** @param {Clock | null} clock @param {Seat | null} own */
  set(clock, own) {
    [this.#clock, this.#own, this.#since] = [clock, own, performance.now()];
    this.#draw();
  }

  /** The milliseconds until the flag of the player on turn. */
  get left() {
    const clock = this.#clock;
    return clock?.seat ? (clock.banks[clock.seat] ?? 0) + this.#delay(clock) : Infinity;
  }

  close() {
    clearInterval(this.ticking);
  }

  /** What is left of the turn's free time. Below zero, it is what the bank has lost. @param {Clock} clock */
  #delay(clock) {
    return clock.delay - (clock.running ? performance.now() - this.#since : 0);
  }

  #draw() {
    const clock = this.#clock;
    for (const seat of /** @type {const} */ (["white", "black"])) {
      const plate = this.view.plates[seat];
      const bank = clock?.banks[seat];
      const onTurn = clock !== null && clock.seat === seat;
      const delay = onTurn ? this.#delay(clock) : 0;
      const left = Math.max((bank ?? 0) + Math.min(delay, 0), 0);
      const hurry = onTurn && delay <= 0 && left < HURRY_MILLISECONDS;
      write(plate.bank, bank === undefined ? "" : minutes(left, hurry));
      write(plate.delay, delay > 0 ? `+${Math.ceil(delay / 1000)}` : "");
      plate.bank.classList.toggle("hurry", hurry);
      if (seat !== this.#own) continue;
      if (hurry && !this.#hurried) playSound("hurry");
      this.#hurried = hurry;
    }
  }
}

/** @param {number} milliseconds @param {boolean} tenths */
function minutes(milliseconds, tenths) {
  if (tenths) return `0:0${(Math.floor(milliseconds / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
