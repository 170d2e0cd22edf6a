// What scripts add to the documents, which all work without them. It runs on Chromium 76 too.

import { Connection } from "./connection.js";
import { restoreDesk } from "./desk.js";
import {
  bodyOf,
  fieldsOf,
  inside,
  load,
  parse,
  post,
  refresh,
  reload,
  showLive,
} from "./documents.js";
import { guard } from "./double-taps.js";
import { takeFiles } from "./file-drop.js";
import { restoreHall } from "./hall.js";
import { offerPush } from "./push.js";
import * as telegram from "./telegram.js";
import * as unsent from "./unsent.js";

const RETRY_MILLISECONDS = 3000;
const POLL_MILLISECONDS = 10000;
const WAIT_MILLISECONDS = 700;
const LOBBY = "/app/lobby";

const inTelegram = Boolean(telegram.launchData);
let typed = false;
/** @type {Connection | null} */
let following = null;
/** The language in which that socket is sent its parts. */
let followedIn = "";

/** Inside Telegram a page is always fetched. So is the desk's, which then outlasts a failure. */
function isFetched() {
  return inTelegram || document.body.matches(".desk");
}

function inUse() {
  return typed || document.querySelector("details[open]") !== null;
}

function update() {
  refresh(inUse)
    .then(() => following && following.path === LOBBY && following.send({ action: "fetched" }))
    .catch(() => {});
}

function sayOffline() {
  inside(document, "#offline").hidden = false;
  for (const form of document.forms) form.classList.remove("busy");
}

/** Inside Telegram the first answer was for a stranger, since it was asked with no launch data. */
function showOwnPage() {
  refresh(() => false).catch(() => {
    sayOffline();
    setTimeout(showOwnPage, RETRY_MILLISECONDS);
  });
}

/** A page that waits for a job is asked for again, until it is another. */
function awaitJob() {
  const mark = document.querySelector("[data-wait]");
  if (!mark) return;
  setTimeout(() => {
    if (mark.isConnected) reload().catch(awaitJob);
  }, WAIT_MILLISECONDS);
}

function enhance() {
  typed = false;
  offerPush();
  guard(document.querySelectorAll("form button"));
  telegram.onBack(location.pathname === "/app/" ? null : () => load("/app/").catch(sayOffline));
  const read = document.querySelector("form[data-read]");
  if (read instanceof HTMLFormElement) post(read.action, fieldsOf(read)).catch(() => {});
  for (const key of document.querySelectorAll("button")) {
    const { share, text, copied, print } = key.dataset;
    if (share) {
      key.hidden = false;
      key.onclick = async () => {
        if (await telegram.share(share, text || "")) key.textContent = copied || "";
      };
    } else if (print !== undefined && !inTelegram) {
      key.hidden = false;
      key.onclick = () => window.print();
    }
  }
  awaitJob();
  follow();
  restore();
  unsent.start(() => refresh(inUse));
}

function restore() {
  restoreDesk();
  restoreHall();
}

/** Keep the page current, and go where the player is called to. */
function follow() {
  const { person, follow: tournament, notice } = document.body.dataset;
  const { lang } = document.documentElement;
  const path = tournament || (person === "0" ? "" : "/app/");
  if (!path || (following && following.path === path && followedIn === lang)) {
    if (tournament) update(); // it may have changed while this page was on its way
    return;
  }
  if (following) following.close();
  followedIn = lang;
  let seen = Number(notice);
  /** @param {import("./types").Message} message */
  const receive = (message) => {
    sayLost(false);
    if (message.type === "tournament") return showTournament(message.html);
    if (message.type === "lists") return showLists(message.html);
    if (message.type === "lobby") return setTimeout(update, 1000 * message.within * Math.random());
    if (message.type === "gone" && following) following.close();
    else if (message.type !== "person") return;
    const told = message.type === "person" ? message.notice : null;
    const { number, opens, path: onward } = told || { number: 0, opens: false, path: "" };
    const called = opens && number > seen && onward !== location.pathname;
    seen = Math.max(seen, number);
    if (called && !inUse()) telegram.leave(onward);
    else update();
  };
  following = new Connection(path, receive, () => sayLost(true));
}

/** The public page is sent its new part. The desk has more to show, and fetches it. @param {string} html */
function showTournament(html) {
  if (html && document.querySelector("#live[data-public]")) showLive(parse(html).body);
  else update();
}

/** The lobby is sent those of its lists that have changed. @param {Record<string, string>} lists */
function showLists(lists) {
  for (const [id, html] of Object.entries(lists))
    if (document.getElementById(id)) showLive(parse(html).body, `#${id}`);
}

/** @param {boolean} lost */
function sayLost(lost) {
  const line = document.getElementById("lost");
  if (line) line.hidden = !lost;
}

setInterval(() => {
  if (following && telegram.isSeen() && "poll" in document.body.dataset) update();
}, POLL_MILLISECONDS);

addEventListener("document", enhance);
addEventListener("live", (event) => {
  inside(document, "#offline").hidden = true;
  restore();
  for (const added of /** @type {CustomEvent<Element[]>} */ (event).detail)
    guard(added.querySelectorAll("form button"));
});
addEventListener("input", () => {
  typed = true;
});
addEventListener("pageshow", (event) => {
  for (const form of document.forms) form.classList.remove("busy");
  if (event.persisted) update();
});
addEventListener("seen", () => {
  if (telegram.isSeen() && following) update();
});
addEventListener(
  "toggle",
  (event) => guard(/** @type {Element} */ (event.target).querySelectorAll("form button")),
  true,
);

addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!isFetched() || !link || link.hasAttribute("download") || event.ctrlKey || event.metaKey)
    return;
  if (inTelegram && link.host === "t.me" && link.search.startsWith("?start="))
    telegram.openChat(link.href);
  else if (link.origin === location.origin) load(link.href).catch(sayOffline);
  else return;
  event.preventDefault();
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const again = form.classList.contains("busy");
  form.classList.add("busy");
  if (again || isFetched()) event.preventDefault();
  if (again || !isFetched()) return;
  load(form.action, { method: "POST", body: bodyOf(form) }).catch(sayOffline);
});

addEventListener("popstate", () => load(location.href).catch(sayOffline));

takeFiles();
document.documentElement.classList.remove("launching");
if (inTelegram) {
  document.body.classList.add("waiting");
  telegram.start();
  showOwnPage();
} else enhance();
