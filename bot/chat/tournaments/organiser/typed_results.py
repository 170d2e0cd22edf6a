"""The results that an organiser types in the chat."""

from datetime import timedelta
from typing import NamedTuple

from bot.chat import Visit, menu_button, plain
from bot.chat.tournaments.organiser.panel import show_panel
from bot.chat.tournaments.organiser.result_screens import ResultScreens
from bot.chat.tournaments.organiser.screen import TOPIC
from bot.chat.tournaments.presses import OrganiserAction, key, outcome_press
from bot.errors import Declined
from bot.telegram.screens import list_row
from bot.text import paragraphs
from bot.tournaments import summaries, typed_results
from bot.tournaments.context import TournamentContext
from bot.tournaments.typed_results import Meant, TypedResult
from bot.wording.typed_results import MOST_ASKED, example_text, meant_label, taken_text

_LATELY = timedelta(days=2)


class Typed(NamedTuple):
    lines: list[TypedResult]
    contexts: list[TournamentContext]
    """The tournaments that they may belong to."""


async def find_results(visit: Visit) -> Typed | None:
    """An organiser's text with a score in it, while a tournament is being played."""
    other_question = visit.prompt and visit.prompt.topic != TOPIC
    if not (visit.words and visit.is_organiser) or other_question:
        return None
    lines = typed_results.read_lines(visit.words)
    if not (scored := [each for each in lines if each.score]):
        return None
    contexts = [each.in_full() for each in await _being_played(visit) if each.tournament.rounds]
    words = [word for each in scored for word in each.names.split() if len(word) > 1]
    named = (c.roster.search(word, c.tournament.players) for c in contexts for word in words[:12])
    if not contexts or (all(each.doubtful for each in scored) and not any(named)):
        return None
    return Typed(lines, contexts)


async def enter(visit: Visit, typed: Typed) -> None:
    tr = visit.tr
    if len(typed.lines) == 1:
        try:
            meant = typed_results.meanings(tr, typed.contexts, typed.lines[0])
        except Declined as refusal:
            raise Declined(f"{refusal}\n{example_text(tr)}") from None
        match meant:
            case [one]:
                await ResultScreens(visit, one.context).enter(*one[1:])
            case several if all(each.context is several[0].context for each in several):
                _offer(visit, tr("Those two have met more than once. Which match is it?"), several)
            case several:
                _offer(visit, tr("In which tournament is that result?"), several)
        return
    taken = await typed_results.take(visit, typed.contexts, typed.lines)
    if taken.to_confirm:
        ask = tr("These are not recorded yet. Tap the one that you mean.")
        _offer(visit, paragraphs(plain(taken_text(tr, taken)), ask), taken.to_confirm)
    else:
        context = taken.recorded[-1].context if taken.recorded else typed.contexts[0]
        await show_panel(visit, context, taken_text(tr, taken))


def _offer(visit: Visit, text: str, several: list[Meant]) -> None:
    tr, tournament = visit.tr, several[0].context.tournament
    titled = any(each.context is not several[0].context for each in several)
    rows = (
        list_row(meant_label(tr, each, titled=titled), outcome_press(*each), 60)
        for each in several[:MOST_ASKED]
    )
    more = len(several) - MOST_ASKED
    text = paragraphs(text, tr("Send the other {n} again afterwards.", n=more) if more > 0 else "")
    panel = key(tr("🛠 Run the tournament"), tournament, OrganiserAction.PANEL)
    visit.answer(text, *rows, [menu_button(tr) if titled else panel])


async def _being_played(visit: Visit) -> list[TournamentContext]:
    """The tournaments under way or, with none, those begun lately, which may need correcting."""
    tx, me = visit.tx, visit.player.id
    if running := [c for c in await TournamentContext.load_open(tx, me) if c.tournament.under_way]:
        return running
    lately = [each.id for each in await summaries.read_all(tx) if visit.at - each.at < _LATELY]
    return [found for each in lately[-3:] if (found := await TournamentContext.load(tx, each, me))]
