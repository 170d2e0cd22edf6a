"""A tournament's format, pairings and standings as people read them."""

from bot.locales import Translator
from bot.text import left_to_right, lines
from bot.tournaments.context import Standings, TournamentContext
from bot.tournaments.entrant_names import WHOLE, names_text, pairing_text
from bot.tournaments.formats import Format
from bot.tournaments.record import Pairing, Round, Tournament
from bot.tournaments.roster import name_key
from bot.wording.terms import match_title
from rules.tournaments import Standing, System, expected_rounds


def system_name(tr: Translator, system: System, limit: int) -> str:
    return {
        System.SWISS_LOSSES: tr.plural("Swiss to {n} loss", "Swiss to {n} losses", limit),
        System.SWISS_ROUNDS: tr.plural("Swiss of {n} round", "Swiss of {n} rounds", limit),
        System.KNOCKOUT: tr("Knock-out"),
        System.ROUND_ROBIN: tr("Round robin"),
    }[system]


def bank_text(tr: Translator, seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    parts = [tr("{n} min", n=minutes)] * bool(minutes) + [tr("{n} s", n=rest)] * bool(rest)
    return " ".join(parts)


def format_text(tr: Translator, rules: Format) -> str:
    where = tr("online") if rules.online else tr("over the board")
    cube = tr("with the cube") if rules.cube else tr("no cube")
    bank = bank_text(tr, rules.bank)
    return lines(
        f"{system_name(tr, rules.system, rules.limit)}, {where}",
        f"{match_title(tr, rules.terms)}, {cube}",
        tr("⏱ {bank} each, and {delay} s free on every turn", bank=bank, delay=rules.delay),
    )


def rounds_to_expect(tr: Translator, rules: Format, players: int) -> str:
    if players < 2:
        return ""
    rounds = expected_rounds(rules.system, players, rules.limit)
    if rules.system is System.SWISS_LOSSES:
        return tr.plural("Expect about {n} round.", "Expect about {n} rounds.", rounds)
    return tr.plural("There will be {n} round.", "There will be {n} rounds.", rounds)


def stage_text(tr: Translator, tournament: Tournament) -> str:
    """How far the tournament has got."""
    if tournament.finished_at:
        return tr("The tournament is over.")
    if tournament.cancelled:
        return tr("❌ This tournament is cancelled.")
    if (current := tournament.current) is None:
        calling = tournament.rules.online and tournament.wait
        stage = tr("Check-in is open.") if calling else tr("It has not started yet.")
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
    }[system]


def table_line(
    context: TournamentContext, tr: Translator, number: int, pairing: Pairing, longest: int = WHOLE
) -> str:
    text = pairing_text(context, tr, pairing, pairing.outcome, longest)
    return text if pairing.second is None else f"{number}. {text}"


def round_lines(context: TournamentContext, tr: Translator, shown: Round) -> list[str]:
    return [table_line(context, tr, n, each) for n, each in enumerate(shown.pairings, start=1)]


def standing_line(context: TournamentContext, tr: Translator, standing: Standing) -> str:
    name = left_to_right(context.name(tr, int(standing.player)))
    out = " ✖" * (not standing.active and not context.tournament.finished_at)
    return f"{standing.place}. {name} — {standing.wins}–{standing.losses}{out}"


def namesakes_text(context: TournamentContext, tr: Translator) -> str:
    """The warning that someone added by name may also have signed up from Telegram."""
    people = [each.person for each in context.tournament.entrants]
    names = {p: name_key(context.roster.people[p].name.partition(" (")[0]) for p in people}
    signed_up = {names[person] for person in people if context.account(person)}
    twice = [p for p in people if not context.account(p) and names[p] in signed_up]
    if not twice:
        return ""
    return tr(
        "⚠️ Both added by name and signed up: {names}. If that is one person, "
        "remove the entry that has no Telegram.",
        names=names_text(context, tr, twice),
    )


class PlayerStatus:
    """Words what players are to do now, from standings that are worked out once."""

    def __init__(self, context: TournamentContext, standings: Standings | None = None) -> None:
        # It names only a player's own opponent.
        self.context, self.standings = context.in_full(), standings or context.standings()

    def text(self, tr: Translator, person: int) -> str:
        """The player's table and opponent, or why they have none."""
        context = self.context
        tournament, current = context.tournament, context.tournament.current
        entrant, standing = tournament.entrant(person), self.standings.get(person)
        if entrant is None or tournament.cancelled:
            return ""
        if current is None:
            checked_in = entrant.checked_in
            return tr("✅ You are checked in.") if checked_in else tr("✅ You are signed up.")
        if standing is None:
            return tr("You were not checked in, so you are not in the draw.")
        if tournament.finished_at:
            place, players = standing.place, len(tournament.players)
            return tr("Your place: {place} of {players}.", place=place, players=players)
        pairing = current.pairing_of(person)
        if pairing and pairing.outcome is None and (opponent := pairing.opponent(person)):
            name, table = left_to_right(context.name(tr, opponent)), current.table_of(pairing)
            if tournament.rules.online:
                return tr("Round {n}. Your opponent: {name}.", n=current.number, name=name)
            values = {"n": current.number, "table": table, "name": name}
            return tr("Round {n}, table {table}. Your opponent: {name}.", **values)
        if entrant.withdrawn:
            state = tr("You are withdrawn from the tournament.")
        elif not standing.active:
            state = tr("You are out. Thank you for playing!")
        elif pairing and pairing.second is None:
            state = tr("You have a bye in round {n}. It counts as a win.", n=current.number)
        else:
            state = tr("You will be told when the next round is drawn.")
        return lines(
            tr("Wins: {wins}, losses: {losses}.", wins=standing.wins, losses=standing.losses), state
        )


def claims_text(context: TournamentContext, tr: Translator, pairing: Pairing) -> str:
    said = []
    for person, claim in pairing.claims.items():
        name = left_to_right(context.name(tr, person))
        result = pairing_text(context, tr, pairing, claim)
        said.append(tr("{name} reports: {result}", name=name, result=result))
    return lines(*said)
