// The phone that has no Telegram: only a browser, in which the other phones' web links open.

import { button, element } from "./dom.js";
import { WORDS } from "./words.js";

export class BrowserPhone {
  constructor(site) {
    this.site = site;
    this.frame = element("iframe", { src: site, allow: "clipboard-write" });
    this.title = element("h2");
    this.hint = element("small");
    this.address = element("input", { type: "url", required: true });
    const onsubmit = (event) => {
      event.preventDefault();
      this.open(this.address.value);
    };
    const home = button("more", () => this.open(site), "⌂");
    this.root = element(
      "section",
      { className: "phone browser", id: "browser" },
      element("header", {}, element("div", { className: "titles" }, this.title, this.hint), home),
      this.frame,
      element("form", { onsubmit }, this.address, element("button", {}, "➤")),
    );
    addEventListener("browse", (event) => this.open(event.detail));
  }

  update(state) {
    const words = WORDS[state.people[0].language] ?? WORDS.ru;
    this.frame.title = this.title.textContent = words.noTelegram;
    this.hint.textContent = words.linksOpenHere;
    this.address.ariaLabel = this.address.placeholder = words.address;
  }

  open(address) {
    if (new URL(address).origin !== new URL(this.site).origin) return;
    this.frame.src = address;
    this.address.value = "";
    this.root.scrollIntoView({ inline: "nearest" });
  }
}
