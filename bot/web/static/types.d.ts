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
  /** For a player who has a chat, the link that opens the review there. */
  review: string | null;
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
  | Moves
  | Replay
  | { type: "tournament"; html: string }
  | { type: "lobby" }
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
