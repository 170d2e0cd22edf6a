// The Telegram client around the page, if there is one. Its own script is not needed for this.
// The documents use it too, so it runs on Chromium 76.

const launch = new URLSearchParams(location.hash.slice(1));

export let launchData = launch.get("tgWebAppData") || "";
let minimised = false;
/** @type {(() => void) | null} */
let back = null;

/** @param {string} eventType @param {object} [eventData] */
export function post(eventType, eventData = {}) {
  const proxy = Reflect.get(window, "TelegramWebviewProxy");
  if (proxy) proxy.postEvent(eventType, JSON.stringify(eventData));
  else if (launchData && parent !== window)
    parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

/** @param {string} eventType @param {{ is_visible?: boolean }} eventData */
function receiveEvent(eventType, eventData) {
  if (eventType === "back_button_pressed" && back) back();
  if (eventType !== "visibility_changed") return;
  minimised = !eventData.is_visible;
  dispatchEvent(new Event("seen"));
}

Reflect.set(window, "Telegram", { WebView: { receiveEvent } });
addEventListener("message", (event) => {
  if (!launchData || event.source !== parent) return;
  try {
    const { eventType, eventData } = JSON.parse(event.data);
    receiveEvent(eventType, eventData);
  } catch (_) {}
});
document.addEventListener("visibilitychange", () => dispatchEvent(new Event("seen")));

/** Whether the page can be seen. The window's event "seen" tells of a change. */
export function isSeen() {
  return !(document.hidden || minimised);
}

export function start() {
  matchColours();
  post("web_app_ready");
  post("web_app_expand");
  // A downward drag of a checker must not close the app. Older clients ignore this.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  askBeforeClosing(false);
}

/** Give the client's own surfaces the page's colour, or they show white between pages. */
export function matchColours() {
  const color = getComputedStyle(document.documentElement).getPropertyValue("--paper").trim();
  for (const surface of ["header", "background", "bottom_bar"])
    post(`web_app_set_${surface}_color`, { color });
}

/** Take the phone's Back. With null it closes the app again. @param {(() => void) | null} action */
export function onBack(action) {
  back = action;
  post("web_app_setup_back_button", { is_visible: action !== null });
}

/** @param {boolean} ask */
export function askBeforeClosing(ask) {
  post("web_app_setup_closing_behavior", { need_confirmation: ask });
}

/** Use the server's token in place of the launch data, here and after a reload. @param {string} token */
export function renewLaunch(token) {
  launchData = token;
  launch.set("tgWebAppData", token);
  history.replaceState(history.state, "", `#${launch}`);
}

/** A path with any launch data, which every address in the history needs. @param {string} path */
export function withLaunch(path) {
  return launchData ? `${path}#${launch}` : path;
}

/** Load another page of the site. @param {string} path */
export function leave(path, replacing = false) {
  location[replacing ? "replace" : "assign"](withLaunch(path));
}

/** Returns true if the link was only copied. @param {string} url @param {string} text */
export async function share(url, text) {
  if (launchData) {
    const query = `url=${encodeURIComponent(url)}&text=${encodeURIComponent(text)}`;
    post("web_app_open_tg_link", { path_full: `/share/url?${query}` });
    return false;
  }
  if (navigator.share) return navigator.share({ url, text }).then(Boolean, () => false);
  try {
    await navigator.clipboard.writeText(url);
    return true;
  } catch {
    prompt(text, url); // The browser keeps its clipboard shut, so the link is copied by hand.
    return false;
  }
}

/** Follow a link into the chat with the bot. @param {string} url */
export function openChat(url) {
  const { pathname, search } = new URL(url);
  if (!launchData) window.open(url);
  post("web_app_open_tg_link", { path_full: pathname + search });
  post("web_app_close");
}
