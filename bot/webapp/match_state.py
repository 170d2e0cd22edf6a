"""A match as the message that its page draws. It is built from the view, which has no seed."""

from datetime import datetime, timedelta
from typing import Any

from bot.chat.page_links import PageKind, PageLinks
from bot.chat.vocabulary import match_title
from bot.play import set_phrases
from bot.play.board_view import BoardView
from bot.webapp import match_buttons, match_text
from bot.webapp.messages import Json
from rules import BySeat, Clock, Event, LegalPlays, Opened, Phase, Played, Seat, Situation

_MILLISECOND = timedelta(milliseconds=1)


def match_state(view: BoardView, links: PageLinks, now: datetime) -> Json:
    """The state for the view's player or, with a shared view, for a watcher."""
    tr, table, match, seat = view.tr, view.table, view.public, view.board.seat
    game, taste = match.game, view.players[view.near].preferences
    return {
        "type": "match",
        "decision": match.decision,
        "version": match.version if seat and table.is_waiting_to_show(seat) else None,
        "seat": seat,
        "theme": taste.theme if seat else "wood",
        "homeLeft": bool(seat and taste.home_left),
        "title": match_title(tr, match.terms),
        "names": by_seat(match.names),
        **board_state(match.situation, offered=game.doubled and table.live),
        "score": by_seat(match.score),
        "turn": game.turn,
        "actor": table.awaited,
        "roll": game.roll if match.actor and game.roll else None,
        "clock": _clock(match.clock, now, [*table.people]) if table.live else None,
        "events": table.events,
        "story": [*map(event_state, match.story)],
        "status": match_text.status(view),
        "note": match_text.note(view),
        "buttons": match_buttons.main_buttons(view),
        "menu": match_buttons.menu(view),
        "remark": _remark(view),
        "share": links.url(PageKind.MATCH, table.id),
        "tournament": links.path(PageKind.TOURNAMENT, table.owner.id) if table.owner else None,
        "replay": match.result is not None and table.begun,
        "next": links.path(PageKind.MATCH, table.next_table) if seat and table.next_table else None,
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


def moves_state(view: BoardView) -> Json | None:
    """Every legal sequence of steps, if the player is to move. The page only follows them."""
    match = view.public
    if not (view.board.seat and view.acting and match.phase is Phase.MOVE):
        return None
    draft = [(step.source, step.die) for step in view.table.draft]
    return {
        "type": "moves",
        "decision": match.decision,
        "stages": stages(match.game.legal),
        "draft": draft,
    }


def stages(legal: LegalPlays) -> list[list[tuple[int, int, int, int]]]:
    """For each stage of the turn, its steps: source, die, 1 for a hit, and the next stage."""
    return [
        [(step.source, step.die, int(step.hit), then) for step, then in stage]
        for stage in legal.stages()
    ]


def event_state(event: Event) -> Json | None:
    """What the page animates: a play, or the start of a game."""
    if isinstance(event, Played):
        steps = [(step.source, step.die, int(step.hit)) for step in event.steps]
        return {"seat": event.seat, "roll": event.roll, "steps": steps, "forced": event.forced}
    return {"opened": True} if isinstance(event, Opened) else None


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


def _remark(view: BoardView) -> Json | None:
    remark, seat = view.table.remark, view.board.seat
    if not (remark and seat and (remark.heard or remark.seat is seat)):
        return None
    return {
        "seat": remark.seat,
        "number": remark.number,
        "text": set_phrases.phrases(view.tr)[remark.phrase],
    }
