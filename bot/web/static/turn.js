// The move being made. It only follows, in order, the sequences of steps that the server sent.
import { target } from "./positions.js";

/** @import { Edge, Step } from "./types" */

export class Turn {
  /** Each tap or drag, as the steps that it played. @type {Edge[][]} */
  #gestures = [];

  /** @param {Edge[][]} stages @param {number[]} roll */
  constructor(stages, roll) {
    this.stages = stages;
    const [high, low] = [Math.max(...roll), Math.min(...roll)];
    /** The dice as they stand. The larger is first until they are swapped. */
    this.dice = high === low ? [high, high, high, high] : [high, low];
  }

  /** @returns {Step[]} */
  get steps() {
    return this.#gestures.flat().map(([source, die, hit]) => [source, die, hit]);
  }

  get options() {
    return this.stages[this.#gestures.at(-1)?.at(-1)?.[3] ?? 0];
  }

  get complete() {
    return this.options.length === 0;
  }

  /** The points from which a checker can move. */
  get sources() {
    return [...new Set(this.options.map(([source]) => source))].sort((a, b) => b - a);
  }

  /** For each die as it stands, whether it has been played. */
  get used() {
    const played = this.steps.map(([, die]) => die);
    return this.dice.map(
      (die) => played.includes(die) && Boolean(played.splice(played.indexOf(die), 1)),
    );
  }

  swap() {
    this.dice.reverse();
  }

  /** Move a checker by the first die that it can play. @param {number} source */
  tap(source) {
    return this.#play(this.#from(this.options, source).slice(0, 1));
  }

  /** @param {number} source @param {number} point */
  drop(source, point) {
    return this.#play(this.routes(source).get(point) ?? []);
  }

  /** Every point that one checker can reach, with its shortest way there. @param {number} source */
  routes(source) {
    /** @type {Map<number, Edge[]>} */
    const found = new Map();
    const ways = this.#from(this.options, source).map((edge) => [edge]);
    for (const way of ways) {
      const last = way[way.length - 1];
      if (!found.has(target(last))) found.set(target(last), way);
      ways.push(...this.#from(this.stages[last[3]], target(last)).map((edge) => [...way, edge]));
    }
    return found;
  }

  /** Take back the last tap or drag. */
  undo() {
    this.#gestures.pop();
  }

  /** Play steps that were chosen elsewhere, as far as they are legal. @param {number[][]} steps */
  resume(steps) {
    for (const [source, die] of steps) {
      if (!this.#play(this.options.filter((edge) => edge[0] === source && edge[1] === die))) return;
    }
  }

  /** Take back every step. */
  reset() {
    this.#gestures = [];
  }

  /** @param {Edge[]} options @param {number} source */
  #from(options, source) {
    const edges = options.filter((edge) => edge[0] === source);
    return edges.sort((a, b) => this.dice.indexOf(a[1]) - this.dice.indexOf(b[1]));
  }

  /** @param {Edge[]} edges */
  #play(edges) {
    if (edges.length) this.#gestures.push(edges);
    return edges.length > 0;
  }
}
