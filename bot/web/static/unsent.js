// Forms that must not be lost. Each is kept on the device until the server has answered it, through
// a lost network and a reload. The server takes a repeat for the same form. It runs on Chromium 76.

import { parse, post } from "./documents.js";
import { stored } from "./stored.js";

const RETRY_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 8000;

/**
 * `source` is the id of the element that it came from, and `refusal` the server's reason.
 * That is `final` unless the page itself was refused, as it is to someone who is signed out.
 * @typedef {{ id: string, path: string, body: string, label: string, source: string, refusal?: string, final?: boolean }} Form
 */
const forms = stored("unsent", /** @type {Form[]} */ ([]));
let sending = false;
let offline = false;
/** @type {() => Promise<void>} */
let afterAnswer = async () => {};

/** Send what is left from before. @param {() => Promise<void>} update Runs after each answer. */
export function start(update) {
  afterAnswer = update;
  show();
  flush();
}

/** @param {string} path @param {URLSearchParams} fields @param {string} label @param {string} source */
export function send(path, fields, label, source) {
  const id = String(Math.random());
  forms.write([...forms.read(), { id, path, body: String(fields), label, source }]);
  show();
  flush();
}

/** The forms of this page that wait to be answered. */
export function waiting() {
  return forms.read().filter((each) => each.path === location.pathname && !each.refusal);
}

async function flush() {
  const form = forms.read().find((each) => !each.refusal);
  if (sending || !form) return;
  sending = true;
  try {
    const refused = await deliver(form);
    offline = false;
    await afterAnswer().catch(() => {});
    change(form, refused && { ...form, ...refused });
    setTimeout(flush);
  } catch (_) {
    offline = true;
    show();
  }
  sending = false;
}

/** Returns why it was refused, if it was. Throws if it has to be sent again. @param {Form} form */
async function deliver({ path, body }) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE_MILLISECONDS);
  const answer = await post(path, new URLSearchParams(body), patience.signal);
  if (answer.type === "opaqueredirect") return null;
  const page = parse(await answer.text());
  const reason = page.querySelector(".error:not([hidden]), h1");
  if (![400, 404].includes(answer.status) || !reason) throw new Error(answer.statusText);
  return { refusal: reason.textContent || "", final: answer.status === 400 };
}

/** @param {Form} form @param {Form | null} changed */
function change(form, changed) {
  forms.write(forms.read().flatMap((each) => (each.id !== form.id ? each : changed || [])));
  show();
}

/** @param {string} tag @param {string} text @param {(() => void) | null} onclick */
function made(tag, text = "", onclick = null) {
  return Object.assign(document.createElement(tag), { textContent: text, onclick });
}

function show() {
  dispatchEvent(new Event("unsent"));
  const panel = document.getElementById("unsent");
  if (!panel) return;
  const { waiting: why, again, drop } = panel.dataset;
  const held = offline ? forms.read().filter((each) => !each.refusal) : [];
  const lines = held.length ? [made("p", `${why} ${held.map((e) => e.label).join("; ")}`)] : [];
  for (const form of forms.read().filter((each) => each.refusal)) {
    const retry = () => {
      change(form, { ...form, refusal: "" });
      flush();
    };
    lines.push(made("p", `⚠️ ${form.label}: ${form.refusal}`));
    if (!form.final) lines.push(made("button", again, retry));
    lines.push(made("button", drop, () => change(form, null)));
  }
  if (panel.textContent === lines.map((each) => each.textContent).join("")) return;
  panel.textContent = "";
  panel.append(...lines);
  panel.hidden = !lines.length;
}

setInterval(flush, RETRY_MILLISECONDS);
addEventListener("online", flush);
addEventListener("storage", show);
