// The Telegram client around the page, if there is one. Its own script is not needed for this.
import { toast } from "./dialogs.js";

const launch = new URLSearchParams(location.hash.slice(1));
export const launchData = launch.get("tgWebAppData") ?? "";

/** @param {string} eventType @param {object} [eventData] */
export function post(eventType, eventData = {}) {
  const proxy = Reflect.get(window, "TelegramWebviewProxy");
  if (proxy) proxy.postEvent(eventType, JSON.stringify(eventData));
  else if (launchData && parent !== window)
    parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

export function start() {
  post("web_app_ready");
  post("web_app_expand");
  // A downward drag of a checker must not close the app. Older clients ignore this.
  post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  post("web_app_set_header_color", { color: "#140d09" });
}

/** @param {string} url @param {string} text @param {string} copied Said outside Telegram. */
export async function share(url, text, copied) {
  if (launchData) {
    const query = `url=${encodeURIComponent(url)}&text=${encodeURIComponent(text)}`;
    post("web_app_open_tg_link", { path_full: `/share/url?${query}` });
  } else {
    await navigator.clipboard.writeText(url);
    toast(copied);
  }
}

/** Follow a link into the chat with the bot. @param {string} url */
export function openChat(url) {
  const { pathname, search } = new URL(url);
  post("web_app_open_tg_link", { path_full: pathname + search });
  post("web_app_close");
}
