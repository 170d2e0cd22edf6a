// Turns touches of the board into taps and drags.

/** @import { Spot } from "./geometry.js" */
/**
 * @typedef {object} Gestures
 * @property {(point: number | null) => void} tap The point is null on the dice.
 * @property {(point: number, spot: Spot) => void} drag
 * @property {(point: number, to: number | null, slip: boolean) => void} drop `to` is null if the
 *   drag was cut off. A `slip` is so short that it may have been meant for a tap.
 */

/** In pixels. The first is less than the way from one point to the next on any phone. */
const [LEAST_DRAG, LONGEST_SLIP] = [16, 24];

/** @param {import("./table.js").TableView} view @param {Gestures} gestures */
export function listen(view, gestures) {
  const { surface } = view;
  /** One for each finger, so that two thumbs in quick turns lose no tap. @type {Map<number, { start: Spot, point: number | null, slid: number }>} */
  const touches = new Map();

  /** @param {Spot} onScreen */
  const spotOf = ({ x, y }) =>
    new DOMPoint(x, y).matrixTransform(view.board.root.getScreenCTM()?.inverse());

  // Or the browser takes a quick drag for a fling, and spends the next tap on stopping it.
  surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  surface.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const [{ geometry }, spot] = [view.board, spotOf(event)];
    const point = geometry.isOnDice(spot) ? null : geometry.pointAt(spot);
    surface.setPointerCapture(event.pointerId);
    touches.set(event.pointerId, { start: { x: event.x, y: event.y }, point, slid: 0 });
  };
  surface.onpointermove = (event) => {
    const touch = touches.get(event.pointerId);
    if (!touch || touch.point === null) return;
    touch.slid = Math.max(touch.slid, Math.hypot(event.x - touch.start.x, event.y - touch.start.y));
    if (touch.slid > LEAST_DRAG) gestures.drag(touch.point, spotOf(event));
  };
  surface.onpointerup = surface.onpointercancel = (event) => {
    const [touch, ended] = [touches.get(event.pointerId), event.type === "pointerup"];
    if (!touch) return;
    touches.delete(event.pointerId);
    if (touch.point !== null && touch.slid > LEAST_DRAG) {
      const to = ended ? view.board.geometry.pointAt(spotOf(event)) : null;
      gestures.drop(touch.point, to, ended && touch.slid <= LONGEST_SLIP);
    } else if (ended) gestures.tap(touch.point);
  };
}
