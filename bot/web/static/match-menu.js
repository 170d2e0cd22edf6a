// The sheets under ☰: what the server offers a player, the settings, and the page's own links.
import { openSheet, toast, toggle } from "./dialogs.js";
import { button, element } from "./dom.js";
import { remember, remembered } from "./settings.js";
import { leave, share } from "./telegram.js";

/** @import { Button, Match, Page, Table } from "./types" */
/** @typedef {(offer: Button) => HTMLButtonElement} Offered */

/** @param {Page} page @param {Match} match @param {Offered} offered @param {() => void} changed Called for a new setting. */
export function openMenu(page, match, offered, changed) {
  const { words } = page;
  const { tournament, dice } = match;
  /** @param {string} style */
  const listed = (style) => match.menu.filter((each) => each.style === style).map(offered);
  const close = () => button(words.close, () => {});
  const [phrases, exits] = [listed("phrase"), listed("danger")];
  const help = [words.howToThrow, words.howToMove, words.howToPlayOut, words.keys];
  openSheet(
    element("h2", "", match.title),
    phrases.length > 0 && element("div", "phrases", ...phrases),
    element(
      "div",
      "pairs",
      ...listed(""),
      button(words.settings, () => openSettings(page, match, offered, changed)),
      match.seat &&
        button(words.help, () => openSheet(...help.map((text) => element("p", "", text)), close())),
      match.share && button(words.share, () => passOn(page, match)),
      dice && button(words.dice, () => leave(dice)),
      tournament && button(words.tournament, () => leave(tournament)),
    ),
    exits.length > 1
      ? button(words.resign, () => openSheet(...exits, close()), "danger")
      : exits[0],
    close(),
  );
}

/** @param {Page} page @param {Table} table */
export async function passOn(page, table) {
  if (await share(table.share, table.title)) toast(page.words.copied);
}

/** @param {Page} page @param {Match} match @param {Offered} offered @param {() => void} changed */
function openSettings({ words }, match, offered, changed) {
  /** @param {string} label @param {import("./settings.js").Name} name @param {boolean} [opposite] The label says what the name does not. */
  const own = (label, name, opposite = false) =>
    toggle(label, remembered(name) !== opposite, (on) => {
      remember(name, on !== opposite);
      if (name === "autoConfirm") remember("choseConfirm");
      changed();
    });
  const stored = match.menu
    .filter((each) => each.style === "switch")
    .map((each) =>
      toggle(each.label, !each.value, (on) => offered({ ...each, value: on ? "on" : "" }).click()),
    );
  openSheet(
    match.seat && own(words.autoThrow, "autoThrow"),
    match.seat && own(words.autoConfirm, "autoConfirm"),
    own(words.sound, "quiet", true),
    own(words.upright, "flat", true),
    ...stored,
    button(words.close, () => {}),
  );
}
