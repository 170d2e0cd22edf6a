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
  /** The side at the bottom, if that is not the player's own. */
  near?: Seat;
  /** The addresses for watchers, and of the check of the dice. A shared device has neither. */
  share: string;
  dice: string | null;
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
  roll: number[] | null;
  clock: Clock | null;
  events: number;
  lastEvents: (Play | { opened: true } | null)[];
  status: string;
  note: string;
  buttons: Button[];
  menu: Button[];
  remark: { seat: Seat; number: number; text: string } | null;
  tournament: string | null;
  replay: boolean;
  next: string | null;
}

export interface Moves {
  type: "moves";
  decision: number;
  stages: Edge[][];
  draft: number[][];
}

export interface Replay extends Table {
  type: "replay";
  games: (Layout & { text: string; play: Play | null; mark?: string })[][];
  /** For a player, the link that opens the review in the chat. */
  review: string | null;
}

export interface Notice {
  number: number;
  text: string;
  path: string;
  /** It calls the player to a match or a check-in. */
  opens: boolean;
}

export interface Tournament {
  type: "tournament";
  title: string;
  about: string;
  stage: string;
  entrants: string[];
  rounds: { title: string; tables: { text: string; playing: boolean; path: string | null }[] }[];
  ranking: {
    headings: string[];
    rows: { place: number; name: string; figures: string[]; out: boolean }[];
  } | null;
  bracket: {
    rounds: string[];
    columns: { name: string; score: string; won: boolean; lost: boolean }[][];
  } | null;
  tieBreaks: string;
  event: string;
}

export type Message =
  | Match
  | Moves
  | Replay
  | Tournament
  | ({ type: "words" } & Words)
  | { type: "answer"; text: string; refused: boolean }
  | { type: "why" | "gone"; text: string }
  | { type: "person"; notice: Notice | null }
  | { type: "pong" };

/** What a screen needs of the page around it. */
export interface Page {
  root: HTMLElement;
  words: Words;
  send(action: object): boolean;
  go(path: string): void;
}

export interface Screen {
  receive(message: Message): void;
  reconnected?(): void;
  close?(): void;
}
