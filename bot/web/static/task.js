// A lesson's step or a puzzle: a move to make or a question to answer, and then the verdict.
import { button, element, fill, tool } from "./dom.js";
import { remembered } from "./settings.js";
import { playSound } from "./sounds.js";
import { StudyView } from "./study-view.js";
import { leave } from "./telegram.js";

/** @import { State, StudyPage, Task } from "./types" */

export class TaskScreen {
  /** @type {Task | undefined} */
  #task;
  /** Which of the verdict's plays is on the board. */
  #shown = 0;

  /** @param {StudyPage} page */
  constructor(page) {
    this.page = page;
    this.view = new StudyView(page, "task", this.back, () => this.#draw());
  }

  /** @param {State} task */
  receive(task) {
    if (task.type !== "task") return;
    const { page, view } = this;
    [this.#task, this.#shown] = [task, 0];
    view.stopMoving();
    if (task.moving)
      view.askMove(task, task.moving, (steps) => page.act({ ...task.about, do: "answer", steps }));
    if (task.outcome) playSound(task.outcome === "right" ? "won" : "refused");
    view.root.classList.toggle("lesson", Boolean(task.around));
    if (task.around) {
      const { earlier, later } = task.around;
      const steps = [
        tool("◀", page.words.earlier, () => earlier && page.go(earlier)),
        tool("▶", page.words.later, () => later && page.go(later)),
      ];
      [steps[0].disabled, steps[1].disabled] = [!earlier, !later];
      fill(view.corner, ...steps);
    }
    this.#draw();
  }

  back() {
    leave("/app/learn");
  }

  close() {
    this.view.close();
  }

  #draw() {
    const [{ page, view }, task] = [this, this.#task];
    if (!task) return;
    const plays = task.plays ?? [];
    view.draw(task, task, plays[this.#shown]);
    view.say(task.text);
    const firstMove = view.moving?.turn.sources.length && !remembered("moved");
    fill(view.note, Boolean(firstMove) && element("span", "", page.words.howToMove));
    if (view.moving && !task.buttons.length) return view.controls.showMove(view.moving);
    /** @param {number} index */
    const tab = (index) => {
      const show = () => {
        this.#shown = index;
        this.#draw();
      };
      return button(plays[index].label, show, `harmless ${index === this.#shown ? "chosen" : ""}`);
    };
    view.controls.show([task.text, task.buttons, task.about, this.#shown], () => [
      ...(plays.length > 1 ? [tab(1), tab(0)] : []),
      ...task.buttons.map((each) => page.offer(each, task.about)),
    ]);
  }
}
