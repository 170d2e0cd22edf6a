"""The desk's other page: what to print, the format, the referee, and the steps taken rarely."""

from bot.games import GAMES
from bot.links import PageKind
from bot.tournaments import rounds, running, setting_up
from bot.tournaments.formats import Format
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages.desk import frame
from bot.wording.corrections import early_end_question
from bot.wording.terms import variant_label
from bot.wording.tournaments import format_text, system_labels


def add_pages(on: Documents) -> None:
    on.page(
        f"{frame.PATH}/more",
        _show,
        format=_change_format,
        referee=_name_referee,
        take_back=_take_back,
        end=_end_early,
        go_on=_go_on,
    )


async def _show(visit: PageVisit) -> Document:
    tr, context = visit.tr, await frame.tournament_of(visit)
    tournament, current = context.tournament, context.tournament.current
    running_ = current if tournament.under_way else None
    return frame.document(
        visit,
        context,
        "more",
        "/more",
        follow="",
        about=format_text(tr, tournament.rules),
        shown=_as_typed(tournament.rules),
        games={game.value: variant_label(tr, game) for game in GAMES},
        systems=system_labels(tr),
        longest=running.LONGEST_REFEREE,
        can_take_back=running_ and not await rounds.has_begun(context, running_),
        ending=early_end_question(context, tr) if running_ and tournament.between_rounds else "",
        public=visit.tx.links.url(PageKind.TOURNAMENT, tournament.id),
    )


def _as_typed(rules: Format) -> dict[str, str]:
    """In the order in which they are applied, since each may reset those after it."""
    return {
        "game": rules.game.value,
        "system": rules.system.value,
        "limit": str(rules.limit),
        "length": str(rules.length),
        "bank": f"{round(rules.bank / 60, 2):g}",
        "delay": str(rules.delay),
    } | {name: "True" * getattr(rules, name) for name in ("cube", "third_place", "seeded")}


async def _change_format(visit: PageVisit) -> Redirect:
    """Only what was changed in the form is applied, so another game brings its usual length."""
    context = await frame.tournament_of(visit)
    for name in _as_typed(setting_up.open_format(visit, context)):
        typed, by_losses = visit.typed(name), context.tournament.rules.system.eliminating
        if name == "limit" and context.tournament.rules.swiss:
            await setting_up.change_format(
                visit, context, "losses" if by_losses else "rounds", typed
            )
        elif name != "limit" and typed != visit.typed(f"was_{name}"):
            await setting_up.change_format(visit, context, name, typed)
    return frame.to_desk(visit)


async def _name_referee(visit: PageVisit) -> None:
    running.name_referee(visit, await frame.tournament_of(visit), visit.typed("referee"))


async def _take_back(visit: PageVisit) -> Redirect:
    await running.take_back(visit, await frame.tournament_of(visit), visit.number("round"))
    return frame.to_desk(visit)


async def _end_early(visit: PageVisit) -> Redirect:
    await running.end_early(visit, await frame.tournament_of(visit), visit.number("round"))
    return frame.to_desk(visit)


async def _go_on(visit: PageVisit) -> Redirect:
    await running.reopen(visit, await frame.tournament_of(visit))
    return frame.to_desk(visit)
