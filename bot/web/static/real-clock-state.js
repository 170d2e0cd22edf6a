// A match on a real board as a value: two banks, a delay and the score. It never ticks, but is
// handed the time, so a locked screen or a reload loses none. It runs on Chromium 76.

/**
 * Times are in milliseconds. `turn` is whose clock runs or is paused, and null between games.
 * `spent` is what this turn had taken before `since`, which is null while paused.
 * @typedef {{ length: number, bank: number, delay: number }} Terms
 * @typedef {{ terms: Terms, banks: number[], score: number[], turn: number | null, spent: number, since: number | null }} State
 */

/** @param {Terms} terms @returns {State} */
export function fresh(terms) {
  const banks = [terms.bank, terms.bank];
  return { terms, banks, score: [0, 0], turn: null, spent: 0, since: null };
}

/** @param {State} state @param {number} now */
function elapsed({ spent, since }, now) {
  return spent + (since === null ? 0 : Math.max(now - since, 0));
}

/** @param {State} state @param {number} now */
export function delayLeft(state, now) {
  return Math.max(state.terms.delay - elapsed(state, now), 0);
}

/** @param {State} state @param {number} side @param {number} now */
export function bankLeft(state, side, now) {
  const over = side === state.turn ? Math.max(elapsed(state, now) - state.terms.delay, 0) : 0;
  return Math.max(state.banks[side] - over, 0);
}

/** Who has won, on points or on time, if anyone. @param {State} state @param {number} now */
export function winner(state, now) {
  const reached = state.score.findIndex((points) => points >= state.terms.length);
  const flagged = [0, 1].findIndex((side) => bankLeft(state, side, now) === 0);
  return reached >= 0 ? reached : flagged >= 0 ? 1 - flagged : null;
}

/** Charge the turn, and begin that side's or none. @param {State} state @param {number | null} turn @param {number} now @returns {State} */
function handTo(state, turn, now) {
  const banks = [0, 1].map((side) => bankLeft(state, side, now));
  return { ...state, banks, turn, spent: 0, since: turn === null ? null : now };
}

/** A tap on one's own side runs the other's clock. @param {State} state @param {number} side @param {number} now */
export function tap(state, side, now) {
  if (winner(state, now) !== null) return state;
  return state.turn === 1 - side ? resume(state, now) : handTo(state, 1 - side, now);
}

/** @param {State} state @param {number} now @returns {State} */
export function pause(state, now) {
  return { ...state, spent: elapsed(state, now), since: null };
}

/** @param {State} state @param {number} now @returns {State} */
export function resume(state, now) {
  return state.since === null && state.turn !== null ? { ...state, since: now } : state;
}

/** A change of the score ends the game. Only one side can reach the match's length. @param {State} state @param {number} side @param {number} points @param {number} now */
export function addPoints(state, side, points, now) {
  const most = state.terms.length - Number(state.score[1 - side] >= state.terms.length);
  const score = [...state.score];
  score[side] = Math.min(Math.max(score[side] + points, 0), most);
  return { ...handTo(state, null, now), score };
}

/** @param {State} state @param {number} side @param {number} time @param {number} now */
export function addTime(state, side, time, now) {
  const charged = pause(handTo(state, state.turn, now), now);
  return {
    ...charged,
    banks: charged.banks.map((bank, each) => bank + time * Number(each === side)),
  };
}
