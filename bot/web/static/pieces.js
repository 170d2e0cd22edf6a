// The drawings of a checker, a die and the cube.
import { svg } from "./dom.js";
import { CHECKER } from "./geometry.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
export const DIE = 92;

/** The gradients that the pieces are filled with. The style sheet gives their colours. */
export function gradients() {
  const all = ["white", "black", "cube"].flatMap((stock) =>
    ["raised", "hollow"].map((shape) =>
      svg(
        "linearGradient",
        { id: `${stock}-${shape}`, class: stock, x2: 0.3, y2: 1 },
        svg("stop", { offset: 0, class: shape === "raised" ? "light" : "dark" }),
        svg("stop", {
          offset: shape === "raised" ? 1 : 0.7,
          class: shape === "raised" ? "dark" : "light",
        }),
      ),
    ),
  );
  return svg("defs", {}, ...all);
}

/** A turned checker, and the slab that it becomes in the tray. @param {string} seat */
export function checker(seat) {
  const radius = CHECKER / 2;
  const [raised, hollow] = [`url(#${seat}-raised)`, `url(#${seat}-hollow)`];
  return svg(
    "g",
    { class: `checker ${seat}` },
    svg(
      "g",
      { class: "face" },
      svg("circle", { class: "shadow", r: radius, cy: 4 }),
      svg("circle", { class: "rim", r: radius - 1, fill: raised }),
      svg("circle", { r: radius * 0.72, fill: hollow }),
      svg("circle", { r: radius * 0.56, fill: raised }),
      svg("text"),
    ),
    svg("rect", { class: "slab", x: -31, y: -7, width: 62, height: 14, rx: 5, fill: raised }),
  );
}

/** @param {string} seat @param {number} value @param {number} x @param {number} y */
export function die(seat, value, x, y, used = false) {
  const pips = PIPS[value - 1].map((at) =>
    svg("circle", {
      class: "pip",
      r: 9,
      cx: ((at % 3) - 1) * 24,
      cy: (Math.floor(at / 3) - 1) * 24,
    }),
  );
  const body = svg("g", { class: "body" }, block(seat, DIE), ...pips);
  return svg(
    "g",
    {
      class: `die ${seat}${used ? " used" : ""}`,
      transform: `translate(${x} ${y})`,
      "data-value": value,
    },
    body,
  );
}

/** @param {number} value @param {number} x @param {number} y */
export function cube(value, x, y, offered = false) {
  const face = svg("text", {}, offered ? `${value}?` : String(value));
  return svg(
    "g",
    { class: "cube", transform: `translate(${x} ${y}) scale(${offered ? 1.8 : 1})` },
    block("cube", 68),
    face,
  );
}

/** @param {string} stock @param {number} size */
function block(stock, size) {
  const box = { x: -size / 2, y: -size / 2, width: size, height: size, rx: size / 5 };
  return svg(
    "g",
    {},
    svg("rect", { ...box, y: box.y + 5, class: "shadow" }),
    svg("rect", { ...box, class: "rim", fill: `url(#${stock}-raised)` }),
  );
}
