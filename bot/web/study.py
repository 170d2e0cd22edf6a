"""What the boards of lessons, puzzles, reviews and the editor share.

Such a page is a frame, whose script asks the same address for its state and posts its answers
there. `static/types.d.ts` describes the states.
"""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from bot.errors import Declined
from bot.links import PageKind
from bot.locales import Translator
from bot.matches import fair_play
from bot.position_links import position_query
from bot.users import Player
from bot.users.names import colour_name
from bot.web.documents import Answer, Show
from bot.web.match_state import board_state, by_seat, stages
from bot.web.messages import Json
from bot.web.page_visit import Document, PageVisit, Redirect, State
from bot.wording.markup import Markup, without_commands
from rules import BySeat, IllegalPlay, LegalPlays, Play, Seat, Situation, Step

ShowState: TypeAlias = Callable[[PageVisit], Awaitable[State | Redirect]]

_BOLD = "\x02"


class _Marked(Markup):
    """Plain text in which a control character opens and closes each bold part."""

    tags = {"b": _BOLD, "/b": _BOLD}

    def text(self, words: str) -> str:
        return super().text(words.replace(_BOLD, ""))


MARKED = _Marked()


def marked(lesson_text: str) -> str:
    return re.sub("</?b>", _BOLD, lesson_text)


def framed(show: ShowState, title: Callable[[Translator], str]) -> Show:
    """A page that gives its state to the script, and the frame to everyone else."""

    async def either(visit: PageVisit) -> Answer:
        if visit.visitor.wants_state:
            try:
                return await show(visit)
            except Declined as refusal:
                return stopped(without_commands(str(refusal)), *await _ways_on(visit))
        about = visit.tr("Learn nardy by moving the checkers: lessons, puzzles and reviews.")
        return Document("board", title(visit.tr), about, script="study")

    return either


async def _ways_on(visit: PageVisit) -> list[Json]:
    """What may lift a refusal: finishing one's match, or signing in."""
    if table := await fair_play.timed_match(visit.tx, visit.player.id):
        path = visit.tx.links.path(PageKind.MATCH, table.id)
        return [link(visit.tr("♟ Back to the board"), path, "primary")]
    return [] if visit.has_account else [link(visit.tr("Sign in"), "/app/me")]


def table_state(
    reader: Player, title: str, near: Seat, length: int, names: BySeat[str] | None = None
) -> Json:
    colours = BySeat(*(colour_name(reader.tr, seat) for seat in Seat))
    return {
        "title": title,
        "seat": near,
        "names": by_seat(names or colours),
        "length": length,
        "theme": reader.preferences.theme,
        "homeLeft": reader.preferences.home_left,
    }


def situation_state(situation: Situation) -> Json:
    return board_state(situation, offered=situation.doubled) | {
        "score": by_seat(situation.score),
        "turn": situation.turn,
        "roll": situation.roll,
    }


def moving_state(situation: Situation) -> Json | None:
    """What the page needs to take a move: the legal steps, and where to ask about another."""
    if situation.roll is None:
        return None
    legal = LegalPlays(situation.variant, situation.position, situation.roll)
    return {"stages": stages(legal), "why": f"/app/why?{position_query(situation)}"}


def shown_play(label: str, steps: Sequence[Step], look: str, text: str = "") -> Json:
    """A play that the page can draw with arrows. `look` is good, bad or plain."""
    moves = [(step.source, step.die, int(step.hit)) for step in steps]
    return {"label": label, "steps": moves, "look": look, "text": text}


def link(label: str, path: str, style: str = "") -> Json:
    return {"label": label, "path": path, "style": style}


def action(label: str, do: str, style: str = "", **fields: object) -> Json:
    """A button that posts to the page."""
    return {"label": label, "fields": {"do": do, **fields}, "style": style}


def waiting(text: str, *, start: bool = False, percent: int | None = None) -> State:
    """The page looks again soon. With `start` it first posts that action, as a GET cannot act."""
    return State(type="waiting", text=text, start=start, percent=percent)


def stopped(text: str, *buttons: Json) -> State:
    return State(type="stopped", text=text, buttons=buttons)


def engine_failed(tr: Translator) -> State:
    text = tr("The engine is out of order. Please try again later.")
    return stopped(text, action(tr("🔁 Try again"), "start", "primary"))


def steps_in(legal: LegalPlays, text: str) -> tuple[Step, ...]:
    """The steps that a page has sent, as `13-6 8-3` for points and dice. Raises `IllegalPlay`."""
    pairs = re.findall(r"\b([0-9]{1,2})-([1-6])\b", text)
    return legal.with_hits([Step(int(source), int(die)) for source, die in pairs])


def posted_play(visit: PageVisit, situation: Situation) -> Play:
    if situation.roll is None:
        raise visit.stale_button()
    legal = LegalPlays(situation.variant, situation.position, situation.roll)
    try:
        return legal.whole(steps_in(legal, visit.typed("steps")))
    except IllegalPlay:
        raise visit.stale_button() from None
