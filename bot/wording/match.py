"""A match in words: what has happened, what is asked, and what the options are called."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from bot.locales import Language, Translator
from bot.matches.actions import AutoRoll, Request, Resign
from bot.matches.options import Extra, Option
from bot.matches.table import AbortReason
from bot.matches.view import MatchView
from bot.text import lines
from bot.users import Preferences
from bot.wording.advice import advice_text
from bot.wording.history import (
    early_exit_text,
    game_result_text,
    match_result_text,
    rating_text,
    void_text,
)
from bot.wording.markup import Markup
from bot.wording.terms import (
    call_text,
    hindrance_text,
    kind_name,
    play_text,
    points_text,
    roll_text,
    span_text,
)
from rules import (
    BySeat,
    Call,
    Called,
    Ending,
    Event,
    GameResult,
    Opened,
    Phase,
    Played,
    Seat,
    WinKind,
)


def recent_events(last_events: Sequence[Event], reader: Seat) -> list[Event]:
    """Everything since the reader last made a choice, or that choice if nothing has followed."""
    events = list(last_events)
    if events and isinstance(events[-1], GameResult):
        events.pop()
    own = [at for at, event in enumerate(events) if _chosen_by(event, reader)]
    return events[min(own[-1] + 1, len(events) - 1) if own else 0 :]


def _chosen_by(event: Event, seat: Seat) -> bool:
    if isinstance(event, Played):
        return event.seat is seat and not event.forced
    return isinstance(event, Called) and event.seat is seat


CHECKERS = BySeat("⚪", "⚫")


@dataclass(frozen=True)
class MatchText:
    """The sentences about a match that both screens show."""

    match: MatchView
    tr: Translator
    markup: Markup
    reader: Seat | None
    """The player who is called "you". None for a watcher, and for a board that both share."""

    @property
    def numbering(self) -> Seat:
        """Whose point numbers are used."""
        return self.reader or self.match.actor or Seat.WHITE

    def is_reader(self, seat: Seat | None) -> bool:
        return seat is not None and seat is self.reader

    def name(self, seat: Seat) -> str:
        return self.markup.name(self.match.players[seat].name)

    @property
    def names(self) -> BySeat[str]:
        return BySeat(*map(self.name, Seat))

    def name_or_you(self, seat: Seat) -> str:
        """It suits labels only: a sentence would need another verb form."""
        return self.markup.name(self.tr("You")) if self.is_reader(seat) else self.name(seat)

    def label(self, option: Option) -> str:
        tr = self.tr
        if isinstance(option, Resign):
            points = points_text(tr, option.kind * self.match.game.stake)
            kind = f" ({kind_name(tr, option.kind)})" * (option.kind > 1)
            return tr("Resign game: {points}", points=points) + kind
        if option is Call.RESIGN_MATCH:
            return tr("🏳 Resign") if self.match.terms.one_game else tr("🏳 Resign match")
        if option is Request.CANCEL and self.match.in_arena:
            return tr("⏸ Pause")
        if option is Call.READY:
            return tr("▶️ Next game") if self.match.begun else tr("✅ Ready")
        return _labels(tr.language)[option]

    def press_ready(self) -> str:
        return self.tr("{b}Press “Ready”{/b} to begin.", **self.markup.tags)

    def waiting_for_ready(self, seat: Seat) -> str:
        return self.tr("Waiting for {name} to press “Ready”.", name=self.name(seat))

    def ready_limit(self) -> str:
        wait = span_text(self.tr, self.match.ready_wait)
        if self.match.in_arena:
            return self.tr("Whoever has not within {time} takes a pause.", time=wait)
        if self.match.owner:
            return self.tr("Whoever has not within {time} forfeits.", time=wait)
        return self.tr("The table is held for {time}.", time=wait)

    def question(self) -> str:
        """What the player on turn is asked, when that is not a move."""
        tr, game, tags = self.tr, self.match.game, self.markup.tags
        if game.phase is Phase.TAKE:
            return tr(
                "{b}Take or pass?{/b} Take to play on for {stake}, or pass and lose {points}.",
                stake=points_text(tr, game.stake * 2),
                points=points_text(tr, game.stake),
                **tags,
            )
        if game.resignation:
            return tr(
                "{name} offers to resign the game for {points} ({kind}). Do you accept?",
                name=self.name(game.turn),
                points=points_text(tr, game.resignation * game.stake),
                kind=kind_name(tr, game.resignation),
            )
        return tr("{b}Your turn.{/b} Roll or double?", **tags)

    def resign_question(self, seat: Seat, kind: WinKind | None, free_exits: int | None) -> str:
        """The question before that kind of loss is conceded or, with none, the match."""
        tr, game, tags = self.tr, self.match.game, self.markup.tags
        if kind is None:
            asked = tr("{b}Resign the whole match?{/b} This cannot be undone.", **tags)
            if self.match.terms.one_game:
                asked = tr("{b}Resign?{/b} This cannot be undone.", **tags)
            mars = tr("You have borne off no checker, so the arena counts it as a mars.")
            mars *= self.match.in_arena and self.match.both_moved and game.worst_loss(seat) > 1
            return lines(asked, mars, early_exit_text(tr, free_exits))
        values = tags | {"points": points_text(tr, kind * game.stake)}
        if kind is game.worst_loss(seat):
            return tr("{b}Resign this game and lose {points}?{/b}", **values)
        return tr("{b}Offer to resign this game for {points}?{/b} It may be refused.", **values)

    def waiting(self) -> str:
        tr, game = self.tr, self.match.game
        name = self.name(self.match.actor or game.turn)
        if self.match.computer and self.match.computer.failures > 1:
            return tr("⚠️ The computer is out of order. Your clock is stopped until it is back.")
        if game.phase is Phase.TAKE:
            return tr("⏳ {name} is deciding whether to take.", name=name)
        if game.phase is Phase.RESIGNATION:
            return tr("⏳ {name} is considering your resignation.", name=name)
        if game.roll:
            return tr("⏳ {name} is playing {roll}.", name=name, roll=roll_text(game.roll))
        return tr("⏳ {name} is on turn.", name=name)

    def hint(self) -> str:
        if (computer := self.match.computer) and computer.failures:
            return self.tr("The hint did not work out. Please try again later.")
        if computer and computer.hint:
            return advice_text(self.tr, self.markup, self.match.situation, computer.hint)
        return ""

    def ending(self) -> str:
        """How the match has ended, or why it has no result. Empty while it is being played."""
        tr, match = self.tr, self.match
        if match.abort_reason:
            return {
                AbortReason.CANCELLED: tr("It was called off, and has no result.")
                if match.owner
                else tr("It was called off before it began."),
                AbortReason.NOT_READY: tr("It is off: it was not started in time."),
                AbortReason.ABANDONED: tr("It was not continued in time, and has no result."),
            }[match.abort_reason]
        if match.result is None:
            return ""
        last = match.game.result
        return match_result_text(tr, match.terms, match.result, match.score, last, self.names)

    def banner(self) -> str:
        """A result in a few words. It names no player, since a font may lack their letters."""
        tr, match, game = self.tr, self.match, self.match.game.result
        if (result := match.result or game) is None:
            return ""
        winner, won = result.winner, self.is_reader(result.winner)
        if result.ending is Ending.TIME and self.is_reader(winner.other):
            return tr("Time is up")
        if match.result and not match.terms.one_game:
            if self.reader is None:
                return BySeat(tr("White wins the match"), tr("Black wins the match"))[winner]
            return tr("You win the match!") if won else tr("Match lost")
        text = (tr("Victory") if match.result else tr("Game won")) if won else tr("Game lost")
        if self.reader is None:
            text = BySeat(tr("White wins the game"), tr("Black wins the game"))[winner]
        return f"{text}: {kind_name(tr, game.kind)}" if game and game.kind > 1 else text

    def after_result(self) -> str:
        """The new ratings, and any offer of a rematch."""
        tr, match = self.tr, self.match
        ratings = void_text(tr) if match.rated else ""
        if changes := match.ratings:
            each = (f"{CHECKERS[seat]} {rating_text(changes[seat])}" for seat in Seat)
            ratings = tr("Rating: {ratings}", ratings=" · ".join(each))
        return lines(ratings, self.rematch_offer())

    def rematch_offer(self) -> str:
        tr, match = self.tr, self.match
        if match.rematched or not (match.rematch or match.rematch_until):
            return ""
        if match.rematch:
            return tr("{name} offers a rematch.", name=self.name(match.rematch))
        return tr("The offer of a rematch has expired.")

    def game_result(self, result: GameResult) -> str:
        return game_result_text(self.tr, result, self.names)

    def event_lines(self, preferences: Preferences) -> list[str]:
        """What has just happened, for a reader with those preferences."""
        recent = recent_events(self.match.last_events, self.numbering)
        return [self.event_line(event, preferences.own_numbers) for event in recent]

    def event_line(self, event: Event, own_numbers: bool) -> str:
        tr, game = self.tr, self.match.game
        if isinstance(event, GameResult):
            return self.game_result(event)
        if isinstance(event, Opened):
            title = tr("Game {number}", number=game.number)
            title += " " + tr("(Crawford, no cube)") if game.crawford else ""
            high, low, name = max(event.opening), min(event.opening), self.name(event.first)
            return f"{title}. " + tr(
                "{name} starts: {high} against {low}.", high=high, low=low, name=name
            )
        if isinstance(event, Called):
            return call_text(tr, event, self.name(event.seat))
        across = None if own_numbers or event.seat is self.numbering else game.variant
        if not (play := play_text(tr, event.steps, across)):
            play = tr("cannot enter from the bar") if event.on_bar else tr("no legal move")
        elif event.forced:
            play = tr("{play} (forced)", play=play)
        reasons = (hindrance_text(tr, rule, event.steps) for rule in event.hindrances)
        line = f"🎲 {self.name_or_you(event.seat)} {roll_text(event.roll)}: {play}"
        return lines(line, *map(self.markup.aside, reasons))


@cache
def _labels(language: Language) -> dict[Option, str]:
    tr = Translator(language)
    return {
        Call.ROLL: tr("🎲 Roll"),
        Call.DOUBLE: tr("Double"),
        Call.TAKE: tr("Take"),
        Call.PASS: tr("Pass"),
        Call.ACCEPT: tr("Accept"),
        Call.REFUSE: tr("Play on"),
        AutoRoll(True): tr("Do not offer me the cube"),
        AutoRoll(False): tr("Offer me the cube again"),
        Request.RESUME: tr("▶️ Continue"),
        Request.CANCEL: tr("Cancel"),
        Extra.REMATCH: tr("🔁 Rematch"),
        Extra.TALK: tr("💬 Phrases"),
        Extra.HINT: tr("💡 Hint"),
        Extra.TAKE_BACK: tr("⏪ Replay my move"),
    }
