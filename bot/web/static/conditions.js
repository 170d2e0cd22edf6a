// The editor's sheet for all but the checkers: the game, the turn, the dice, the cube and the score.
import { openSheet, sheet, toggle } from "./dialogs.js";
import { button, element } from "./dom.js";
import { other } from "./positions.js";

/** @import { Editor, Seat, Setup, Words } from "./types" */

const SEATS = /** @type {const} */ (["white", "black"]);
const LONGEST_LISTED = 25;

/**
 * @param {Editor} editor @param {Words} words @param {() => void} changed @param {(game: string) => void} changeGame
 * @param {() => void} [analyse] Given if the sheet is opened to ask for the dice.
 */
export function openConditions(editor, words, changed, changeGame, analyse) {
  const { setup, names } = editor;
  const { cube, score, length } = setup;
  /** @template T @param {(value: T) => void} set @returns {(value: T) => void} */
  const setting = (set) => (value) => {
    const focused = [...sheet.querySelectorAll("select, input")].findIndex((each) =>
      each.matches(":focus"),
    );
    set(value);
    settle(setup);
    changed();
    openConditions(editor, words, changed, changeGame, analyse);
    /** @type {HTMLElement | undefined} */ (
      sheet.querySelectorAll("select, input")[focused]
    )?.focus();
  };
  /** @param {string} label @param {string[][]} options @param {unknown} now @param {(value: string) => void} set */
  const field = (label, options, now, set) => select(label, options, now, setting(set));
  const games = Object.entries(editor.games).map(([game, { name }]) => [game, name]);
  const cubes = editor.cubes
    .slice(1)
    .flatMap((value) => SEATS.map((seat) => [`${value} ${seat}`, `${value} · ${names[seat]}`]));
  const lengths = numbers(1, Math.max(LONGEST_LISTED, length));
  const usesCube = length !== 1 && !setup.crawford;
  openSheet(
    element("h2", "", analyse ? words.needDice : words.conditions),
    field(
      words.bothDice,
      [["", words.notThrown], ...rolls()],
      [...(setup.roll ?? [])].sort().reverse().join(""),
      (dice) => {
        setup.roll = dice ? [...dice].map(Number) : null;
      },
    ),
    select(words.variant, games, setup.variant, changeGame),
    field(
      words.turn,
      SEATS.map((seat) => [seat, names[seat]]),
      setup.turn,
      (seat) => {
        setup.turn = /** @type {Seat} */ (seat);
      },
    ),
    field(words.length, [["0", words.noMatch], ...lengths], length, (points) => {
      setup.length = Number(points);
      if (length < 2 && setup.length > 1) setup.cube ??= { value: 1, owner: null, offered: false };
    }),
    ...(length > 1 ? SEATS : []).map((seat) =>
      field(`${words.score} · ${names[seat]}`, numbers(0, length - 1), score[seat], (points) => {
        score[seat] = Number(points);
        setup.crawford =
          score[other(seat)] < length - 1 ? score[seat] === length - 1 : setup.crawford;
      }),
    ),
    mayBeCrawford(setup) &&
      toggle(
        words.crawford,
        setup.crawford,
        setting((on) => {
          setup.crawford = on;
        }),
      ),
    usesCube &&
      field(
        words.cube,
        [["", words.noCube], ["1", "1"], ...cubes],
        cube && `${cube.value} ${cube.owner ?? ""}`.trim(),
        (chosen) => {
          const [value, owner = null] = chosen.split(" ");
          setup.cube = value
            ? { value: Number(value), owner: /** @type {Seat | null} */ (owner), offered: false }
            : null;
        },
      ),
    usesCube &&
      cube &&
      mayOffer(setup) &&
      toggle(
        words.offered,
        cube.offered,
        setting((on) => {
          cube.offered = on;
        }),
      ),
    cube &&
      !length &&
      toggle(
        words.jacoby,
        setup.jacoby,
        setting((on) => {
          setup.jacoby = on;
        }),
      ),
    button(words.done, () => hasChoice(setup) && analyse?.(), "primary"),
  );
}

/** Whether there is a roll or a cube decision to judge. @param {Setup} setup */
export function hasChoice(setup) {
  return Boolean(setup.roll || (setup.cube && mayOffer(setup)));
}

/** Drop what another change has made impossible. @param {Setup} setup */
function settle(setup) {
  for (const seat of SEATS)
    setup.score[seat] = Math.max(Math.min(setup.score[seat], setup.length - 1), 0);
  setup.crawford &&= mayBeCrawford(setup);
  setup.jacoby &&= !setup.length && setup.cube !== null;
  if (setup.cube) setup.cube.offered &&= mayOffer(setup);
}

/** @param {Setup} setup */
function mayBeCrawford({ length, score }) {
  return length > 1 && (score.white === length - 1) !== (score.black === length - 1);
}

/** @param {Setup} setup */
function mayOffer({ cube, roll, turn, crawford, length }) {
  return !(roll || crawford) && length !== 1 && cube?.owner !== other(turn);
}

/** @param {number} first @param {number} last */
function numbers(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) =>
    Array(2).fill(String(first + index)),
  );
}

function rolls() {
  const faces = [6, 5, 4, 3, 2, 1];
  return faces.flatMap((high) =>
    faces.slice(6 - high).map((low) => [`${high}${low}`, `${high}-${low}`]),
  );
}

/** @param {string} label @param {string[][]} options Each is a value and its name. @param {unknown} now @param {(value: string) => void} change */
function select(label, options, now, change) {
  const list = element("select", "", ...options.map(([value, name]) => new Option(name, value)));
  list.value = String(now ?? "");
  list.ariaLabel = label;
  list.onchange = () => change(list.value);
  return element("label", "", label, list);
}
