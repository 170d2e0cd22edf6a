"""The buttons that answer a request to enter."""

from functools import partial

from bot.chat.tournaments.presses import OrganiserAction as Action
from bot.chat.tournaments.presses import key
from bot.locales import Translator
from bot.telegram.screens import Row
from bot.text import shortened
from bot.tournaments import namesakes
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import names_text
from bot.users import Player


def offer(context: TournamentContext, tr: Translator, applicant: Player) -> tuple[str, list[Row]]:
    """The buttons, after a word on anyone of that name who is in already."""
    answer = partial(key, tournament=context.tournament, n=applicant.id)
    decline = answer(tr("Decline"), action=Action.DECLINE)
    if not (like := namesakes.entered_as(context, applicant.name)):
        return "", [[answer(tr("Admit"), action=Action.ADMIT, style="success"), decline]]
    labels = {p: tr("It is {name}", name=shortened(context.name(tr, p), 28)) for p in like}
    same = [[answer(labels[p], action=Action.ADMIT_AS, round_id=p, style="success")] for p in like]
    text = tr("Already entered by name: {names}.", names=names_text(context, tr, like))
    return text, [*same, [answer(tr("Admit as another"), action=Action.ADMIT_APART), decline]]
