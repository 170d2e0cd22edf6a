// A match's review: a turn at a time, with its verdict, the best play, and another try at it.
import { ChancesGraph } from "./chances-graph.js";
import { openSheet } from "./dialogs.js";
import { button, element, fill, tool } from "./dom.js";
import { other } from "./positions.js";
import { playSound } from "./sounds.js";
import { StudyView, withBold } from "./study-view.js";
import { leave } from "./telegram.js";

/** @import { Review, Seat, ShownPlay, State, StudyPage, Verdict } from "./types" */

/** A turn that is only passed over on the way to another is not asked about. */
const REST_MILLISECONDS = 120;

export class ReviewScreen {
  /** @type {Review | undefined} */
  #review;
  /** @type {ChancesGraph | undefined} */
  #graph;
  #turn = 0;
  /** Whose errors the jumps go to. With null, everyone's. @type {Seat | null} */
  #whose = null;
  /** @type {Map<number, Verdict>} */
  #verdicts = new Map();
  /** The play that the reader has picked to see, if not the one made. @type {ShownPlay | null} */
  #picked = null;
  /** What stands under the board during another try. */
  #advice = "";
  #timer = 0;
  #scrubber = element("div", "scrubber");

  /** @param {StudyPage} page */
  constructor(page) {
    this.page = page;
    const view = new StudyView(
      page,
      "review",
      () => this.back(),
      () => this.#draw(),
    );
    this.view = view;
    view.root.append(this.#scrubber);
    fill(
      view.corner,
      tool("📊", page.words.summary, () => this.#openSummary()),
    );
    view.onKey(({ key }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
      if (by && !view.moving) this.#go(this.#turn + by);
    });
  }

  /** @param {State} review */
  receive(review) {
    if (review.type !== "review") return;
    const [{ words }, first] = [this.page, !this.#review];
    this.#review = review;
    this.#graph = new ChancesGraph(review.turns, words.chances, (turn) => this.#go(turn));
    fill(
      this.#scrubber,
      tool("◀", words.earlier, () => this.#go(this.#turn - 1)),
      this.#graph.root,
      tool("▶", words.later, () => this.#go(this.#turn + 1)),
    );
    // Where the reader left it for another page. Picking the other side of a file begins it anew.
    const left = history.state?.place?.seat === review.seat ? history.state.place : undefined;
    this.#whose = left ? left.whose : review.errorsOf[review.seat] ? review.seat : null;
    this.#graph.mark(this.#errors);
    this.#go(left?.turn ?? 0, true);
    if (!(first && left)) this.#openSummary();
  }

  back() {
    if (this.view.moving) this.#go(this.#turn, true);
    else if (this.#review) leave(this.#review.back);
  }

  close() {
    clearTimeout(this.#timer);
    this.view.close();
  }

  #openSummary() {
    const [{ page }, review] = [this, this.#review];
    if (!review) return;
    /** @param {string} label @param {Seat | null} whose */
    const start = (label, whose) => {
      const press = () => {
        this.#whose = whose;
        this.#graph?.mark(this.#errors);
        this.#go(whose ? this.#errors[0] : 0, true);
      };
      return button(label, press, whose === review.seat ? "primary" : "");
    };
    const sides = review.sides.map((each) => page.offer(each));
    openSheet(
      // A ring around the first button would look like a choice that has been made.
      Object.assign(element("h2", "", review.title), { tabIndex: -1, autofocus: true }),
      ...review.summary.map((text) => element("p", "totals", ...withBold(text))),
      sides.length > 0 && element("div", "buttons sides", ...sides),
      ...[review.seat, other(review.seat)].map((seat) => {
        const label = review.errorsOf[seat];
        return label && start(label, seat);
      }),
      start(page.words.everyMove, null),
      element(
        "details",
        "",
        element("summary", "", page.words.legend),
        element("p", "totals", review.legend),
      ),
    );
  }

  get #errors() {
    return (this.#review?.turns ?? []).flatMap(({ mark, seat }, turn) =>
      mark && (this.#whose ?? seat) === seat ? [turn] : [],
    );
  }

  /** @param {number} wanted @param {boolean} [anew] Even if that turn is shown already. */
  #go(wanted, anew = false) {
    const turn = Math.max(Math.min(wanted, (this.#review?.turns.length ?? 0) - 1), 0);
    if (turn === this.#turn && !anew) return;
    [this.#turn, this.#picked] = [turn, null];
    this.view.stopMoving();
    this.#draw();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#rest(turn), REST_MILLISECONDS);
  }

  /** @param {number} turn */
  async #rest(turn) {
    history.replaceState({ place: { turn, whose: this.#whose, seat: this.#review?.seat } }, "");
    if (this.#verdicts.has(turn)) return;
    const verdict = await this.page.get(`${location.pathname}/${turn}`);
    if (verdict?.type === "verdict") this.#verdicts.set(turn, verdict);
    if (turn === this.#turn && this.view.root.isConnected) this.#draw();
  }

  /** Have the reader look for a better play. @param {string} advice */
  #tryAgain(advice) {
    const [turn, task] = [this.#turn, this.#verdicts.get(this.#turn)?.moving];
    if (!(this.#review && task)) return;
    this.#advice = advice;
    this.view.askMove(this.#review.turns[turn], task, async (steps) => {
      const { moving } = this.view;
      const tried = await this.page.get(`${location.pathname}/${turn}`, { do: "answer", steps });
      if (tried?.type !== "tried" || moving !== this.view.moving) return;
      playSound(tried.solved ? "won" : "refused");
      if (!tried.solved) return this.#tryAgain(tried.play.text);
      this.#pick(tried.play);
    });
    this.#draw();
  }

  /** @param {ShownPlay} play */
  #pick(play) {
    this.#picked = play;
    this.view.stopMoving();
    this.#draw();
  }

  #draw() {
    const [{ page, view }, review] = [this, this.#review];
    if (!review) return;
    const [turn, verdict] = [review.turns[this.#turn], this.#verdicts.get(this.#turn)];
    const play = this.#picked ?? verdict?.plays[0];
    const made = { steps: turn.play?.steps ?? [], look: turn.mark ? "bad" : "plain" };
    view.root.classList.toggle("trying", view.moving !== null);
    view.draw(review, turn, play ?? made);
    this.#graph?.point(this.#turn);
    const giveUp = () => button(page.words.cancel, () => this.back(), "jump");
    const editor = tool("✏️", page.words.openInEditor, () => verdict && page.go(verdict.editor));
    const count = element("small", "", `${this.#turn + 1}/${review.turns.length}`);
    fill(view.tools, ...(view.moving ? [giveUp()] : [count, editor]));
    if (view.moving) {
      view.say(this.#advice);
      return view.controls.showMove(view.moving);
    }
    view.say(play?.text ?? [turn.text, verdict?.text].filter(Boolean).join("\n"));
    const look = [this.#turn, this.#whose, Boolean(verdict), play];
    view.controls.show(look, () => this.#buttons(verdict, play));
  }

  /** @param {Verdict | undefined} verdict @param {ShownPlay | undefined} shown */
  #buttons(verdict, shown) {
    const { words } = this.page;
    /** @param {string} sign @param {string} name @param {number | undefined} turn */
    const jump = (sign, name, turn) => {
      const key = button(sign, () => this.#go(turn ?? 0), "harmless narrow");
      return Object.assign(key, { ariaLabel: name, title: name, disabled: turn === undefined });
    };
    const plays = verdict?.plays[1] ? verdict.plays : [];
    const tabs = plays.map((play) =>
      button(play.label, () => this.#pick(play), `harmless ${play === shown ? "chosen" : ""}`),
    );
    const again = () => this.#tryAgain(words.findBetter);
    return [
      jump(
        "‹ ⚠️",
        words.earlierError,
        this.#errors.findLast((turn) => turn < this.#turn),
      ),
      ...tabs,
      ...(verdict?.moving ? [button(words.tryAgain, again, "harmless primary")] : []),
      jump(
        "⚠️ ›",
        words.laterError,
        this.#errors.find((turn) => turn > this.#turn),
      ),
    ];
  }
}
