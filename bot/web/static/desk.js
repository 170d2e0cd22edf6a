// What scripts add to the organisers' desk: a search, and taps that outlast a dropped connection.
// It runs on Chromium 76.

import { fieldsOf } from "./documents.js";
import * as unsent from "./unsent.js";

/** @param {string} text */
function words(text) {
  return text
    .toLowerCase()
    .replace(/ё/g, "е")
    .split(/[\s.,()]+/)
    .filter(Boolean);
}

function search() {
  const field = document.getElementById("search");
  if (!(field instanceof HTMLInputElement)) return;
  field.hidden = false;
  const rows = [...document.querySelectorAll("[data-name]")];
  for (const row of /** @type {HTMLElement[]} */ (rows)) {
    const name = words(row.dataset.name || "");
    row.hidden = !words(field.value).every((typed) => name.some((w) => w.startsWith(typed)));
  }
  const none = /** @type {HTMLElement} */ (document.getElementById("not-found"));
  none.hidden = rows.some((row) => !row.hasAttribute("hidden"));
}

/** What has been tapped and not yet answered is shown so, and takes no other tap. */
function markWaiting() {
  const labels = new Map(unsent.waiting().map((each) => [each.source, each.label]));
  for (const each of document.querySelectorAll(".table.playing, form[data-keep][id]")) {
    const label = labels.get(each.id);
    if (label) each.setAttribute("data-waiting", label);
    else each.removeAttribute("data-waiting");
  }
}

/** @param {Element | null} kept */
function closeScores(kept) {
  for (const each of document.querySelectorAll(".table details[open]"))
    if (each !== kept) each.removeAttribute("open");
}

/** Apply what the reader has done to the desk as it now stands. */
export function restoreDesk() {
  search();
  markWaiting();
}

addEventListener("input", search);
addEventListener("unsent", markWaiting);

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const key = target.closest("form[data-keep] button");
  closeScores(key ? null : target.closest(".table details"));
  if (!(key instanceof HTMLButtonElement && key.form)) return;
  event.preventDefault();
  const source = /** @type {Element} */ (key.closest("[id]"));
  if (source.hasAttribute("data-waiting")) return;
  const fields = fieldsOf(key.form);
  if (key.name) fields.set(key.name, key.value);
  unsent.send(location.pathname, fields, key.dataset.label || "", source.id);
});

addEventListener(
  "toggle",
  (event) => {
    const scores = /** @type {Element} */ (event.target).querySelector("[open] > .scores");
    if (scores) scores.scrollIntoView({ block: "nearest" });
  },
  true,
);
