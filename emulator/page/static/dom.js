// Strings become text nodes, so nothing that anyone types is ever read as markup.
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function button(className, onclick, ...children) {
  return element("button", { type: "button", className, onclick }, ...children);
}

// Rebuilding what has not changed would drop a click that is under way.
export function redraw(node, source, build) {
  const signature = JSON.stringify(source);
  if (node.signature === signature) return;
  node.signature = signature;
  node.replaceChildren(...build().filter(Boolean));
}
