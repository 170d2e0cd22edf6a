// What scripts add to the documents, which all work without them. It runs on Chromium 76 too.

import { fieldsOf, inside, load, postQuietly, refresh } from "./documents.js";
import { guard } from "./double-taps.js";
import { offerPush } from "./push.js";
import * as telegram from "./telegram.js";

const RETRY_MILLISECONDS = 3000;
const POLL_MILLISECONDS = 10000;

const inTelegram = Boolean(telegram.launchData);
let typed = false;
let following = false;

function inUse() {
  return typed || document.querySelector("details[open]") !== null;
}

function update() {
  refresh(inUse).catch(() => {});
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

function enhance() {
  typed = false;
  offerPush();
  guard(document.querySelectorAll("form button"));
  telegram.onBack(location.pathname === "/app/" ? null : () => load("/app/").catch(sayOffline));
  const read = document.querySelector("form[data-read]");
  if (read instanceof HTMLFormElement) postQuietly(read).catch(() => {});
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
  if (document.body.dataset.person !== "0" && !following) follow().catch(() => {});
}

/** Keep the page current, and go where the player is called to. An old browser does without. */
async function follow() {
  following = true;
  const { Connection } = await import("./connection.js");
  let seen = Number(document.body.dataset.notice);
  const connection = new Connection(
    "/app/",
    (message) => {
      if (message.type === "gone") connection.close();
      else if (message.type !== "person") return;
      const notice = message.type === "person" ? message.notice : null;
      const { number, opens, path } = notice || { number: 0, opens: false, path: "" };
      const called = opens && number > seen && path !== location.pathname;
      seen = Math.max(seen, number);
      if (called && !inUse()) telegram.leave(path);
      else update();
    },
    () => {},
  );
}

setInterval(() => {
  if (following && telegram.isSeen() && "poll" in document.body.dataset) update();
}, POLL_MILLISECONDS);

addEventListener("document", enhance);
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
  if (!inTelegram || !link || link.hasAttribute("download")) return;
  if (link.host === "t.me" && link.search.startsWith("?start=")) telegram.openChat(link.href);
  else if (link.origin === location.origin) load(link.href).catch(sayOffline);
  else return;
  event.preventDefault();
});

addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const again = form.classList.contains("busy");
  form.classList.add("busy");
  if (again || inTelegram) event.preventDefault();
  if (again || !inTelegram) return;
  load(form.action, { method: "POST", body: fieldsOf(form) }).catch(sayOffline);
});

if (inTelegram) {
  document.body.classList.add("waiting");
  addEventListener("popstate", () => load(location.href).catch(sayOffline));
  telegram.start();
  showOwnPage();
} else enhance();
