"""What organisers are told and asked about a tournament's list of entrants."""

from bot.locales import Translator
from bot.text import left_to_right, lines
from bot.tournaments import entrants, namesakes, unjoining
from bot.tournaments.adding import Added
from bot.tournaments.context import TournamentContext
from bot.tournaments.entrant_names import names_text
from bot.tournaments.entry_list import Move
from bot.tournaments.namesakes import Namesakes
from bot.tournaments.record import NameQuestion
from bot.users import Player

_MOST_QUOTED = 6


def added_text(context: TournamentContext, tr: Translator, added: Added) -> str:
    new, old = names_text(context, tr, added.new), names_text(context, tr, added.already_in)
    repeated, headings = _quoted(tr, added.repeated), _quoted(tr, added.headings)
    return lines(
        new and tr("✅ Added ({n}): {names}.", n=len(added.new), names=new),
        latecomers_text(context, tr) if new else "",
        old
        and tr("Already in: {names}. For another person of that name, add a surname.", names=old),
        repeated and tr("The list repeats {names}, added once.", names=repeated),
        headings and tr("Taken for a heading, and not added: {lines}.", lines=headings),
    )


def latecomers_text(context: TournamentContext, tr: Translator) -> str:
    """Who has been admitted after the start, and has had no seat yet."""
    tournament = context.tournament
    seated = {person for each in tournament.rounds for person in each.people}
    waiting = [p for p in tournament.players if p not in seated] if tournament.under_way else []
    names = names_text(context, tr, waiting)
    return names and tr(
        "From the next round, with a loss for each one missed: {names}.", names=names
    )


def question_text(tr: Translator, question: NameQuestion) -> str:
    line = left_to_right(question.line)
    if question.known:
        return tr("The club knows a name like «{line}». Who is meant?", line=line)
    return tr("Whom should I add for «{line}»?", line=line)


def answers(context: TournamentContext, tr: Translator, question: NameQuestion) -> dict[str, str]:
    """A question's answers, by their codes."""
    labels = {}
    for person in question.known:
        known = context.roster.people[person]
        if known.name:
            about = tr("has an account") if known.account else tr("known before")
            about = tr("on the list") if context.tournament.entrant(person) else about
            labels[f"p{person}"] = f"{known.name} · {about}"
    for n, names in enumerate(question.readings):
        label = " + ".join(names)
        labels[f"r{n}"] = tr("Someone new: {name}", name=label) if question.known else label
    return labels | {"": tr("Add nobody")}


def namesakes_question(context: TournamentContext, tr: Translator, found: Namesakes) -> str:
    typed, other = (left_to_right(context.name(tr, person)) for person in found)
    return tr(
        "The list has both «{typed}» and «{other}». Is that one person?",
        typed=typed,
        other=other,
    )


def unsettled_text(context: TournamentContext, tr: Translator) -> str:
    """The warning that the list may lack someone, or have someone twice."""
    twice = [*dict.fromkeys(each.typed for each in namesakes.on_the_list(context))]
    unclear = _quoted(tr, [each.line for each in context.tournament.questions])
    names = names_text(context, tr, twice)
    return lines(
        names and tr("⚠️ Both added by name and signed up: {names}.", names=names),
        unclear and tr("⚠️ Unclear, so not added yet: {lines}.", lines=unclear),
    )


async def contact_text(context: TournamentContext, tr: Translator, person: int) -> str:
    """Through whose account an entrant is told things, unless it plainly is their own."""
    entrant = context.roster.people[person]
    if (player := await context.tx.load(Player, entrant.contact or 0)) is None:
        return tr("No account: entered by name.")
    if entrant.parent:
        return tr("🧒 Parent: {name}", name=left_to_right(player.name))
    joined = await unjoining.joined_entry(context, person)
    return tr("Joined to the account {name}", name=left_to_right(player.name)) if joined else ""


def joined_text(tr: Translator, name: str, *, as_parent: bool) -> str:
    if as_parent:
        return tr("Done: you will be told the pairings of {name}, and can report.", name=name)
    return tr("Done: the tournaments of {name} are now yours.", name=name)


def unjoin_question(context: TournamentContext, tr: Translator, person: int) -> str:
    return tr(
        "Part «{name}» from that account? The results under this name stay with the name.",
        name=left_to_right(context.name(tr, person)),
    )


def move_label(tr: Translator, move: Move) -> str:
    return {
        Move.REMOVE: tr("Remove"),
        Move.WITHDRAW: tr("Withdraw the player"),
        Move.BRING_BACK: tr("Put into the draw"),
    }[move]


def removal_question(context: TournamentContext, tr: Translator, person: int) -> str:
    tournament, name = context.tournament, left_to_right(context.name(tr, person))
    if not (tournament.started and person in tournament.players):
        paid = (entrant := tournament.entrant(person)) is not None and entrant.paid
        fee = tr("The fee is marked as paid, and will no longer be in the total.") * paid
        return lines(tr("Take {name} off the list?", name=name), fee)
    if tournament.arena:
        return tr("Take {name} out of the arena? Their points stay.", name=name)
    ask = tr(
        "Withdraw {name}? Their results stay, and an unfinished match goes to the opponent.",
        name=name,
    )
    if entrants.leaving_annuls(tournament, person):
        ask = tr(
            "Withdraw {name}? With under half of their matches played, none of them counts "
            "towards anyone's place.",
            name=name,
        )
    return lines(
        ask, tr("This ends the tournament.") * entrants.leaving_ends_it(tournament, person)
    )


def _quoted(tr: Translator, texts: list[str]) -> str:
    shown = ", ".join(f"«{left_to_right(each)}»" for each in texts[:_MOST_QUOTED])
    more = len(texts) - _MOST_QUOTED
    return f"{shown} " + tr("…and {n} more.", n=more).rstrip(".") if more > 0 else shown
