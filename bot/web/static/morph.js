// Brings a part of a document up to date in place, so that what is open, typed or scrolled stays.
// An element with an id is the same for as long as its id is. It runs on Chromium 76.

/** The attributes that the reader or a script sets. */
const KEPT = ["open", "hidden", "disabled"];

/** Returns the elements that are new. @param {Element} old @param {Element} fresh @param {Element[]} added */
export function morph(old, fresh, added = []) {
  const wanted = [...fresh.childNodes];
  const spare = [...old.childNodes];
  const nodes = wanted.map((node) => {
    const at = spare.findIndex((each) => kindOf(each) === kindOf(node));
    return at < 0 ? node : spare.splice(at, 1)[0];
  });
  for (const node of spare) node.remove();
  // Moving an element loses its focus, so those with an id stay where they are if they can.
  let next = old.firstChild;
  nodes.forEach((node, index) => {
    while (hasId(node) && node.parentNode === old && next && next !== node && !hasId(next)) {
      const passed = next;
      next = next.nextSibling;
      passed.remove();
    }
    if (node === next) next = node.nextSibling;
    else old.insertBefore(node, next);
    if (node !== wanted[index]) update(node, wanted[index], added);
    else if (node instanceof Element) added.push(node);
  });
  return added;
}

/** @param {Node} node */
function hasId(node) {
  return node instanceof Element && node.hasAttribute("id");
}

/** @param {Node} node */
function kindOf(node) {
  if (node instanceof HTMLOptionElement) return `OPTION ${node.value}`; // what is picked stays so
  return node instanceof Element ? `${node.nodeName}#${node.getAttribute("id")}` : node.nodeName;
}

/** @param {Node} old @param {Node} fresh @param {Element[]} added */
function update(old, fresh, added) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (KEPT.includes(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morph(old, fresh, added);
}
