"""A match as the message that its page draws. It is built from the view, which has no seed."""

from datetime import datetime, timedelta
from typing import Any

from bot.links import BOARD_LINK, Links, PageKind
from bot.matches.options import Extra, options
from bot.matches.set_phrases import phrases
from bot.matches.view import MatchView
from bot.position_links import position_query
from bot.users import Preferences
from bot.users.players import is_guest
from bot.web import match_text
from bot.web.match_buttons import buttons_and_menu
from bot.web.match_card import card
from bot.web.messages import Json
from bot.wording.match import MatchText
from bot.wording.terms import match_title
from rules import BySeat, Clock, Event, LegalPlays, Opened, Played, Seat, Situation, Variant
from rules.races import is_race, plain_play

_MILLISECOND = timedelta(milliseconds=1)


def match_state(
    text: MatchText,
    preferences: Preferences,
    links: Links,
    now: datetime,
    free_exits: int | None = None,
) -> Json:
    match, game, seat = text.match, text.match.game, text.reader
    has_chat = seat and links.bot_username and not is_guest(match.players[seat].id)
    played, start = match.archived and match.begun, match.terms.start
    return {
        "type": "match",
        "decision": match.decision,
        **timing_state(text, now),
        "seat": seat,
        "theme": preferences.theme,
        "homeLeft": preferences.home_left,
        "title": match_title(text.tr, match.terms),
        "names": by_seat(match.names),
        **board_state(match.situation, offered=game.doubled and match.live),
        "score": by_seat(match.score),
        "length": match.terms.length,
        "turn": game.turn,
        "actor": match.awaited,
        "rolled": match.rolled,
        "race": match.actor is not None and is_race(game.variant, game.position),
        "timed": match.timed,
        "events": match.events,
        "lastEvents": [event_state(game.variant, each) for each in match.last_events],
        "note": match_text.note(text, preferences, free_exits),
        "hint": text.hint() * text.is_reader(match.awaited),
        "card": card(text),
        **buttons_and_menu(text, preferences, free_exits),
        "remark": _remark(text),
        "share": links.url(PageKind.MATCH, match.id),
        "dice": None if start else links.path(PageKind.MATCH, match.id) + "/dice",
        "tournament": links.path(PageKind.TOURNAMENT, match.owner.id) if match.owner else None,
        "lobby": bool(seat and match.listed and not match.owner),
        "replay": played,
        "review": f"/app/review/{match.id}" if seat and played else None,
        "editor": f"/app/position?{position_query(start)}" if seat and start else None,
        "chat": links.to_bot(f"{BOARD_LINK}-{match.id}") if has_chat and match.live else None,
        "next": links.path(PageKind.MATCH, match.next_table) if seat and match.next_table else None,
    }


def timing_state(text: MatchText, now: datetime) -> Json:
    """The part that changes when a decision is shown or its dice are thrown."""
    match = text.match
    seen = match.actor and not (match.unthrown and text.reader is not match.actor)
    return {
        "version": match.version if match.unshown else None,
        "clock": _clock(match.clock, now, match.people) if match.live else None,
        "unthrown": match.unthrown,
        "roll": match.game.roll if seen else None,
        "status": match_text.status(text),
    }


def board_state(situation: Situation, *, offered: bool = False) -> Json:
    white, black = situation.seen_by(Seat.WHITE)
    cube = situation.cube
    return {
        "variant": situation.variant,
        "checkers": situation.variant.rules.checkers,
        "position": {"white": white, "black": black},
        "cube": {"value": cube.value * (1 + offered), "owner": cube.owner, "offered": offered}
        if cube
        else None,
    }


def moves_state(match: MatchView, seat: Seat) -> Json | None:
    """Every legal sequence of steps, if the player is to move. The page only follows them."""
    if Extra.MOVE not in options(match, seat):
        return None
    game = match.game
    plain = plain_play(game.legal).steps if is_race(game.variant, game.position) else ()
    return {
        "type": "moves",
        "decision": match.decision,
        "stages": stages(game.legal),
        "draft": [(step.source, step.die) for step in match.draft],
        "plain": [(step.source, step.die) for step in plain],
    }


def stages(legal: LegalPlays) -> list[list[tuple[int, int, int, int]]]:
    """For each stage of the turn, its steps: source, die, 1 for a hit, and the next stage."""
    return [
        [(step.source, step.die, int(step.hit), then) for step, then in stage]
        for stage in legal.stages()
    ]


def event_state(variant: Variant, event: Event) -> Json | None:
    """What the page animates: a play, or the start of a game with its position."""
    if isinstance(event, Played):
        steps = [(step.source, step.die, int(step.hit)) for step in event.steps]
        return {"seat": event.seat, "roll": event.roll, "steps": steps, "forced": event.forced}
    start = dict(zip(Seat, variant.rules.start, strict=True))
    return {"opened": start} if isinstance(event, Opened) else None


def by_seat(values: BySeat[Any]) -> Json:
    return {"white": values.white, "black": values.black}


def _clock(clock: Clock, now: datetime, people: list[Seat]) -> Json:
    timed = people if clock.control.timed else []
    return {
        "banks": {seat: clock.bank_left(seat, now) // _MILLISECOND for seat in timed},
        "seat": clock.seat if clock.seat in timed else None,
        "delay": clock.delay_left(now) // _MILLISECOND,
        "running": clock.started is not None,
    }


def _remark(text: MatchText) -> Json | None:
    remark, seat = text.match.remark, text.reader
    if not (remark and seat and (remark.heard or remark.seat is seat)):
        return None
    return {"seat": remark.seat, "number": remark.number, "text": phrases(text.tr)[remark.phrase]}
