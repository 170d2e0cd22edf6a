// What a private chat and the group have in common: a feed, a text box, toasts and dialogs.
import { Composer, option } from "./composer.js";
import { button, element, redraw } from "./dom.js";
import { showMessages } from "./messages.js";
import { MiniApp } from "./mini-app.js";
import { WORDS } from "./words.js";

const TOAST_MILLISECONDS = 4000;

export class Phone {
  anonymous = false;
  topic = null;

  // `seat` is the index of the person who acts here.
  constructor(id, chat, seat) {
    this.chat = chat;
    this.seat = seat;
    this.root = document.querySelector("#phone").content.firstElementChild.cloneNode(true);
    this.root.id = id;
    this.composer = new Composer(this);
    this.part(".more").onclick = () => this.ask("", this.extras().filter(Boolean));
  }

  get person() {
    return this.state.people[this.seat];
  }

  get words() {
    return WORDS[this.person.language];
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  update(state) {
    this.state = state;
    this.root.lang = this.person.language;
    this.composer.box.placeholder = this.words.message;
    for (const name of ["commands", "attach", "send", "more"]) {
      this.part(`.${name}`).title = this.part(`.${name}`).ariaLabel = this.words[name];
    }
    const menu = this.chat === "private" && state.menu_button;
    const open = Object.assign(this.part(".open-app"), {
      hidden: !menu,
      textContent: menu?.text ?? "",
    });
    open.onclick = () => this.openApp(menu.web_app.url);
    const keys = this.chat === "private" ? this.person.reply_keyboard : [];
    redraw(this.part(".reply-keys"), keys, () =>
      keys.map(({ text, request_contact }) =>
        button("", () => this.act(request_contact ? "contact" : "send", { text }), text),
      ),
    );
    this.draw();
  }

  show(title, subtitle, messages) {
    this.part("h2").textContent = title;
    this.part(".titles small").textContent = subtitle;
    showMessages(this.part(".feed"), messages, this, this.chat);
  }

  // `choices` are [value, label] pairs.
  showSwitch(selector, choices, current, choose) {
    redraw(this.part(selector), [choices, current], () =>
      choices.map(([value, label]) =>
        Object.assign(
          button("", () => choose(value), label),
          { ariaPressed: value === current },
        ),
      ),
    );
  }

  // The outcome of an action, or null if it was refused.
  async act(action, order = {}) {
    const body = JSON.stringify({
      person: this.seat,
      chat: this.chat,
      topic: this.topic,
      ...order,
    });
    try {
      const outcome = await (
        await fetch(`/page/actions/${action}`, { method: "POST", body })
      ).json();
      if (action === "send" || action === "open") this.part(".scroll").scrollTop = 0;
      if (!outcome.error) return outcome;
      this.toast(outcome.error);
    } catch {
      this.toast(this.words.offline);
    }
    return null;
  }

  async press(chat, message, text) {
    const answer = await this.act("press", { chat, message, text });
    if (answer?.url) this.follow(answer.url);
    else if (answer?.alert) this.ask(answer.text, []);
    else if (answer?.text) this.toast(answer.text);
  }

  command(text) {
    const addressed = this.chat === "private" || text.includes("@");
    this.act("send", {
      text: addressed ? text : `${text}@${this.state.bot}`,
      anonymous: this.anonymous,
    });
  }

  follow(address) {
    const url = new URL(address.includes("://") ? address : `https://${address}`);
    const path = url.hostname === "t.me" ? url.pathname.toLowerCase() : "";
    if (path === "/share/url") {
      const text = ["url", "text"].map((name) => url.searchParams.get(name) ?? "").join("\n");
      this.pickChat(async (where) => {
        if (await this.act("send", { ...where, text })) this.toast(this.words.sent);
      });
    } else if (url.hostname === "127.0.0.1") {
      dispatchEvent(new CustomEvent("browse", { detail: address }));
    } else if (path !== `/${this.state.bot.toLowerCase()}`) {
      this.ask(`${this.words.outside}\n${address}`, []);
    } else if (this.seat > 1) {
      this.toast(this.words.noPhone);
    } else {
      this.act("open", {
        text: address,
        chat: url.searchParams.has("startgroup") ? "group" : "private",
      });
    }
  }

  async openApp(address) {
    const launch = await this.act("launch", { text: address });
    if (!launch) return;
    this.app?.close();
    this.app = new MiniApp(this, launch.url);
    this.part(".sheet").before(this.app.root);
  }

  pickChat(then) {
    const friend = this.state.people[1 - this.seat];
    const choices = [
      friend && { label: friend.name, action: () => then({ chat: "direct", topic: null }) },
      { label: this.words.group, action: () => then({ chat: "group" }) },
    ];
    this.ask(this.words.sendTo, choices.filter(Boolean));
  }

  shareInline(query) {
    this.pickChat(async (where) =>
      this.ask(`@${this.state.bot}`, await this.inlineOptions(query, where)),
    );
  }

  async inlineOptions(text, where = {}) {
    const answer = await this.act("inline", { ...where, text });
    return (answer?.results ?? []).map((result, index) => ({
      label: result.title ?? result.id,
      note: result.description,
      action: () => this.act("pick", { ...where, index }),
    }));
  }

  async copy(text) {
    await navigator.clipboard.writeText(text);
    this.toast(this.words.copied);
  }

  toast(text) {
    const node = Object.assign(this.part(".toast"), { textContent: text, hidden: false });
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => (node.hidden = true), TOAST_MILLISECONDS);
  }

  ask(text, options) {
    const sheet = this.part(".sheet");
    const close = () => (sheet.hidden = true);
    const rows = [...options, { label: this.words.close }].map((each) => option(each, close));
    sheet.replaceChildren(
      element("div", { role: "dialog" }, text && element("p", {}, text), ...rows),
    );
    sheet.onclick = (event) => event.target === sheet && close();
    sheet.hidden = false;
  }
}
