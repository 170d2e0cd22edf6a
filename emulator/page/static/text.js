// A message's text and entities as nodes. Offsets are in UTF-16 units, as JavaScript's are.
import { element } from "./dom.js";

const TAGS = {
  bold: "b",
  italic: "i",
  underline: "u",
  strikethrough: "s",
  code: "code",
  pre: "pre",
  blockquote: "blockquote",
  expandable_blockquote: "blockquote",
};
// What Telegram finds in any text by itself.
const FOUND =
  /(https?:\/\/[^\s<>]*[^\s<>.,!?)]|(?<![\p{L}\d/<>])\/\w+(?:@\w+)?(?![\p{L}/])|(?<![\p{L}\d])@\w{3,})/u;
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
];

export function formatted(text, entities, phone, start = 0, end = text.length) {
  const nodes = [];
  let at = start;
  for (const [index, entity] of entities.entries()) {
    if (entity.offset < at || entity.offset >= end) continue;
    const stop = Math.min(entity.offset + entity.length, end);
    const inner = () => formatted(text, entities.slice(index + 1), phone, entity.offset, stop);
    nodes.push(...linked(text.slice(at, entity.offset), phone));
    nodes.push(styled(entity, text.slice(entity.offset, stop), inner, phone));
    at = stop;
  }
  return [...nodes, ...linked(text.slice(at, end), phone)];
}

function styled(entity, words, inner, phone) {
  switch (entity.type) {
    case "code":
    case "pre":
      return element(TAGS[entity.type], { onclick: () => phone.copy(words) }, words);
    case "text_link":
      return link(words, () => phone.follow(entity.url));
    case "text_mention":
      return element("a", {}, words);
    case "date_time":
      return element("a", {}, moment(entity, phone.person.language) || words);
    default:
      return element(TAGS[entity.type] ?? "span", { className: entity.type }, ...inner());
  }
}

function linked(text, phone) {
  return text.split(FOUND).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("@")) return element("a", {}, part);
    return link(part, () => (part.startsWith("/") ? phone.command(part) : phone.follow(part)));
  });
}

function link(words, action) {
  const onclick = (event) => {
    event.preventDefault();
    action();
  };
  return element("a", { href: "#", onclick }, words);
}

function moment({ unix_time: unix, date_time_format: format = "" }, language) {
  if (format === "r") {
    const seconds = unix - Date.now() / 1000;
    const [unit, size] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS.at(-1);
    return new Intl.RelativeTimeFormat(language).format(Math.round(seconds / size), unit);
  }
  const parts = {
    w: { weekday: "long" },
    d: { day: "2-digit", month: "2-digit", year: "2-digit" },
    D: { day: "numeric", month: "long", year: "numeric" },
    t: { hour: "2-digit", minute: "2-digit" },
    T: { hour: "2-digit", minute: "2-digit", second: "2-digit" },
  };
  const options = Object.assign({}, ...[...format].map((letter) => parts[letter]));
  return format && new Date(unix * 1000).toLocaleString(language, options);
}
