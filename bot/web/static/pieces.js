// The drawings of a checker and the cube.
import { svg } from "./dom.js";
import { CHECKER } from "./geometry.js";

const CUBE = 68;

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

/** An owned cube is edged in its owner's colour. @param {NonNullable<import("./types").Layout["cube"]>} shown @param {import("./geometry.js").Spot} spot */
export function cube({ value, owner, offered }, { x, y }) {
  const box = { x: -CUBE / 2, y: -CUBE / 2, width: CUBE, height: CUBE, rx: CUBE / 5 };
  return svg(
    "g",
    {
      class: "cube",
      "data-owner": (!offered && owner) || "",
      transform: `translate(${x} ${y}) scale(${offered ? 1.8 : 1})`,
    },
    svg("rect", { ...box, y: box.y + 5, class: "shadow" }),
    svg("rect", { ...box, class: "rim", fill: "url(#cube-raised)" }),
    svg("text", {}, offered ? `${value}?` : String(value)),
  );
}
