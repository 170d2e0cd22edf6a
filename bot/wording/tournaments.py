"""A tournament's format, pairings and standings as people read them."""

from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import get_timezone_location
from babel.numbers import format_decimal

from bot.locales import Translator
from bot.text import left_to_right, lines
from bot.tournaments import fees
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import WHOLE, pairing_text
from bot.tournaments.formats import Format
from bot.tournaments.record import Pairing, Round, Tournament
from bot.users import quiet_hours
from bot.wording import arena
from bot.wording.events import ScheduleFormatter
from bot.wording.terms import match_title
from rules.tournaments import Standing, System, expected_rounds

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def system_name(tr: Translator, system: System, limit: int) -> str:
    return {
        System.SWISS_LOSSES: tr.plural("Swiss to {n} loss", "Swiss to {n} losses", limit),
        System.SWISS_ROUNDS: tr.plural("Swiss of {n} round", "Swiss of {n} rounds", limit),
        System.KNOCKOUT: tr("Knock-out"),
        System.ROUND_ROBIN: tr("Round robin"),
        System.ARENA: tr("Arena"),
    }[system]


def system_labels(tr: Translator) -> dict[str, str]:
    return {
        System.SWISS_LOSSES: tr("Swiss, to losses"),
        System.SWISS_ROUNDS: tr("Swiss, by rounds"),
        System.KNOCKOUT: tr("Knock-out"),
        System.ROUND_ROBIN: tr("Round robin"),
    }


async def when_and_where(context: TournamentContext, tr: Translator) -> tuple[str, str]:
    """The date by the club's clock, and the venue."""
    details, online = context.tournament.details, context.tournament.rules.online
    dates = await ScheduleFormatter.of(context.tx, tr)
    return dates.full(details), dates.address(details) or tr("Online") * online


async def times_text(context: TournamentContext, tr: Translator) -> str:
    """When an online tournament begins or an arena ends, by the club's clock."""
    tournament, zone = context.tournament, await quiet_hours.home_zone(context.tx)
    if tournament.arena:
        return tr("It ends at {time}.", time=_with_city(tr, tournament.arena.ends_at, zone))
    start = _with_city(tr, tournament.details.start, zone)
    return tr("It starts at {time}.", time=start) * (not tournament.details.all_day)


def _with_city(tr: Translator, moment: datetime, zone: ZoneInfo) -> str:
    """A time with its zone's city, since online players may live anywhere."""
    city = get_timezone_location(zone, locale=tr.language, return_city=True)
    return f"{moment.astimezone(zone):%H:%M} ({city})"


def bank_text(tr: Translator, seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    parts = [tr("{n} min", n=minutes)] * bool(minutes) + [tr("{n} s", n=rest)] * bool(rest)
    return " ".join(parts)


def format_text(tr: Translator, rules: Format) -> str:
    where = tr("online") if rules.online else tr("over the board")
    cube = tr("with the cube") if rules.cube else tr("no cube")
    bank = bank_text(tr, rules.bank)
    length = f", {bank_text(tr, rules.minutes * 60)}" * rules.arena
    return lines(
        f"{system_name(tr, rules.system, rules.limit)}{length}, {where}",
        match_title(tr, rules.terms) + f", {cube}" * (not rules.terms.one_game),
        tr("⏱ {bank} each, and {delay} s free on every turn", bank=bank, delay=rules.delay),
        arena.rules_text(tr) * rules.arena,
    )


def weekly_text(tr: Translator) -> str:
    return tr(
        "🔁 Every later date has this format too, and opens, runs and reports by itself. One with "
        "fewer than two players closes quietly."
    )


def rounds_to_expect(tr: Translator, rules: Format, players: int) -> str:
    if players < 2 or rules.arena:
        return ""
    rounds = expected_rounds(rules.system, players, rules.limit)
    if rules.system is System.SWISS_LOSSES:
        return tr.plural("Expect about {n} round.", "Expect about {n} rounds.", rounds)
    return tr.plural("There will be {n} round.", "There will be {n} rounds.", rounds)


def stage_text(tr: Translator, tournament: Tournament) -> str:
    """How far the tournament has got."""
    if tournament.not_held:
        return tr("Too few players came, so it did not take place.")
    if tournament.finished_at:
        return tr("The tournament is over.")
    if tournament.cancelled:
        return tr("❌ This tournament is cancelled.")
    if tournament.arena:
        stage = arena.stage_text(tr, tournament.arena)
    elif (current := tournament.current) is None:
        stage = (
            tr("Check-in is open.") if tournament.can_be_joined else tr("It has not started yet.")
        )
    elif current.playing:
        n, playing = current.number, len(current.playing)
        stage = tr("Round {n}. Tables still playing: {playing}.", n=n, playing=playing)
    else:
        stage = tr("Round {n} is complete.", n=current.number)
    return lines(stage, tr("⏸ The tournament is paused.") if tournament.paused else "")


def tie_breaks(tr: Translator, system: System) -> str:
    return {
        System.SWISS_LOSSES: tr(
            "Places go by who stays in longer, then wins, then Buchholz: the sum of "
            "one's opponents' wins."
        ),
        System.SWISS_ROUNDS: tr(
            "Places go by wins, then Buchholz (the sum of one's opponents' wins), "
            "then the match between the two."
        ),
        System.KNOCKOUT: tr("Those who go out in the same round share a place."),
        System.ROUND_ROBIN: tr(
            "Places go by wins, then matches among the tied, then the difference in points."
        ),
        System.ARENA: tr(
            "Places go by points, then by fewer losses. Whoever has not played is last."
        ),
    }[system]


def buchholz_text(buchholz: float) -> str:
    whole, half = divmod(buchholz, 1)
    return (f"{whole:.0f}" if whole or not half else "") + "½" * bool(half)


def points_text(points: int) -> str:
    """A difference in points."""
    return f"{points:+}".replace("-", "−") if points else "0"


def fees_text(tr: Translator, tournament: Tournament) -> str:
    """What has been paid in all, if that is known."""
    if (total := fees.total(tournament)) is None:
        return ""
    amount = f"{format_decimal(total, locale=tr.language)} {fees.currency(tournament)}"
    return tr("Fees: {amount}", amount=amount.strip())


def table_line(
    context: TournamentContext, tr: Translator, pairing: Pairing, longest: int = WHOLE
) -> str:
    text = pairing_text(context, tr, pairing, pairing.outcome, longest)
    return f"{pairing.table}. {text}" if pairing.table else text


def round_lines(context: TournamentContext, tr: Translator, shown: Round) -> list[str]:
    return [table_line(context, tr, each) for each in context.tournament.listed(shown)]


def standing_line(context: TournamentContext, tr: Translator, standing: Standing) -> str:
    name = left_to_right(context.name(tr, int(standing.player)))
    if context.tournament.arena:
        return f"{standing.place}. {name} — {standing.points} ({standing.wins}–{standing.losses})"
    out = " ✖" * (not standing.active and not context.tournament.finished_at)
    return f"{standing.place}. {name} — {standing.wins}–{standing.losses}{out}"


def no_medals_text(tr: Translator, tournament: Tournament) -> str:
    """Why a tournament that has ended has no podium, or nobody at its top."""
    outcomes = (p.outcome for each in tournament.rounds for p in each.pairings)
    if tournament.podium:
        vacant = min(tournament.podium)[0] > 1
        return tr("Nobody is first, since the deciding match was not played.") * vacant
    if any(each and each.points is not None for each in outcomes):
        return tr("It ended with no single leader, so there are no medals.")
    return tr("No match was played, so there are no winners.")


def claims_text(context: TournamentContext, tr: Translator, pairing: Pairing) -> str:
    said = []
    for person, claim in pairing.claims.items():
        name = left_to_right(context.name(tr, person))
        result = pairing_text(context, tr, pairing, claim)
        said.append(tr("{name} reports: {result}", name=name, result=result))
    if pairing.offered:
        result = pairing_text(context, tr, pairing, pairing.offered)
        said.append(tr("From the table's clock: {result}", result=result))
    if pairing.disputed and pairing.claims:
        said.append("⚠️ " + tr("The players disagree on the score. An organiser will settle it."))
    return lines(*said)
