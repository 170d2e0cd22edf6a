// Picks the screen that each message calls for, and moves between addresses.
import { Connection } from "./connection.js";
import { sheet, toast } from "./dialogs.js";
import { button, element, fill, part } from "./dom.js";
import { MatchScreen } from "./match.js";
import { ReplayScreen } from "./replay.js";
import * as telegram from "./telegram.js";
import { TournamentScreen } from "./tournament.js";

const SCREENS = {
  match: MatchScreen,
  moves: MatchScreen,
  replay: ReplayScreen,
  tournament: TournamentScreen,
};

/** @type {Connection | undefined} */
let connection;
/** @type {import("./types").Screen | undefined} */
let screen;
/** The number of the newest notice that this page has heard of. @type {number | null} */
let lastNotice = null;

/** @type {import("./types").Page} */
const page = {
  root: part("main"),
  words: {},
  send: (action) => connection?.send(action) ?? false,
  go(path) {
    history.pushState(null, "", path + location.hash);
    open();
  },
};

function open() {
  connection?.close();
  closeScreen();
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
  } else if (message.type === "gone" && screen) {
    toast(message.text);
    if (!(screen instanceof MatchScreen && screen.isOver)) stop(message.text);
  } else if (message.type === "gone") {
    stop(message.text);
  } else {
    if ("theme" in message) document.documentElement.dataset.theme = message.theme;
    const Wanted = SCREENS[/** @type {keyof typeof SCREENS} */ (message.type)];
    const replaying = screen instanceof ReplayScreen;
    if (Wanted && !replaying && !(screen instanceof Wanted)) {
      closeScreen();
      screen = new Wanted(page);
    }
    screen?.receive(message);
  }
}

/** @param {string} text */
function stop(text) {
  connection?.close();
  closeScreen();
  const home = button(page.words.home, () => telegram.leave("/app/"));
  fill(page.root, element("div", "alone", element("p", "", text), home));
}

/** A notice stands over the title. One that calls the player takes them from an idle page. @param {import("./types").Notice | null} notice */
function showNotice(notice) {
  const [bar, last] = [part("#notice"), lastNotice];
  lastNotice = Math.max(last ?? 0, notice?.number ?? 0);
  bar.hidden ||= !notice;
  // What was there before the page opened is on the documents, and would only be in the way.
  if (!notice || (last === null ? !notice.opens : notice.number <= last)) return;
  const idle = !(screen instanceof MatchScreen) || screen.isIdle;
  if (notice.opens && idle && last !== null) return telegram.leave(notice.path);
  const close = button("✕", () => {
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

addEventListener("popstate", open);
telegram.start();
open();
