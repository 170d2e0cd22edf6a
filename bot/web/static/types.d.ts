// The messages that the server sends, as bot/web builds them.

export type Seat = "white" | "black";
export type BySeat<T> = Record<Seat, T>;
/** For each side, one point a checker in that side's own numbering: 25 is the bar. */
export type Position = BySeat<number[]>;
/** Source, die, and 1 for a hit. */
export type Step = [number, number, number];
/** A step, and the stage of the turn that it leads to. */
export type Edge = [number, number, number, number];
export type Words = Record<string, string>;

export interface Play {
  seat: Seat;
  roll: number[];
  steps: Step[];
  forced: boolean;
}

export interface Button {
  label: string;
  action: string;
  value: string;
  style: string;
  ask: string;
}

export interface Layout {
  variant: string;
  checkers: number;
  position: Position;
  cube: { value: number; owner: Seat | null; offered: boolean } | null;
  score: BySeat<number>;
}

export interface Table {
  title: string;
  seat: Seat | null;
  names: BySeat<string>;
  theme: string;
  homeLeft: boolean;
  /** The points that win the match. */
  length: number;
  /** The side at the bottom, if that is not the player's own. */
  near?: Seat;
  /** The addresses for watchers, and of the check of the dice. A shared device has neither. */
  share: string;
  dice: string | null;
  /** For a player, the path of the review. */
  review: string | null;
  /** For a match from a set position, the path of that position. */
  editor: string | null;
}

export interface Card {
  headline: string;
  /** Null for a watcher, and before there is a result. */
  won: boolean | null;
  /** Whether the score is what the card is about. */
  scored: boolean;
  rating: string;
  offer: string;
}

export interface Clock {
  banks: Partial<BySeat<number>>;
  seat: Seat | null;
  delay: number;
  running: boolean;
}

export interface Match extends Table, Layout {
  type: "match";
  decision: number;
  version: number | null;
  turn: Seat;
  actor: Seat | null;
  /** Until the dice are thrown, only the thrower's page has them. */
  roll: number[] | null;
  /** How many rolls there have been, which tells one from the next. */
  rolled: number;
  unthrown: boolean;
  race: boolean;
  timed: boolean;
  clock: Clock | null;
  events: number;
  lastEvents: (Play | { opened: Position } | null)[];
  status: string;
  note: string;
  hint: string;
  card: Card | null;
  buttons: Button[];
  menu: Button[];
  remark: { seat: Seat; number: number; text: string } | null;
  tournament: string | null;
  /** Whether the player came to this game from the lobby. */
  lobby: boolean;
  replay: boolean;
  /** The link that brings the player's board in the chat. */
  chat: string | null;
  next: string | null;
}

export interface Moves {
  type: "moves";
  decision: number;
  stages: Edge[][];
  draft: number[][];
  /** In a race, the steps that play it out. */
  plain: number[][];
}

export interface Replay extends Table {
  type: "replay";
  games: (Layout & { text: string; play: Play | null; mark?: string })[][];
}

export interface Notice {
  number: number;
  text: string;
  path: string;
  /** It calls the player to a match or a check-in. */
  opens: boolean;
}

export type Message =
  | Match
  | ({ type: "change" } & Partial<Omit<Match, "type">>)
  | Moves
  | Replay
  | { type: "tournament"; html: string }
  | { type: "lists"; html: Record<string, string> }
  | { type: "lobby"; within: number }
  | ({ type: "words" } & Words)
  | { type: "answer"; text: string; refused: boolean }
  | { type: "why"; text: string }
  | { type: "gone"; text: string; chat?: string | null }
  | { type: "person"; notice: Notice | null }
  | { type: "pong" };

/** What a screen needs of the page around it. */
export interface Page {
  root: HTMLElement;
  words: Words;
  send(action: object): boolean;
  go(path: string): void;
  /** Show the present address afresh. */
  reopen(): void;
  /** The newest state of the match, if its table is still kept. */
  match: Match | null;
}

export interface Screen {
  receive(message: Message): void;
  reconnected?(): void;
  close?(): void;
  /** What the phone's Back does. Without it, that leads to the club's page. */
  back?(): void;
  /** While this is true, a call to another board must wait. */
  isBusy?: boolean;
}

// The states of lessons, puzzles, reviews and the editor, as bot/web/pages/study builds them.

export type Fields = Record<string, string | number>;

/** A button that goes to a path, posts fields, or opens a sheet of choices. */
export interface Offer {
  label: string;
  style: string;
  path?: string;
  fields?: Fields;
  choices?: Offer[];
}

export interface Situation extends Layout {
  turn: Seat;
  roll: number[] | null;
}

export interface MoveTask {
  stages: Edge[][];
  /** The address that says why a step is not allowed. */
  why: string;
}

export interface ShownPlay {
  label: string;
  steps: Step[];
  look: string;
  text: string;
}

interface Answer {
  words: Words;
  /** Why what was posted has been refused. */
  error: string;
  known: boolean;
}

interface StudyTable extends Table, Answer {
  variant: string;
  seat: Seat;
}

export interface Task extends StudyTable, Situation {
  type: "task";
  text: string;
  buttons: Offer[];
  moving?: MoveTask | null;
  /** The fields that say which task an answer is for. */
  about?: Fields;
  plays?: ShownPlay[];
  outcome?: "right" | "wrong" | null;
  /** The paths of a lesson's neighbours. */
  around?: { earlier: string | null; later: string | null };
}

export interface ReviewedTurn extends Situation {
  seat: Seat;
  play: Play | null;
  text: string;
  mark: "error" | "blunder" | null;
  /** The reader's, after the turn. */
  chance: number;
  /** It is a game's first. */
  opens: boolean;
}

export interface Review extends StudyTable {
  type: "review";
  turns: ReviewedTurn[];
  summary: string[];
  /** What the summary's figures mean. */
  legend: string;
  /** The label that leads to a player's errors, if they made any. */
  errorsOf: Partial<BySeat<string>>;
  sides: Offer[];
  back: string;
}

export interface Verdict extends Answer {
  type: "verdict";
  text: string;
  /** The play made, and then the best if that is another. */
  plays: ShownPlay[];
  moving: MoveTask | null;
  editor: string;
}

/** Here a cube that is offered has its value before the double. */
export interface Setup extends Situation {
  length: number;
  crawford: boolean;
  jacoby: boolean;
}

export interface Editor extends StudyTable {
  type: "editor";
  setup: Setup;
  games: Record<string, { name: string; start: number[] }>;
  cubes: number[];
  levels: Offer[];
  signedIn: boolean;
  /** The link to the bot that answers with a link for signing in. */
  signInBot: string;
  analysis: { pending: boolean; plays: ShownPlay[]; text: string } | null;
}

export interface Waiting extends Answer {
  type: "waiting";
  text: string;
  start: boolean;
  percent: number | null;
}

export interface Stopped extends Answer {
  type: "stopped";
  text: string;
  buttons: Offer[];
}

export type State = Task | Review | Editor | Waiting | Stopped;

export type Reply =
  Verdict | { type: "tried"; solved: boolean; play: ShownPlay } | { type: "why"; text: string };

export interface StudyPage extends Pick<Page, "root" | "words"> {
  /** Ask something and stay on the screen. A refusal is shown, and gives null. */
  get(address: string, fields?: Fields): Promise<Reply | null>;
  /** Post to the present address, and show the answer. */
  act(fields: Fields): void;
  go(address: string): void;
  /** Fetch the present state again in a moment. */
  lookAgain(): void;
  /** Note a change that the screen has made by itself, with anything to keep in `history.state`. */
  setAddress(address: string, kept: object): void;
  offer(offer: Offer, about?: Fields): HTMLButtonElement;
}

export interface StudyScreen {
  receive(state: State): void;
  back(): void;
  close(): void;
}
