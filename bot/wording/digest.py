"""The weekly digest in words."""

from datetime import datetime

from bot.storage import Transaction
from bot.text import lines, paragraphs, shortened
from bot.tournaments import digest
from bot.tournaments.digest import Ranked
from bot.tournaments.public_names import public_names
from bot.wording.events import ScheduleFormatter
from bot.wording.markup import Markup
from bot.wording.terms import variant_label
from bot.wording.tournaments import MEDALS

_LONGEST_TITLE = 50


async def digest_text(
    tx: Transaction, dates: ScheduleFormatter, markup: Markup, due: datetime
) -> str:
    """Empty if there is nothing to tell. It has only the names that anyone may see."""
    if (week := await digest.read(tx, due)) is None:
        return ""
    tr, tables = dates.tr, [*(best for _, best in week.results), *week.leaders.values()]
    names = await public_names(tx, week.roster, {each.person for best in tables for each in best})

    def listed(best: list[Ranked]) -> str:
        return ", ".join(
            f"{MEDALS[each.place]} {markup.text(week.roster.name(tr, each.person, names))}"
            + f" ({each.wins})" * bool(each.wins)
            for each in best
        )

    def section(heading: str, rows: list[str]) -> str:
        return lines(markup.name(heading), *rows) if rows else ""

    def title(text: str) -> str:
        return markup.text(shortened(text, _LONGEST_TITLE))

    results = [lines(f"🏁 {title(each.title)}", listed(best)) for each, best in week.results]
    leaders = [f"{variant_label(tr, game)}: {listed(best)}" for game, best in week.leaders.items()]
    coming = [f"🗓 {dates.brief(e.details)} · {title(e.details.title)}" for e in week.coming]
    return paragraphs(
        "📰 " + markup.name(tr("The club's digest")),
        section(tr("The past week"), results),
        section(tr("{season}: the most wins", season=week.season), leaders),
        section(tr("The coming week"), coming),
    )
