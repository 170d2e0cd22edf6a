// The few things that this device remembers.

/** @typedef {"quiet" | "flat" | "autoThrow" | "autoConfirm" | "threw" | "moved" | "choseConfirm"} Name */

/** Storage is refused inside some frames, and then lasts only as long as the page. */
const memory = new Set();

/** @param {Name} name */
export function remembered(name) {
  try {
    return localStorage.getItem(name) !== null;
  } catch {
    return memory.has(name);
  }
}

/** @param {Name} name */
export function remember(name, on = true) {
  memory[on ? "add" : "delete"](name);
  try {
    if (on) localStorage.setItem(name, "");
    else localStorage.removeItem(name);
  } catch {}
}
