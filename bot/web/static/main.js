// Picks the screen that each message calls for, and moves between addresses.
import { Connection } from "./connection.js";
import { sheet, toast } from "./dialogs.js";
import { element, fill, part } from "./dom.js";
import { HomeScreen } from "./home.js";
import { MatchScreen } from "./match.js";
import { ReplayScreen } from "./replay.js";
import * as telegram from "./telegram.js";
import { TournamentScreen } from "./tournament.js";

const SCREENS = {
  home: HomeScreen,
  match: MatchScreen,
  moves: MatchScreen,
  replay: ReplayScreen,
  tournament: TournamentScreen,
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
    history.pushState(null, "", path + location.hash);
    open();
  },
};

function open() {
  connection?.close();
  closeScreen();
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
  } else if (message.type === "go") {
    page.go(message.path);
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
  fill(page.root, element("p", "alone", text));
}

addEventListener("popstate", open);
telegram.start();
open();
