// A Mini App over a phone. It is spoken to as by Telegram's web client, and has Android's habits:
// Back closes it unless the page has asked for that button, and so does a drag from either side.
// Minimised, it stays alive and visible to itself. Its surfaces are white until the page colours them.
import { button, element } from "./dom.js";

const SURFACES = {
  web_app_set_header_color: "--header",
  web_app_set_background_color: "--background",
  web_app_set_bottom_bar_color: "--bottom-bar",
};
const SWIPE_PIXELS = 10;

export class MiniApp {
  #takesBack = false;
  #confirmsClosing = false;
  #listeners = new AbortController();

  // `phone` has `words`, `follow(address)` and `ask(text, options)`.
  constructor(phone, url) {
    const { words } = phone;
    const key = (sign, ariaLabel, action) => Object.assign(button("", action, sign), { ariaLabel });
    this.phone = phone;
    this.frame = element("iframe", { src: url, title: "Mini App" });
    this.root = element(
      "div",
      { className: "app" },
      element(
        "nav",
        {},
        button("", () => this.#askToClose(), `✕ ${words.close}`),
        key("⌄", words.minimise, () => this.#minimise(true)),
      ),
      element("div", { className: "web-view" }, this.frame, this.#edge(), this.#edge()),
      element(
        "footer",
        {},
        key("◁", words.back, () => this.#back()),
      ),
      button("minimised", () => this.#minimise(false), `⌃ ${words.restore}`),
    );
    addEventListener("message", (event) => this.#receive(event), {
      signal: this.#listeners.signal,
    });
  }

  close() {
    this.#listeners.abort();
    this.root.remove();
  }

  #receive(event) {
    if (event.source !== this.frame.contentWindow) return;
    const { eventType, eventData } = JSON.parse(event.data);
    if (eventType in SURFACES) this.root.style.setProperty(SURFACES[eventType], eventData.color);
    else if (eventType === "web_app_setup_back_button") this.#takesBack = eventData.is_visible;
    else if (eventType === "web_app_setup_closing_behavior")
      this.#confirmsClosing = eventData.need_confirmation;
    else if (eventType === "web_app_open_tg_link")
      this.phone.follow(`https://t.me${eventData.path_full}`);
    else if (eventType === "web_app_close") this.close();
  }

  #tell(eventType, eventData) {
    this.frame.contentWindow.postMessage(JSON.stringify({ eventType, eventData }), "*");
  }

  #minimise(on) {
    this.root.classList.toggle("small", on);
    this.#tell("visibility_changed", { is_visible: !on });
  }

  #back() {
    if (this.#takesBack) this.#tell("back_button_pressed");
    else this.#askToClose();
  }

  #askToClose() {
    const { words } = this.phone;
    if (!this.#confirmsClosing) this.close();
    else this.phone.ask(words.unsaved, [{ label: words.closeAnyway, action: () => this.close() }]);
  }

  // A strip along one side, in which the page gets no touches.
  #edge() {
    const strip = element("div", { className: "edge" });
    strip.ontouchmove = (event) => event.preventDefault(); // or a fling would cost the next tap
    strip.onpointerdown = (down) => {
      strip.setPointerCapture(down.pointerId);
      strip.onpointerup = (up) => Math.abs(up.x - down.x) > SWIPE_PIXELS && this.#back();
    };
    return strip;
  }
}
