// Turns touches of the board into taps and drags.
import { DIE } from "./pieces.js";

/** @import { Spot } from "./geometry.js" */
/**
 * @typedef {object} Gestures
 * @property {() => void} tapDice
 * @property {(point: number) => void} tap
 * @property {(point: number, spot: Spot) => void} drag
 * @property {(point: number, to: number | null) => void} drop `to` is null if the drag was cut off.
 */

const LEAST_DRAG = 36;

/** @param {import("./board.js").Board} board @param {Gestures} gestures */
export function listen(board, gestures) {
  const { root, geometry } = board;
  /** One for each finger, so that two thumbs in quick turns lose no tap. @type {Map<number, { from: Spot, dragged: boolean }>} */
  const touches = new Map();

  /** @param {PointerEvent} event */
  const spotOf = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(root.getScreenCTM()?.inverse());
  /** @param {Spot} spot */
  const onDice = (spot) =>
    Math.abs(spot.y - geometry.middle) < DIE * 0.6 &&
    Math.abs(spot.x - geometry.throwX(geometry.mover)) < DIE * 2.3;

  root.onpointerdown = (event) => {
    if (event.button !== 0) return;
    root.setPointerCapture(event.pointerId);
    touches.set(event.pointerId, { from: spotOf(event), dragged: false });
  };
  root.onpointermove = (event) => {
    const [touch, spot] = [touches.get(event.pointerId), spotOf(event)];
    if (!touch || onDice(touch.from)) return;
    touch.dragged ||= Math.hypot(spot.x - touch.from.x, spot.y - touch.from.y) > LEAST_DRAG;
    if (touch.dragged) gestures.drag(geometry.pointAt(touch.from), spot);
  };
  root.onpointerup = root.onpointercancel = (event) => {
    const [touch, ended] = [touches.get(event.pointerId), event.type === "pointerup"];
    if (!touch) return;
    touches.delete(event.pointerId);
    const from = geometry.pointAt(touch.from);
    if (touch.dragged) gestures.drop(from, ended ? geometry.pointAt(spotOf(event)) : null);
    else if (ended && onDice(touch.from)) gestures.tapDice();
    else if (ended) gestures.tap(from);
  };
}
