// Shows, step by step, the plays between two states of a match.
import { diceOf, TUMBLE_MILLISECONDS } from "./dice.js";
import { pause, reducedMotion } from "./dom.js";
import { after, other } from "./positions.js";
import { playSound } from "./sounds.js";

/** @import { Match, Play, Seat } from "./types" */
/**
 * @typedef {object} Pacing
 * @property {(usual: number) => number} pace The speed for what is left to show, if that usually takes so long.
 * @property {(seat: Seat) => Promise<void>} thrown Waits until that side's dice may tumble.
 */

export const STEP_MILLISECONDS = 220;
/** For reading a roll, and for seeing a game's last position. */
const LOOK_MILLISECONDS = 350;

/** Whether a game has begun between the two. @param {Match} before @param {Match} match */
export function hasOpened(before, match) {
  return newEvents(before, match).some(isOpening);
}

/** Whether the player has yet to choose a play in a game that has just begun. @param {Match} match */
export function isNewGame({ lastEvents, seat, actor }) {
  const chosen = lastEvents.filter((each) => each && "steps" in each && !each.forced);
  const own = /** @type {Play[]} */ (chosen).some((each) => each.seat === seat || !seat);
  return actor !== null && lastEvents.some(isOpening) && !own;
}

/**
 * @param {import("./table.js").TableView} view
 * @param {Match | null} before With none, the game is shown from its start.
 * @param {Match} match
 * @param {boolean} moved The player has made a whole move on this page, and so has seen it.
 * @param {Pacing} pacing
 */
export async function playBack(view, before, match, moved, pacing) {
  const events = before ? newEvents(before, match) : match.lastEvents;
  const opening = events.findLast(isOpening);
  const since = opening ? events.slice(events.lastIndexOf(opening) + 1) : events;
  const [plays, from] = [/** @type {Play[]} */ (since.filter(Boolean)), opening ? null : before];
  const made = moved && !plays[0]?.forced && plays[0]?.seat === from?.seat ? plays.shift() : null;
  let position = opening?.opened ?? match.position;
  if (from) position = after(match.variant, from.position, from.turn, made?.steps ?? []);
  view.board.light([]);
  if (opening) view.showPosition(position);
  const wait = (/** @type {number} */ time) => reducedMotion.matches || pause(time);
  for (const [index, play] of plays.entries()) {
    const first = index === 0 && !made && play.seat === from?.turn;
    view.showTurn(play.seat);
    // Roll has thrown a turn's dice already, and Ready a game's first.
    const asked = first ? from.actor === play.seat : index === 0 && opening && before;
    if (play.forced && !asked) await pacing.thrown(play.seat);
    const pace = pacing.pace(plays.slice(index).reduce((sum, each) => sum + usualTime(each), 0));
    view.board.markPlay(null);
    view.dice.show(other(play.seat), null);
    if (!(first && from.roll && !from.unthrown)) {
      await view.dice.tumble(play.seat, play.roll, pace);
      await wait(LOOK_MILLISECONDS * pace);
    }
    for (const step of play.steps) {
      position = after(match.variant, position, play.seat, [step]);
      view.showPosition(position);
      playSound(step[2] ? "hit" : "step");
      await wait(STEP_MILLISECONDS * pace);
    }
    view.dice.show(play.seat, { values: diceOf(play.roll), look: "played" });
  }
  if (match.card && plays.length) await wait(LOOK_MILLISECONDS);
}

/** @param {Match["lastEvents"][number]} event */
function isOpening(event) {
  return event !== null && "opened" in event;
}

/** @param {Play} play */
function usualTime(play) {
  return TUMBLE_MILLISECONDS + LOOK_MILLISECONDS + play.steps.length * STEP_MILLISECONDS;
}

/** None if there have been too many to be kept. @param {Match} before @param {Match} match */
function newEvents(before, match) {
  const count = match.events - before.events;
  return count > 0 && count <= match.lastEvents.length ? match.lastEvents.slice(-count) : [];
}
