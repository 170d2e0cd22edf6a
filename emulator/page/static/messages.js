// Messages as bubbles with their keyboards, edited in place.
import { button, element, redraw } from "./dom.js";
import { formatted } from "./text.js";

export function showMessages(feed, messages, phone, chat) {
  const wanted = new Set(messages.map((message) => String(message.id)));
  for (const node of [...feed.children]) if (!wanted.has(node.dataset.id)) node.remove();
  for (const message of messages) {
    let node = feed.querySelector(`[data-id="${message.id}"]`);
    if (!node) {
      node = feed.appendChild(element("article", { className: "message" }));
      node.dataset.id = message.id;
    }
    node.classList.toggle("own", message.sender === phone.person.id);
    node.classList.toggle("pictured", message.file?.kind === "photo");
    redraw(node, [message, phone.person.language], () => [
      bubble(message, phone, chat, node.querySelector("img")),
      ...message.keyboard.map((row) =>
        element("div", { className: "row" }, ...row.map((each) => key(each, message, phone, chat))),
      ),
      chat !== "direct" && tools(message, phone),
    ]);
  }
}

function bubble(message, phone, chat, oldImage) {
  const { file, reply } = message;
  const sender = [chat !== "private" && message.name, message.via && `via @${message.via}`];
  const clock = new Date(message.date * 1000).toLocaleTimeString("ru", { timeStyle: "short" });
  return element(
    "div",
    { className: "bubble" },
    sender.some(Boolean) &&
      element("div", { className: "sender" }, sender.filter(Boolean).join(" ")),
    reply && element("div", { className: "quote" }, `${reply.name}: ${reply.text}`),
    file && attachment(file, phone, oldImage),
    element(
      "div",
      { className: "text" },
      ...formatted(message.text, message.entities, phone),
      element("time", {}, message.silent && "🔕 ", clock),
    ),
  );
}

function attachment(file, phone, oldImage) {
  const url = `/page/files/${file.file_id}`;
  if (file.kind === "photo") {
    // The old element goes on showing its picture until the new one has loaded.
    return Object.assign(oldImage ?? element("img"), {
      src: url,
      alt: "",
      width: file.width,
      height: file.height,
      onclick: () => window.open(url),
    });
  }
  const size = `${Math.ceil(file.file_size / 1024)} ${phone.words.kilobytes}`;
  return element(
    "a",
    { className: "document", href: url, download: file.name },
    `📄 ${file.name} · ${size}`,
  );
}

function key(source, message, phone, chat) {
  const node = button("key", () => activate(), source.text);
  if (source.style) node.classList.add(source.style);
  node.disabled = "disabled" in source;
  node.classList.toggle("leaves", !node.disabled && !source.callback_data);

  async function activate() {
    if (source.url) return phone.follow(source.url);
    if (source.web_app) return phone.openApp(source.web_app.url);
    if (source.copy_text) return phone.copy(source.copy_text.text);
    const here = source.switch_inline_query_current_chat;
    if (here !== undefined) return phone.composer.startInline(here);
    const elsewhere = source.switch_inline_query ?? source.switch_inline_query_chosen_chat;
    if (elsewhere !== undefined) return phone.shareInline(elsewhere.query ?? elsewhere);
    node.classList.add("waiting");
    await phone.press(chat, message.id, source.callback_data);
    node.classList.remove("waiting");
  }
  return node;
}

function tools(message, phone) {
  const tool = (sign, title, action) => Object.assign(button("", action, sign), { title });
  return element(
    "div",
    { className: "tools" },
    tool("↩", phone.words.reply, () => phone.composer.replyTo(message)),
    tool("✕", phone.words.remove, () => phone.act("delete", { message: message.id })),
  );
}
