// Picks the screen that each message calls for, and moves between addresses.
import { Connection } from "./connection.js";
import { sheet, toast } from "./dialogs.js";
import { button, element, fill, part } from "./dom.js";
import { MatchScreen } from "./match.js";
import { ReplayScreen } from "./replay.js";
import { playSound } from "./sounds.js";
import * as telegram from "./telegram.js";

const CALL_MILLISECONDS = 200;
const SCREENS = {
  match: MatchScreen,
  moves: MatchScreen,
  replay: ReplayScreen,
};

/** @type {Connection | undefined} */
let connection;
/** @type {import("./types").Screen | undefined} */
let screen;
/** The number of the newest notice that this page has heard of. @type {number | null} */
let lastNotice = null;
/** Looks again whether the player can be taken where a notice calls them. */
let calling = 0;

/** @type {import("./types").Page} */
const page = {
  root: part("main"),
  words: {},
  send: (action) => connection?.send(action) ?? false,
  go(path) {
    history.pushState(null, "", path + location.hash);
    open();
  },
  reopen: open,
  match: null,
};

function open() {
  connection?.close();
  closeScreen();
  clearInterval(calling);
  page.match = null;
  part("#notice").hidden = true;
  connection = new Connection(location.pathname, receive, () => {
    Object.assign(part("#offline"), {
      hidden: !page.words.reconnecting,
      textContent: page.words.reconnecting,
    });
  });
}

function closeScreen() {
  screen?.close?.();
  screen = undefined;
  sheet.close();
}

/** @param {import("./types").Message} message */
function receive(message) {
  if (message.type === "words") {
    page.words = message;
    document.documentElement.lang = message.language;
    part("#offline").hidden = true;
    screen?.reconnected?.();
  } else if (message.type === "person") {
    showNotice(message.notice);
  } else if (message.type === "gone") {
    if (screen instanceof MatchScreen && screen.isOver && !message.chat) toast(message.text);
    else stop(message.text, message.chat);
  } else {
    if (message.type === "match") page.match = message;
    if ("theme" in message && message.theme !== document.documentElement.dataset.theme) {
      document.documentElement.dataset.theme = message.theme;
      telegram.matchColours();
    }
    const Wanted = SCREENS[/** @type {keyof typeof SCREENS} */ (message.type)];
    const replaying = screen instanceof ReplayScreen;
    if (Wanted && !replaying && !(screen instanceof Wanted)) {
      closeScreen();
      screen = new Wanted(page);
    }
    screen?.receive(message);
  }
}

/** @param {string} text @param {string | null} [chat] The way back, if only Telegram can open the page again. */
function stop(text, chat) {
  connection?.close();
  closeScreen();
  const onward = chat
    ? button(page.words.toChat, () => telegram.openChat(chat), "primary")
    : button(page.words.home, () => telegram.leave("/app/"));
  fill(page.root, element("div", "alone", element("p", "", text), onward));
}

function back() {
  if (sheet.open) sheet.close();
  else if (screen?.back) screen.back();
  else telegram.leave("/app/");
}

/** A notice stands over the title. One that calls the player takes them once the page is idle. @param {import("./types").Notice | null} notice */
function showNotice(notice) {
  const [bar, last] = [part("#notice"), lastNotice];
  lastNotice = Math.max(last ?? 0, notice?.number ?? 0);
  bar.hidden ||= !notice;
  if (!notice) clearInterval(calling);
  // What was there before the page opened is on the documents, and would only be in the way.
  if (!notice || (last === null ? !notice.opens : notice.number <= last)) return;
  clearInterval(calling);
  if (notice.opens && last !== null) {
    playSound("hurry");
    calling = setInterval(() => {
      if (screen?.isBusy) return;
      clearInterval(calling);
      telegram.leave(notice.path);
    }, CALL_MILLISECONDS);
  }
  const close = button("✕", () => {
    clearInterval(calling);
    bar.hidden = true;
  });
  close.ariaLabel = page.words.close;
  const text = notice.text.split("\n").slice(0, 2).join("\n");
  fill(
    bar,
    button(text, () => telegram.leave(notice.path)),
    close,
  );
  bar.hidden = false;
}

telegram.start();
if (part("#too-old").hidden) {
  addEventListener("popstate", open);
  telegram.onBack(back);
  open();
}
