// Picks the screen that each message calls for, and moves between addresses.
import { Connection } from "./connection.js";
import { sheet, toast } from "./dialogs.js";
import { button, element, fill, part } from "./dom.js";
import { MatchScreen } from "./match.js";
import { hideNotice, showNotice } from "./notice-bar.js";
import { ReplayScreen } from "./replay.js";
import * as telegram from "./telegram.js";

const SCREENS = {
  match: MatchScreen,
  moves: MatchScreen,
  replay: ReplayScreen,
};

/** @type {Connection | undefined} */
let connection;
/** @type {import("./types").Screen | undefined} */
let screen;

/** @type {import("./types").Page} */
const page = {
  root: part("main"),
  words: {},
  send: (action) => connection?.send(action) ?? false,
  go(path) {
    history.pushState(null, "", telegram.withLaunch(path));
    open();
  },
  reopen: open,
  match: null,
};

function open() {
  connection?.close();
  closeScreen();
  hideNotice();
  page.match = null;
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

/** @param {import("./types").Message} sent */
function receive(sent) {
  const message = sent.type === "change" ? changed(sent) : sent;
  if (message.type === "words") {
    page.words = message;
    document.documentElement.lang = message.language;
    part("#offline").hidden = true;
    screen?.reconnected?.();
  } else if (message.type === "person") {
    showNotice(message.notice, page.words, () => screen?.isBusy);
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

/** After the first, a match's message has only the fields that differ. @param {object} fields */
function changed(fields) {
  return /** @type {import("./types").Match} */ ({ ...page.match, ...fields, type: "match" });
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

telegram.start();
if (part("#too-old").hidden) {
  addEventListener("popstate", open);
  telegram.onBack(back);
  open();
}
