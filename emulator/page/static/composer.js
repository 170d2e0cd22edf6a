// The text box, with its command menu, inline results, reply and file upload.
import { button, element } from "./dom.js";

const LARGEST_FILE = 20 * 1024 * 1024;

export class Composer {
  constructor(phone) {
    this.phone = phone;
    this.box = phone.part("textarea");
    this.list = phone.part(".suggestions");
    const picker = phone.part("input");
    phone.part("form").onsubmit = (event) => {
      event.preventDefault();
      this.send();
    };
    this.box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      this.send();
    };
    this.box.oninput = () => this.suggest();
    phone.part(".commands").onclick = () => this.offer(this.list.hidden ? this.commands("/") : []);
    phone.part(".replying").onclick = () => this.replyTo(null);
    phone.part(".attach").onclick = () => picker.click();
    picker.onchange = async () => {
      if (picker.files.length) await this.upload(picker.files[0]);
      picker.value = "";
    };
  }

  async send() {
    const text = this.box.value;
    if (!text.trim()) return;
    const order = { text, message: this.reply?.id, anonymous: this.phone.anonymous };
    this.clear();
    if (!(await this.phone.act("send", order))) this.box.value ||= text;
  }

  async upload(file) {
    if (file.size > LARGEST_FILE) return this.phone.toast(this.phone.words.tooLarge);
    const reader = new FileReader();
    await new Promise((done) => {
      reader.onloadend = done;
      reader.readAsDataURL(file);
    });
    const data = reader.result?.split(",")[1] ?? "";
    if (await this.phone.act("upload", { name: file.name, data, text: this.box.value }))
      this.clear();
  }

  clear() {
    this.box.value = "";
    this.offer([]);
    this.replyTo(null);
  }

  replyTo(message) {
    this.reply = message;
    const bar = this.phone.part(".replying");
    bar.hidden = !message;
    if (!message) return;
    bar.textContent = `✕ ${message.name}: ${message.text}`;
    this.box.focus();
  }

  startInline(query) {
    this.box.value = `@${this.phone.state.bot} ${query}`;
    this.box.focus();
    this.suggest();
  }

  async suggest() {
    const typed = this.box.value;
    const prefix = `@${this.phone.state.bot} `;
    if (!`${typed} `.toLowerCase().startsWith(prefix.toLowerCase())) {
      return this.offer(typed.startsWith("/") ? this.commands(typed) : []);
    }
    const options = await this.phone.inlineOptions(typed.slice(prefix.length));
    if (typed === this.box.value) this.offer(options);
  }

  commands(typed) {
    return this.phone.person.commands[this.phone.chat]
      .filter(({ command }) => `/${command}`.startsWith(typed))
      .map(({ command, description }) => ({
        label: `/${command}`,
        note: description,
        action: () => this.phone.command(`/${command}`),
      }));
  }

  offer(options) {
    this.list.replaceChildren(...options.map((each) => option(each, () => this.clear())));
    this.list.hidden = !options.length;
  }
}

export function option({ label, note, action }, before) {
  const choose = () => {
    before();
    action?.();
  };
  return button("option", choose, label, note && element("small", {}, note));
}
