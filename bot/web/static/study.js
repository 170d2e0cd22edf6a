// The boards of lessons, puzzles, reviews and the editor: fetches each address's state, and picks its screen.
import { Connection } from "./connection.js";
import { openSheet, sheet, toast } from "./dialogs.js";
import { button, element, fill, part } from "./dom.js";
import { guard } from "./double-taps.js";
import { EditorScreen } from "./editor.js";
import { showNotice } from "./notice-bar.js";
import { ReviewScreen } from "./review.js";
import { TaskScreen } from "./task.js";
import * as telegram from "./telegram.js";

/** @import { Fields, State, StudyPage, StudyScreen } from "./types" */

const SCREENS = { task: TaskScreen, review: ReviewScreen, editor: EditorScreen };
const [SOON_MILLISECONDS, RETRY_MILLISECONDS] = [400, 3000];

/** @type {StudyScreen | undefined} */
let screen;
/** What the screen was made for. A board cannot change its game or its near side. */
let look = "";
/** Loads are counted, so that a slow answer does not replace a later one. */
let asked = 0;
let [timer, posting] = [0, false];
/** @type {Connection | undefined} */
let notices;

/** @type {StudyPage} */
const page = {
  root: part("main"),
  words: {},
  async get(address, fields) {
    const fetched = await request(address, fields).catch(() => toast(page.words.noConnection));
    const state = fetched?.state;
    if (!state) return null;
    if (state.type === "stopped" || state.error) toast(state.error || state.text);
    return state.type === "stopped" || state.error ? null : state;
  },
  act: (fields) => load(here(), fields),
  lookAgain() {
    timer = setTimeout(() => load(here()), SOON_MILLISECONDS);
  },
  go: (address) => load(address),
  setAddress(address, kept) {
    forgetLoads();
    history.replaceState({ ...history.state, ...kept }, "", telegram.withLaunch(address));
  },
  offer({ label, style, path, fields, choices }, about = {}) {
    const press = () => {
      const keys = choices?.map((each) => page.offer(each));
      if (keys) openSheet(element("h2", "", page.words.whichGame), ...keys, closeButton());
      else if (path) page.go(path);
      else page.act({ ...about, ...fields });
    };
    return button(label, press, style);
  },
};

const here = () => location.pathname + location.search;
const closeButton = () => button(page.words.close, () => {});

function forgetLoads() {
  clearTimeout(timer);
  return ++asked;
}

/** The state is null if the answer is a page of another kind. @param {string} address @param {Fields} [fields] */
async function request(address, fields) {
  const launch = telegram.launchData && { "X-Telegram-Launch": telegram.launchData };
  const pairs = Object.entries(fields ?? {}).map(([name, value]) => [name, String(value)]);
  const answer = await fetch(address, {
    headers: { Accept: "application/json", ...launch },
    ...(fields && { method: "POST", body: new URLSearchParams(pairs) }),
  });
  const isState = answer.headers.get("Content-Type")?.startsWith("application/json");
  if (!(isState || answer.ok)) throw new Error(answer.statusText);
  const { pathname, search } = new URL(answer.url);
  return { path: pathname + search, state: isState ? await answer.json() : null };
}

/** Show an address's state or, with fields, post them there. @param {string} address @param {Fields} [fields] */
async function load(address, fields) {
  if (posting) return;
  const number = forgetLoads();
  posting = Boolean(fields);
  const fetched = await request(address, fields).catch(() => null);
  posting = false;
  if (number !== asked) return;
  if (!fetched) {
    if (page.words.noConnection) toast(page.words.noConnection);
    if (!screen || (!fields && address === here()))
      timer = setTimeout(() => load(here()), RETRY_MILLISECONDS);
  } else if (!fetched.state) telegram.leave(fetched.path);
  else {
    if (fetched.path !== here())
      history.pushState({ followed: true }, "", telegram.withLaunch(fetched.path));
    show(fetched.state);
  }
}

/** @param {State} state */
function show(state) {
  page.words = state.words;
  document.documentElement.lang = state.words.language;
  if (state.known) notices ??= new Connection("/app/", receive, () => {});
  const onBoard = state.type !== "waiting" && state.type !== "stopped";
  const wanted = onBoard ? [location.pathname, state.variant, state.seat].join() : "";
  if (wanted !== look) {
    screen?.close();
    sheet.close();
    [screen, look] = [undefined, wanted];
  }
  if (!onBoard) return showWords(state);
  if (state.theme !== document.documentElement.dataset.theme) {
    document.documentElement.dataset.theme = state.theme;
    telegram.matchColours();
  }
  screen ??= new SCREENS[state.type](page);
  toast(state.error);
  screen.receive(state);
}

/** A state that has no board: the engine is at work, or there is nothing to show. @param {import("./types").Waiting | import("./types").Stopped} state */
function showWords(state) {
  const waiting = state.type === "waiting" && !state.error;
  const bar = waiting && element("progress");
  if (bar && state.percent !== null) Object.assign(bar, { max: 100, value: state.percent });
  const keys = state.type === "stopped" ? state.buttons.map((each) => page.offer(each)) : [];
  keys.push(button(page.words.hub, () => telegram.leave("/app/learn")));
  const text = element("p", "", state.error || state.text);
  // A button that was put there anew with each look would lose its press.
  const shown = waiting && page.root.querySelector(".alone > progress");
  if (shown && bar) shown.replaceWith(bar);
  else {
    fill(page.root, element("div", "alone", text, bar, ...keys));
    guard(keys);
  }
  if (waiting && state.start) page.act({ do: "start" });
  else if (waiting) page.lookAgain();
}

/** @param {import("./types").Message} message */
function receive(message) {
  if (message.type === "person") showNotice(message.notice, page.words, () => false);
  else if (message.type === "gone") notices?.close();
}

telegram.start();
if (part("#too-old").hidden) {
  addEventListener("popstate", () => load(here()));
  telegram.onBack(() => {
    if (sheet.open) sheet.close();
    else if (screen) screen.back();
    else telegram.leave("/app/learn");
  });
  load(here());
}
