// Building elements. Strings always become text, never markup.

/** @typedef {Node | string | null | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} [className]
 * @param {...Child} children
 */
export function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  fill(node, ...children);
  return node;
}

/** @param {Element} node @param {...Child} children */
export function fill(node, ...children) {
  node.replaceChildren(
    ...children.filter((child) => typeof child === "string" || child instanceof Node),
  );
}

/** Set a text. One that is there already costs no layout, and is not read out again. @param {Element} node @param {string} text */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** A button that shows only a sign. @param {string} sign @param {string} name @param {() => void} action */
export function tool(sign, name, action) {
  return Object.assign(button(sign, action, "tool"), { ariaLabel: name, title: name });
}

/** @param {string} label @param {() => void} action */
export function button(label, action, className = "") {
  return Object.assign(element("button", className, label), { type: "button", onclick: action });
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {string} selector */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
