"""The position editor, whose address holds the position: its best plays, and playing it out."""

from bot.coach import analysis
from bot.coach.computer_matches import LastComputerSetup, play_out
from bot.games import GAMES
from bot.links import PageKind
from bot.locales import Translator
from bot.position_links import CUBE_VALUES, read_position_query
from bot.users.names import level_name
from bot.web import study
from bot.web.documents import Documents
from bot.web.messages import Json
from bot.web.page_visit import PageVisit, Redirect, State
from bot.web.study import MARKED
from bot.wording import verdicts
from bot.wording.advice import chances_texts, difference_text
from bot.wording.move_refusals import why_not
from bot.wording.terms import play_text, variant_name
from engine.verdicts import ERROR, Advice, Level
from rules import IllegalPlay, LegalPlays, NotationError, Seat, Situation

_LEVELS = {str(level.value): level for level in Level}


def add_pages(on: Documents) -> None:
    show = study.framed(_show, lambda tr: tr("A nardy position"))
    on.page("position", show, analyse=_analyse, play=_play_out)
    on.page("why", _why_not)


def _situation(visit: PageVisit) -> Situation:
    try:
        return read_position_query(visit.params)
    except NotationError:
        raise visit.tr.refusal("The position in that link is cut short or mistyped.") from None


async def _show(visit: PageVisit) -> State:
    tr, links, situation = visit.tr, visit.tx.links, _situation(visit)
    last = await visit.tx.load_or_new(LastComputerSetup, visit.player.id)
    return State(
        study.table_state(visit.player, tr("A nardy position"), Seat.WHITE, situation.length),
        type="editor",
        variant=situation.variant,
        setup=_setup(situation),
        games={g: {"name": variant_name(tr, g), "start": g.rules.start.mine} for g in GAMES},
        cubes=CUBE_VALUES,
        levels=[
            study.action(level_name(tr, each), "play", "primary" * (each is last.level), level=name)
            for name, each in _LEVELS.items()
        ],
        signedIn=visit.has_account,
        signInBot=links.bot_username and links.to_bot("go-site"),
        analysis=await _analysis(visit, situation),
    )


def _setup(situation: Situation) -> Json:
    cube = situation.cube
    return study.situation_state(situation) | {
        "cube": cube and {"value": cube.value, "owner": cube.owner, "offered": situation.doubled},
        "length": situation.length,
        "crawford": situation.crawford,
        "jacoby": situation.jacoby,
    }


async def _analysis(visit: PageVisit, situation: Situation) -> Json | None:
    """The answer to the reader's own question about that position, if they may have it now."""
    if (question := await analysis.page_question(visit, situation)) is None:
        return None
    if question.advice:
        return _advice_state(visit.tr, question.situation, question.advice)
    failure = visit.tr("The engine is out of order. Please try again later.")
    return {"pending": not question.failed, "text": failure * question.failed, "plays": []}


def _advice_state(tr: Translator, situation: Situation, advice: Advice) -> Json:
    if not (ranked := advice.plays):
        return {
            "pending": False,
            "plays": [],
            "text": verdicts.answer(tr, MARKED, situation, advice),
        }
    plays = [
        study.shown_play(
            play_text(tr, each.play.steps),
            each.play.steps,
            "good" if ranked[0].equity - each.equity < ERROR else "plain",
            chances,
        )
        for each, chances in zip(ranked, chances_texts(tr, situation, ranked), strict=True)
    ]
    text = difference_text(tr, advice.differences, ranked[:2][-1].play.steps)
    return {"pending": False, "plays": plays, "text": text}


async def _analyse(visit: PageVisit) -> State:
    await analysis.ask_on_page(visit, _situation(visit))
    return await _show(visit)


async def _play_out(visit: PageVisit) -> Redirect:
    table = await play_out(visit, _situation(visit), visit.chosen("level", _LEVELS))
    return Redirect(visit.tx.links.path(PageKind.MATCH, table.id))


async def _why_not(visit: PageVisit) -> State:
    """Why a checker cannot move in the position of the address, after the steps so far."""
    situation, asked = _situation(visit), visit.params
    try:
        source, die = int(asked["source"]), int(asked["die"]) if asked.get("die") else None
        if situation.roll:
            legal = LegalPlays(situation.variant, situation.position, situation.roll)
            steps = study.steps_in(legal, asked.get("steps", ""))
            return State(type="why", text=why_not(visit.tr, legal, steps, source, die))
    except (KeyError, ValueError, IllegalPlay):
        pass
    raise visit.stale_button()
