// Fetching a document and putting it in place of the one that is shown.
// Inside Telegram that is the only way to say who asks, since the page may get no cookies.

import { morph } from "./morph.js";
import { launchData, leave, withLaunch } from "./telegram.js";

const headers = () => (launchData ? { "X-Telegram-Launch": launchData } : undefined);

/** What the server last sent for `main`, before any script changed it. */
let sent = inside(document, "main").outerHTML;
/** Refreshes are counted, so that a slow answer does not replace a later one. */
let [asked, answered] = [0, 0];

/** @param {ParentNode} parent @param {string} selector */
export function inside(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** @param {string} html */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/** @param {string} address */
export async function fetchPage(address) {
  return parse(await (await fetch(address, { headers: headers() })).text());
}

/** Null if it is a board, for which the page is left. @param {string} address @param {RequestInit} [options] */
async function fetchDocument(address, options = {}, replacing = false) {
  const answer = await fetch(address, { ...options, headers: headers() });
  const page = parse(await answer.text());
  const { pathname, search } = new URL(answer.url);
  if (page.body.dataset.person) return { page, path: pathname + search };
  if (!answer.ok) throw new Error(answer.statusText);
  leave(pathname + search, replacing);
  return null;
}

/** @param {HTMLFormElement} form */
export function fieldsOf(form) {
  return new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
}

/** @param {HTMLFormElement} form */
export function bodyOf(form) {
  return form.enctype === "multipart/form-data" ? new FormData(form) : fieldsOf(form);
}

/** Send a form's fields, and stay on the page. @param {string} address @param {URLSearchParams} body @param {AbortSignal} [signal] */
export function post(address, body, signal) {
  return fetch(address, { method: "POST", body, headers: headers(), redirect: "manual", signal });
}

/** Bring a part that follows a tournament or the lobby up to date. @param {Element} fresh */
export function showLive(fresh, part = "#live") {
  const detail = morph(inside(document, part), fresh);
  dispatchEvent(new CustomEvent("live", { detail }));
}

/** @param {Document} page */
function show(page) {
  sent = inside(page, "main").outerHTML;
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  document.body.replaceWith(page.body);
  dispatchEvent(new Event("document"));
}

/** Follow a link, or post a form. @param {string} address @param {RequestInit} [options] */
export async function load(address, options) {
  const fetched = await fetchDocument(address, options);
  if (!fetched) return;
  const moved = fetched.path !== location.pathname + location.search;
  if (moved) history.pushState(null, "", withLaunch(fetched.path));
  show(fetched.page);
  const part = document.getElementById(new URL(address, location.href).hash.slice(1));
  if (part) part.scrollIntoView();
  else scrollTo(0, 0);
}

/** Show whatever this address now gives, or leads to, in its place in the history. */
export async function reload() {
  const body = document.body;
  const fetched = await fetchDocument(location.pathname + location.search, {}, true);
  if (!fetched || body !== document.body) return;
  history.replaceState(null, "", withLaunch(fetched.path));
  show(fetched.page);
}

/**
 * Bring the document up to date. One that is being filled in gets only its notices.
 * @param {() => boolean} inUse
 */
export async function refresh(inUse) {
  const [body, path] = [document.body, location.pathname + location.search];
  const number = ++asked;
  const fetched = await fetchDocument(path, {}, true);
  if (!fetched || body !== document.body || number < answered) return;
  answered = number;
  const { page } = fetched;
  const other = page.body.dataset.person !== body.dataset.person || body.matches(".waiting");
  const changed = "live" in body.dataset && inside(page, "main").outerHTML !== sent;
  const inPlace = !other && body.dataset.follow && page.body.dataset.follow;
  for (const part of inPlace ? ["#live", "#own"] : [])
    if (inside(page, part) && inside(body, part)) showLive(inside(page, part), part);
  if (other || (changed && !inPlace && !inUse())) show(page);
  else if ("live" in body.dataset) {
    const [old, fresh] = [inside(body, "#notices"), inside(page, "#notices")];
    if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  }
}
