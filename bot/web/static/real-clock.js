// The page of the clock for a real board, on one phone laid between the players.
// It runs on Chromium 76.

import { fetchPage, inside } from "./documents.js";
import { guard } from "./double-taps.js";
import * as clock from "./real-clock-state.js";
import { stored } from "./stored.js";
import * as telegram from "./telegram.js";
import * as unsent from "./unsent.js";

const DRAW_MILLISECONDS = 100;
const ASK_MILLISECONDS = 10000;

const main = inside(document, "main");
const ids = ["pause", "report", "next", "status", "settings"];
const [pause, report, next, status, settings] = ids.map((id) => inside(document, `#${id}`));
const sides = [...main.querySelectorAll(".side")];
const names = sides.map((side) => inside(side, ".name").textContent);
/** Empty away from a tournament's match. @type {{ round?: number, people?: number[], open?: boolean, sent?: string[] }} */
const table = JSON.parse(main.dataset.table || "{}");
const usual = {
  length: Number(main.dataset.length),
  bank: Number(main.dataset.bank) * 1000,
  delay: Number(main.dataset.delay) * 1000,
};

// One entry for each table, which the next match there replaces.
const match = JSON.stringify([table.round, table.people, usual]);
const kept = stored(`clock ${location.pathname}`, { match, state: clock.fresh(usual) });
let state = kept.read().match === match ? kept.read().state : clock.fresh(usual);

/** The table has been given to another match. */
let outdated = false;

/** @param {(now: number) => clock.State} change */
function act(change) {
  state = change(Date.now());
  kept.write({ match, state });
  keepAwake();
  draw();
}

/** @param {Element} node @param {string | undefined} text */
function write(node, text = "") {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {number} milliseconds */
function timeText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** The result as it is shown and as it is sent, once there is one. @param {number} now */
function result(now) {
  const won = clock.winner(state, now);
  if (won === null) return null;
  const lost = state.score[1 - won];
  const text = `${names[won]} ${state.terms.length}:${lost} ${names[1 - won]}`;
  return { text, code: `${(table.people || [])[won]}:${lost}` };
}

function draw() {
  const now = Date.now();
  const ended = result(now);
  const running = state.since !== null && !ended;
  sides.forEach((side, index) => {
    const [left, delay] = [clock.bankLeft(state, index, now), inside(side, ".delay")];
    const own = state.turn === index && !ended;
    const free = own ? Math.ceil(clock.delayLeft(state, now) / 1000) : 0;
    const idle = state.turn === null && !ended ? delay.dataset.start : "";
    side.className = `side${own ? " turn" : ""}${running ? " running" : ""}${left ? "" : " flag"}`;
    write(inside(side, ".time"), timeText(left));
    write(delay, left ? (free ? `+${free}` : idle) : delay.dataset.flag);
    write(inside(side, ".score b"), String(state.score[index]));
    write(inside(side, ".score span"), ` / ${state.terms.length}`);
  });
  next.hidden = !outdated || running;
  pause.hidden = state.turn === null || ended !== null || !next.hidden;
  write(pause, running ? pause.dataset.pause : pause.dataset.resume);
  const sent = ended && (table.sent || []).includes(ended.code);
  const offered = Boolean(ended && table.open && !sent && !unsent.waiting().length);
  if (offered === report.hidden) {
    report.hidden = !offered;
    guard([report]);
  }
  if (ended) write(report, `${report.dataset.label}: ${ended.text}`);
  status.hidden = offered || !pause.hidden || !next.hidden;
  const final = ended && `${status.dataset.winner} ${ended.text}`;
  write(status, status.dataset.status || final || status.dataset.hint);
}

/** @type {WakeLockSentinel | null} */
let awake = null;
async function keepAwake() {
  if (!navigator.wakeLock || document.hidden || (awake && !awake.released)) return;
  awake = await navigator.wakeLock.request("screen").catch(() => null);
}

/** Keep the page and its files, since a phone may discard the tab while it has no network. */
async function keepOffline() {
  await navigator.serviceWorker.register("/app/static/clock-worker.js", { scope: "/app/clock" });
  const files = performance.getEntriesByType("resource").map((each) => each.name);
  const needed = new Set(files.filter((each) => /\/static\/.*\.(js|css)$/.test(each)));
  await (await caches.open("clock")).addAll([location.pathname, ...needed]);
}

/** @param {boolean} shown */
function showSettings(shown) {
  act((now) => clock.pause(state, now));
  settings.hidden = !shown;
  inside(settings, "details").removeAttribute("open");
  const { length, bank, delay } = state.terms;
  const values = { length, bank: bank / 60000, delay: delay / 1000 };
  for (const field of settings.querySelectorAll("input"))
    field.value = Reflect.get(values, field.name);
  guard(settings.querySelectorAll("button"));
}

sides.forEach((side, index) => {
  const tap = () => act((now) => clock.tap(state, index, now));
  const face = inside(side, ".face");
  face.onpointerdown = tap;
  face.onclick = (event) => event.detail || tap(); // by a keyboard
  for (const key of /** @type {NodeListOf<HTMLElement>} */ (side.querySelectorAll("[data-points]")))
    key.onclick = () =>
      act((now) => clock.addPoints(state, index, Number(key.dataset.points), now));
});
settings.querySelectorAll("[data-minute]").forEach((key, index) => {
  key.addEventListener("click", () => {
    act((now) => clock.addTime(state, index, 60000, now));
    showSettings(false);
  });
});
pause.onclick = () => act((now) => (state.since === null ? clock.resume : clock.pause)(state, now));
next.onclick = () => location.reload();
inside(main, "#menu").onclick = () => showSettings(true);
inside(settings, "#close").onclick = () => showSettings(false);
inside(settings, "a").onclick = (event) => {
  event.preventDefault();
  telegram.leave(inside(settings, "a").getAttribute("href") || "");
};
inside(settings, "form").onsubmit = (event) => {
  event.preventDefault();
  const typed = [...settings.querySelectorAll("input")].map((each) => each.valueAsNumber);
  const [length, bank, delay] = typed;
  act(() =>
    clock.fresh(typed.length ? { length, bank: bank * 60000, delay: delay * 1000 } : usual),
  );
  showSettings(false);
};
report.onclick = () => {
  const ended = result(Date.now());
  if (!ended) return;
  const fields = { do: "offer", round: String(table.round), outcome: ended.code };
  unsent.send(location.pathname, new URLSearchParams(fields), ended.text, "");
};

addEventListener("unsent", draw);
addEventListener("seen", keepAwake);
addEventListener("load", () => navigator.serviceWorker && keepOffline().catch(() => {}));
setInterval(draw, DRAW_MILLISECONDS);
telegram.start();
telegram.onBack(() => showSettings(Boolean(settings.hidden)));

/** Ask what has become of the table and its result. */
async function update() {
  const page = await fetchPage(location.pathname);
  const now = JSON.parse(inside(page, "main").dataset.table || "{}");
  const same = JSON.stringify([now.round, now.people, usual]) === match;
  outdated = !same && now.round !== undefined;
  Object.assign(table, same ? now : { open: false });
  status.dataset.status = same ? inside(page, "#status").dataset.status : "";
}

function ask() {
  const resting = state.since === null || result(Date.now());
  if (location.pathname !== "/app/clock" && telegram.isSeen() && resting) update().catch(() => {});
}

setInterval(ask, ASK_MILLISECONDS);
addEventListener("seen", ask);
unsent.start(update);
