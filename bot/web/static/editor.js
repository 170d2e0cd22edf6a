// The position editor: checkers are set up by touch, and the page's address follows them.
import { hasChoice, openConditions } from "./conditions.js";
import { openSheet, toast } from "./dialogs.js";
import { button, element, fill, tool } from "./dom.js";
import { listen } from "./gestures.js";
import { OFF } from "./positions.js";
import {
  addressOf,
  moveChecker,
  ownerOf,
  ownPoint,
  restingPlace,
  spare,
  swapColours,
} from "./setup.js";
import { playSound } from "./sounds.js";
import { StudyView } from "./study-view.js";
import { leave, openChat, share } from "./telegram.js";

/** @import { Editor, Seat, State, StudyPage } from "./types" */

const MOST_UNDONE = 50;

/** They are kept in the history, and so outlast a reload or a change of game. @returns {string[]} */
const earlierAddresses = () => [...(history.state?.earlier ?? [])];

export class EditorScreen {
  #editor = /** @type {Editor} */ (/** @type {unknown} */ (null));
  /** The colour that a tap adds. With null it removes a checker. @type {Seat | null} */
  #adding = "white";
  /** Which of the best plays is on the board. */
  #shown = 0;
  /** The address of the position as it was last noted. */
  #address = "";
  #list = element("div", "plays");
  #brushes = element("div", "brushes buttons");

  /** @param {StudyPage} page */
  constructor(page) {
    this.page = page;
    const view = new StudyView(
      page,
      "editor",
      () => this.back(),
      () => this.#draw(),
    );
    this.view = view;
    view.text.prepend(this.#list, this.#brushes);
    fill(
      view.corner,
      tool("☰", page.words.more, () => this.#openMenu()),
    );
    listen(view, {
      tap: (point) => (point === null ? this.#openConditions() : this.#tap(point)),
      drag: (point, spot) => {
        const seat = !this.#editor.analysis && this.#ownerOf(point);
        if (seat) view.board.hold(ownPoint(this.#editor.setup, seat, point), spot, seat);
      },
      drop: (point, to, slip) => {
        const seat = this.#ownerOf(point);
        if (slip && (to === point || !seat)) this.#tap(point);
        else if (seat && to !== null) this.#move(seat, point, to);
        this.#draw();
      },
    });
  }

  /** @param {State} editor */
  receive(editor) {
    if (editor.type !== "editor") return;
    [this.#editor, this.#shown, this.#address] = [editor, 0, addressOf(editor.setup)];
    this.#draw();
    if (editor.analysis?.pending) this.page.lookAgain();
    if (!editor.error || editor.signedIn) return;
    const { words } = this.page;
    toast("");
    // The bot opens in another tab, so that the position waits in this one.
    const bot = editor.signInBot;
    openSheet(
      element("p", "", editor.error),
      bot && element("p", "", words.comeBack),
      bot && button(words.getLink, () => openChat(bot), "primary"),
      button(words.signIn, () => leave("/app/me")),
      this.#closeButton(),
    );
  }

  back() {
    if (history.state?.followed) history.back();
    else leave("/app/learn");
  }

  close() {
    this.view.close();
  }

  /** @param {number} point */
  #ownerOf(point) {
    return ownerOf(this.#editor.setup, point, this.#adding ?? "white");
  }

  /** @param {number} point */
  #tap(point) {
    const [seat, owner] = [this.#adding, this.#ownerOf(point)];
    if (point === OFF) return;
    if (!seat)
      return owner && this.#move(owner, point, restingPlace(this.#editor.setup, owner, point));
    const from = spare(this.#editor.setup, seat);
    if (from !== null) this.#move(seat, from, point);
    else if (!this.#editor.analysis) toast(this.page.words.noneLeft);
  }

  /** While plays are shown the board is theirs, and is not changed. @param {Seat} seat @param {number} from @param {number} to */
  #move(seat, from, to) {
    if (this.#editor.analysis) return;
    const moved = moveChecker(this.#editor.setup, seat, from, to);
    toast(moved ? "" : this.page.words.occupied);
    playSound(moved ? "step" : "refused");
    this.#changed();
  }

  #changed() {
    this.#editor.analysis = null;
    this.#note(addressOf(this.#editor.setup));
    this.#draw();
  }

  /** Give the page a new address, and keep the last for Undo. @param {string} address */
  #note(address) {
    const earlier = [...earlierAddresses(), ...(address === this.#address ? [] : [this.#address])];
    this.page.setAddress(address, { earlier: earlier.slice(-MOST_UNDONE) });
    this.#address = address;
  }

  #undo() {
    const earlier = earlierAddresses();
    const address = earlier.pop();
    if (!address) return;
    this.page.setAddress(address, { earlier });
    this.page.go(address);
  }

  /** @param {() => void} [analyse] */
  #openConditions(analyse) {
    openConditions(
      this.#editor,
      this.page.words,
      () => this.#changed(),
      (variant) => {
        const { start } = this.#editor.games[variant];
        const position = { white: start, black: start };
        this.#note(addressOf({ ...this.#editor.setup, variant, position }));
        this.page.go(this.#address);
      },
      analyse,
    );
  }

  #openMenu() {
    const [{ words }, { setup, games }] = [this.page, this.#editor];
    /** @param {string} label @param {() => void} change */
    const changing = (label, change) =>
      button(label, () => {
        change();
        this.#changed();
      });
    /** @param {number[]} side */
    const placing = (side) => () => {
      setup.position = { white: [...side], black: [...side] };
    };
    openSheet(
      changing(words.clear, placing([])),
      changing(words.start, placing(games[setup.variant].start)),
      changing(words.swap, () => swapColours(setup)),
      button(words.share, () => this.#share()),
      button(words.playFromHere, () => this.#offerGame()),
      this.#closeButton(),
    );
  }

  async #share() {
    const url = location.origin + addressOf(this.#editor.setup);
    if (await share(url, this.#editor.title)) toast(this.page.words.copied);
  }

  #offerGame() {
    const [{ page }, { setup, levels }] = [this, this.#editor];
    openSheet(
      element("p", "", page.words.playFromHereNote),
      setup.cube && !setup.length && element("p", "", page.words.playWithoutCube),
      element("div", "pairs", ...levels.map((each) => page.offer(each))),
      this.#closeButton(),
    );
  }

  #closeButton() {
    return button(this.page.words.close, () => {});
  }

  #draw() {
    if (!this.#editor) return;
    const [{ view }, { setup, analysis }] = [this, this.#editor];
    const cube = setup.crawford || setup.length === 1 ? null : setup.cube;
    const shown = cube && { ...cube, value: cube.offered ? 2 * cube.value : cube.value };
    view.root.classList.toggle("analysed", Boolean(analysis));
    const table = { ...this.#editor, length: setup.length };
    view.draw(table, { ...setup, cube: shown }, analysis?.plays[this.#shown]);
    const undo = tool("↩️", this.page.words.undo, () => this.#undo());
    fill(view.tools, !analysis && earlierAddresses().length > 0 && undo);
    if (analysis) this.#drawAnalysis(analysis);
    else this.#drawTools();
  }

  #drawTools() {
    const [{ page, view }, { words }, { setup, names }] = [this, this.page, this.#editor];
    view.board.geometry.mover = "white";
    view.board.numberFor("white");
    view.say(words.howToEdit);
    /** @param {string} label @param {Seat | null} seat */
    const brush = (label, seat) => {
      const choose = () => {
        this.#adding = seat;
        this.#draw();
      };
      return button(label, choose, seat === this.#adding ? "chosen" : "");
    };
    fill(this.#list);
    const brushes = [
      brush(`⚪ ${names.white}`, "white"),
      brush(`⚫ ${names.black}`, "black"),
      brush(words.remove, null),
    ];
    fill(this.#brushes, ...brushes);
    const ask = () => page.act({ do: "analyse" });
    const analyse = () => (hasChoice(setup) ? ask() : this.#openConditions(ask));
    view.controls.show(addressOf(setup), () => [
      button(`🎲 ${words.conditions}`, () => this.#openConditions(), "harmless"),
      button(words.bestPlays, analyse, "harmless primary"),
    ]);
  }

  /** @param {NonNullable<Editor["analysis"]>} analysis */
  #drawAnalysis({ pending, plays, text }) {
    const [{ view }, { words }] = [this, this.page];
    view.say(pending ? words.thinking : text);
    const rows = plays.map((play, index) => {
      const show = () => {
        this.#shown = index;
        this.#draw();
      };
      const row = button("", show, index === this.#shown ? "chosen" : "");
      fill(row, element("b", "", play.label), element("span", "", play.text));
      return row;
    });
    fill(this.#brushes);
    fill(this.#list, ...rows);
    view.controls.show("analysis", () => [
      button(words.edit, () => this.#changed()),
      button(words.share, () => this.#share()),
      button(words.playFromHere, () => this.#offerGame()),
    ]);
  }
}
