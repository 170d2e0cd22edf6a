"""The games of nardy: positions, plays, cube, match, clock and dice. No I/O and no language."""

from rules.actions import Action, AddPhrase, Call, Forfeit, Move, ResignGame, Ruling, Say
from rules.clock import Clock, Tempo, TimeControl
from rules.cube import Cube
from rules.dice import Dice, Roll
from rules.events import Called, Ending, Event, GameResult, MatchResult, Opened, Played
from rules.game import Game, Phase
from rules.match import Match, Terms
from rules.notation import NotationError, format_play, format_side, parse_position
from rules.plays import LegalPlays, Play
from rules.position import Position, Step
from rules.refusals import IllegalPlay, MatchOver, NotYourTurn, OutOfPlace, Refusal, TimeRemains
from rules.seats import BySeat, Seat
from rules.situation import Situation
from rules.variants import Hindrance, Variant, WinKind

__all__ = [
    "Action", "AddPhrase", "BySeat", "Call", "Called", "Clock", "Cube", "Dice", "Ending", "Event",
    "Forfeit", "Game", "GameResult", "Hindrance", "IllegalPlay", "LegalPlays", "Match", "MatchOver",
    "MatchResult", "Move", "NotYourTurn", "NotationError", "Opened", "OutOfPlace", "Phase", "Play",
    "Played", "Position", "Refusal", "ResignGame", "Roll", "Ruling", "Say", "Seat", "Situation",
    "Step", "Tempo", "Terms", "TimeControl", "TimeRemains", "Variant", "WinKind", "format_play",
    "format_side", "parse_position",
]  # fmt: skip
