// A tournament's pairings and standings. On a television it scrolls by itself until it is touched.
import { element, fill } from "./dom.js";

/** @import { Message, Page, Tournament } from "./types" */

const television = matchMedia("(min-width: 1200px)");
const SCROLL_MILLISECONDS = 9000;

export class TournamentScreen {
  #listeners = new AbortController();
  #heading = element("header");
  #rounds = element("section");
  #standings = element("section");

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    fill(page.root, element("div", "tournament", this.#heading, this.#rounds, this.#standings));
    this.scrolling = setInterval(() => television.matches && this.#scroll(), SCROLL_MILLISECONDS);
    for (const name of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(name, () => clearInterval(this.scrolling), {
        signal: this.#listeners.signal,
      });
    }
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type !== "tournament") return;
    const { title, about, stage, entrants, rounds, ranking, bracket, tieBreaks } = message;
    const opened = [
      ...this.#rounds.querySelectorAll("details[open]:not(:first-child) summary"),
    ].map((each) => each.textContent);
    document.title = title;
    fill(
      this.#heading,
      element(
        "nav",
        "",
        link("/app/", this.page.words.home),
        link(message.event, this.page.words.event),
      ),
      element("h1", "", title),
      element("p", "stage", stage),
      element("p", "note", about),
    );
    fill(
      this.#rounds,
      ...rounds.map((round, index) =>
        Object.assign(this.#round(round), { open: index === 0 || opened.includes(round.title) }),
      ),
      ...entrants.map((name) => element("p", "pairing", name)),
    );
    fill(
      this.#standings,
      bracket && drawBracket(bracket),
      ranking && drawRanking(ranking),
      ranking && element("p", "note", tieBreaks),
    );
  }

  close() {
    this.#listeners.abort();
    clearInterval(this.scrolling);
  }

  /** @param {Tournament["rounds"][number]} round */
  #round({ title, tables }) {
    const rows = tables.map(({ text, playing, path }) => {
      const board = path && link(path, `${this.page.words.board} ›`);
      return element(
        "p",
        playing ? "pairing playing" : "pairing",
        element("span", "", text),
        board,
      );
    });
    return element("details", "", element("summary", "", title), ...rows);
  }

  #scroll() {
    const pairings = this.#rounds.firstElementChild?.clientHeight ?? 0;
    for (const [part, height] of /** @type {const} */ ([
      [this.#rounds, pairings],
      [this.#standings, this.#standings.scrollHeight],
    ])) {
      const more = part.scrollTop + part.clientHeight < height - 2;
      part.scrollTo({ top: more ? part.scrollTop + part.clientHeight * 0.85 : 0 });
    }
  }
}

/** @param {string} path @param {string} label */
function link(path, label) {
  return Object.assign(element("a", "", label), { href: path + location.hash });
}

/** @param {NonNullable<Tournament["ranking"]>} ranking */
function drawRanking({ headings, rows }) {
  const head = element("tr", "", ...["", "", ...headings].map((text) => element("th", "", text)));
  const body = rows.map(({ place, name, figures, out }) =>
    element(
      "tr",
      out ? "out" : "",
      ...[String(place), name, ...figures].map((text) => element("td", "", text)),
    ),
  );
  return element("table", "", head, ...body);
}

/** @param {NonNullable<Tournament["bracket"]>} bracket */
function drawBracket({ rounds, columns }) {
  const drawn = columns.map((column, index) => {
    const lines = column.map(({ name, score, won, lost }) =>
      element("p", won ? "won" : lost ? "out" : "", element("span", "", name || "\u00a0"), score),
    );
    const matches = lines.flatMap((line, at) =>
      at % 2 ? [] : [element("div", "", line, lines[at + 1])],
    );
    return element(
      "div",
      "",
      element("h2", "", rounds[index]),
      element("div", "matches", ...matches),
    );
  });
  return element("div", "bracket", ...drawn);
}
