// The Telegram client around the page, if there is one. Its own script is not needed for this.

const launch = new URLSearchParams(location.hash.slice(1));

export const launchData = launch.get("tgWebAppData") || "";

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

/** Load another page of the site, and keep any launch data. @param {string} path */
export function leave(path, replacing = false) {
  location[replacing ? "replace" : "assign"](path + (launchData ? location.hash : ""));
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
