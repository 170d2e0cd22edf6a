// The sheet under ☰: what the server offers a player, and the page's own switches and links.
import { openSheet, toast } from "./dialogs.js";
import { button, element } from "./dom.js";
import { remember, remembered } from "./feedback.js";
import { leave, share } from "./telegram.js";

/** @import { Button, Match, Page } from "./types" */

/** @param {Page} page @param {Match} match @param {(offer: Button) => HTMLElement} offered */
export function openMenu(page, match, offered) {
  const { words } = page;
  const [quiet, { tournament, dice, share: address }] = [remembered("quiet"), match];
  const phrases = match.menu.filter((each) => each.style === "phrase");
  const close = () => button(words.close, () => {});
  openSheet(
    phrases.length > 0 && element("div", "phrases", ...phrases.map(offered)),
    ...match.menu.filter((each) => !each.style).map(offered),
    button(quiet ? words.soundOn : words.soundOff, () => remember("quiet", !quiet)),
    address &&
      button(words.share, async () => (await share(address, match.title)) && toast(words.copied)),
    dice && button(words.dice, () => leave(dice)),
    tournament && button(words.tournament, () => page.go(tournament)),
    match.seat &&
      button(words.help, () =>
        openSheet(element("p", "", words.howToMove), element("p", "", words.keys), close()),
      ),
    ...match.menu.filter((each) => each.style === "danger").map(offered),
    close(),
  );
}
