// One's matches, and a quick start against the computer or a friend.
import { toast } from "./dialogs.js";
import { button, element, fill } from "./dom.js";
import { share } from "./telegram.js";

/** @import { Home, MatchRow, Message, Page } from "./types" */

export class HomeScreen {
  #drawn = "";
  /** The matches that there were when a friend was invited. @type {string[] | null} */
  #beforeInvite = null;
  /** @type {string[]} */
  #paths = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {Message} message */
  receive(message) {
    const { words } = this.page;
    if (message.type === "answer") toast(message.text);
    else if (message.type === "invite") {
      this.#beforeInvite = this.#paths;
      toast(words.invited);
      share(message.url, message.text, words.copied);
    } else if (message.type === "home") {
      this.#paths = message.live.map((row) => row.path);
      const accepted = this.#paths.find((path) => this.#beforeInvite?.includes(path) === false);
      if (accepted) this.page.go(accepted);
      else this.#draw(message);
    }
  }

  /** @param {Home} home */
  #draw(home) {
    if (JSON.stringify(home) === this.#drawn) return;
    this.#drawn = JSON.stringify(home);
    const { words, root } = this.page;
    const starts = home.starts.flatMap(({ title, buttons }) => [
      element("h2", "", title),
      element(
        "div",
        "buttons",
        ...buttons.map(({ label, action, value }) =>
          button(label, () => this.page.send({ action, value })),
        ),
      ),
    ]);
    fill(
      root,
      element(
        "div",
        "home",
        ...this.#list(words.matches, home.live),
        ...starts,
        ...this.#list(words.finished, home.past),
      ),
    );
  }

  /** @param {string} title @param {MatchRow[]} rows */
  #list(title, rows) {
    const keys = rows.map(({ name, about, score, waiting, path }) => {
      const key = button("", () => this.page.go(path), waiting ? "row primary" : "row");
      fill(
        key,
        element(
          "span",
          "who",
          element("b", "", waiting ? `👉 ${name}` : name),
          element("small", "", about),
        ),
        element("b", "", score),
      );
      return key;
    });
    return rows.length ? [element("h2", "", title), ...keys] : [];
  }
}
