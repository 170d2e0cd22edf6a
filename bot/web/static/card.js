// The card over the board: the terms before a game, and after one the result and what comes next.
import { button, element, fill, reducedMotion } from "./dom.js";
import { guard } from "./double-taps.js";
import { passOn } from "./match-menu.js";
import { other } from "./positions.js";
import { playSound } from "./sounds.js";
import { leave, openChat } from "./telegram.js";

/** @import { Match, Page } from "./types" */

const CONFETTI = 36;

export class CardView {
  #news = element("div", "news");
  #keys = element("div", "keys");
  #root = element("section", "card", this.#news, this.#keys);
  #look = "";

  /** @param {Page} page @param {import("./table.js").TableView} view */
  constructor(page, view) {
    this.page = page;
    this.view = view;
  }

  /** It borrows the table's two lines of text while it stands. @param {Match} match @param {() => HTMLButtonElement[]} offers @param {boolean} sent */
  show(match, offers, sent) {
    const [{ card }, { view }] = [match, this];
    const look = JSON.stringify(card && [card, match.buttons, match.replay, match.names, sent]);
    if (look === this.#look) return;
    this.#look = look;
    if (!card) {
      this.#root.remove();
      view.text.append(view.status, view.note);
      return;
    }
    this.#root.className = `card${card.won ? " won" : ""}${card.offer ? " offered" : ""}`;
    fill(
      this.#news,
      element("h2", "", card.headline),
      card.scored && finalScore(match),
      view.status,
      card.rating && element("p", "rating", card.rating),
      view.note,
    );
    const main = offers();
    for (const key of main) key.disabled = sent;
    fill(
      this.#keys,
      card.offer && element("p", "offer", card.offer),
      ...main,
      ...this.#links(match),
    );
    if (!this.#root.isConnected) view.root.append(this.#root);
    guard(this.#keys.querySelectorAll("button"));
  }

  /** Mark a result that has just come. @param {boolean} won */
  announce(won) {
    playSound(won ? "won" : "lost");
    if (!won || reducedMotion.matches) return;
    const confetti = element("div", "confetti");
    for (let count = 0; count < CONFETTI; count++) {
      const [piece, left] = [element("i"), Math.random() * 100];
      Object.assign(piece.style, { left: `${left}%`, background: `hsl(${count * 47} 85% 62%)` });
      confetti.append(piece);
      const fallen = `translate(${Math.random() * 30 - 15}vw, 110vh) rotate3d(1, 1, 1, ${540 + left * 9}deg)`;
      piece.animate(
        { transform: ["none", fallen] },
        { duration: 1700 + Math.random() * 900, delay: count * 25, easing: "ease-in" },
      );
    }
    this.view.root.append(confetti);
    setTimeout(() => confetti.remove(), 3600);
  }

  /** @param {Match} match */
  #links(match) {
    const { page } = this;
    const [{ words }, { tournament, review, editor, dice, chat, replay }] = [page, match];
    if (match.clock) return [chat && !match.rolled && button(words.chat, () => openChat(chat))];
    const pairs = element(
      "div",
      "pairs",
      review && button(words.review, () => leave(review)),
      editor && button(words.toPosition, () => leave(editor)),
      replay && button(words.replay, () => page.send({ action: "replay" })),
      replay && match.share && button(words.share, () => passOn(page, match)),
      replay && dice && button(words.luck, () => leave(dice)),
      match.lobby && button(words.lobby, () => leave("/app/lobby")),
      !(review || match.lobby) && button(words.home, () => leave("/app/")),
    );
    return [tournament && button(words.tournament, () => leave(tournament), "primary"), pairs];
  }
}

/** @param {Match} match */
function finalScore({ names, score, near, seat }) {
  const first = near ?? seat ?? "white";
  const sides = [first, other(first)].map((each) =>
    element("div", "who", element("b", "", String(score[each])), element("small", "", names[each])),
  );
  return element("div", "final", sides[0], element("b", "", ":"), sides[1]);
}
