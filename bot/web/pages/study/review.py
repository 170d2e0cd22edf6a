"""A match's review on the touch board: the graph, each turn's verdict, and another try at it."""

from bot.coach import match_files, reviewing
from bot.coach.attempts import Attempt
from bot.coach.reviewed_match import ReviewedMatch
from bot.coach.reviewing import JudgedTurn
from bot.coach.reviews import Review
from bot.errors import Declined
from bot.links import PageKind
from bot.locales import Translator
from bot.long_loops import with_pauses
from bot.position_links import position_query
from bot.text import lines
from bot.web import study
from bot.web.documents import Documents, no_such_page
from bot.web.match_state import event_state
from bot.web.messages import Json
from bot.web.page_visit import PageVisit, State
from bot.web.study import MARKED
from bot.wording import exercises, verdicts
from bot.wording.advice import best_text, chances_texts
from bot.wording.history import turn_text
from bot.wording.review_summary import legend_text, side_labels, summary_paragraphs
from bot.wording.terms import game_title, play_text
from engine.verdicts import BLUNDER, ERROR
from rules import Seat

_SIDES: dict[str, Seat | None] = {"": None, **{seat.value: seat for seat in Seat}}


def add_pages(on: Documents) -> None:
    on.page("review/{id}", study.framed(_show, _title), start=_start, side=_claim_side)
    on.page("review/{id}/{turn:[0-9]{1,4}}", study.framed(_show_turn, _title), answer=_judge_try)


def _title(tr: Translator) -> str:
    return tr("🎓 Review")


async def _match(visit: PageVisit) -> ReviewedMatch:
    visit.require_known()
    return await ReviewedMatch.find(visit.tx, visit.player, visit.params["id"])


async def _start(visit: PageVisit) -> None:
    await reviewing.ensure_review(visit, await _match(visit))


async def _claim_side(visit: PageVisit) -> None:
    await match_files.claim_side(visit, (await _match(visit)).id, visit.chosen("seat", _SIDES))


async def _show(visit: PageVisit) -> State:
    tr, match = visit.tr, await _match(visit)
    if (review := await reviewing.finished_review(visit, match)) is None:
        begun = await reviewing.review_under_way(visit, match)
        if begun and begun.failed:
            return study.engine_failed(tr)
        percent = 100 * begun.done // begun.total if begun else 0
        return study.waiting(tr("Going through the moves…"), start=not begun, percent=percent)
    title = game_title(tr, match.variant, match.length)
    entries = match.entries
    erring = {entries[number].event.seat for number in review.costs}
    return State(
        study.table_state(visit.player, title, match.seat, match.length, match.names),
        type="review",
        variant=match.variant,
        errorsOf={s: tr("⚠️ Errors: {name}", name=match.names[s]) for s in Seat if s in erring},
        turns=await _turns(tr, match, review),
        summary=summary_paragraphs(tr, MARKED, match, review),
        legend=legend_text(tr, MARKED, match.variant),
        sides=_side_buttons(tr, match),
        back=visit.tx.links.path(PageKind.MATCH, match.id) if match.archive else "/app/file",
    )


async def _turns(tr: Translator, match: ReviewedMatch, review: Review) -> list[Json]:
    turns: list[Json] = []
    entries = ((each, n == 0) for game in match.games for n, each in enumerate(game))
    async for entry, opens in with_pauses(entries, 100):
        event, cost = entry.event, review.costs.get(len(turns), 0)
        white = review.chances[len(turns)] / 1000
        turn = {
            "seat": event.seat,
            "play": event_state(match.variant, event),
            "text": turn_text(tr, event, match.names[event.seat], None),
            "mark": "blunder" if cost >= BLUNDER else "error" if cost else None,
            "chance": white if match.seat is Seat.WHITE else round(1 - white, 3),
            "opens": opens,
        }
        turns.append(study.situation_state(entry.before) | turn)
    return turns


def _side_buttons(tr: Translator, match: ReviewedMatch) -> list[Json]:
    """For a file: which side was the reader's."""
    return [
        study.action(
            label, "side", "chosen" * bool(seat and seat is match.claimed), seat=seat or ""
        )
        for seat, label in side_labels(tr, match).items()
        if not match.archive
    ]


async def _turn(visit: PageVisit) -> JudgedTurn:
    match, number = await _match(visit), int(visit.params["turn"])
    if (review := await reviewing.finished_review(visit, match)) is None:
        raise _out_of_date(visit)
    if number >= review.total:
        raise no_such_page(visit.tr)
    return await reviewing.judged_turn(visit, match, number)


def _out_of_date(visit: PageVisit) -> Declined:
    return visit.tr.refusal("This review must be made again. Reload the page.")


async def _show_turn(visit: PageVisit) -> State:
    tr, turn = visit.tr, await _turn(visit)
    before = turn.entry.before
    editor = f"/app/position?{position_query(before)}"
    if not turn.plays:
        text = verdicts.turn_without_choice_text(tr, MARKED, turn)
        return State(type="verdict", text=text, plays=[], moving=None, editor=editor)
    made, cost = turn.plays[turn.made], turn.listed[turn.made].cost
    chances, reason = chances_texts(tr, before, turn.listed), await verdicts.reason_text(tr, turn)
    own = f"{play_text(tr, made.steps)} · {chances[turn.made]}"
    text = lines(
        MARKED.name(verdicts.judged(tr, cost)),
        own,
        reason,
        verdicts.missed_double_text(tr, MARKED, turn),
    )
    look = "bad" if cost >= ERROR else "plain" if turn.made else "good"
    plays = [study.shown_play(tr("Played"), made.steps, look, text)]
    if turn.made:
        best = best_text(tr, MARKED, play_text(tr, turn.plays[0].steps))
        text = lines(f"{best} · {chances[0]}", reason)
        plays.append(study.shown_play(tr("Best"), turn.plays[0].steps, "good", text))
    moving = study.moving_state(before) if cost >= ERROR else None
    return State(type="verdict", text="", plays=plays, moving=moving, editor=editor)


async def _judge_try(visit: PageVisit) -> State:
    """A wrong try is not told the best play, so that there can be another."""
    tr, turn = visit.tr, await _turn(visit)
    if not turn.plays:
        raise _out_of_date(visit)
    before = turn.entry.before
    attempt = Attempt.against_listed(before, turn.listed, play := study.posted_play(visit, before))
    if attempt.solved:
        text = await exercises.attempt_text(tr, MARKED, attempt)
    elif play.result == turn.plays[turn.made].result:
        text = lines(exercises.wrong_text(tr, attempt), tr("That was played. There is better."))
    else:
        text = lines(exercises.wrong_text(tr, attempt), tr("That is an error too. Try another."))
    shown = study.shown_play("", play.steps, "good", text)
    return State(type="tried", solved=attempt.solved, play=shown)
