"""A finished match as the message from which its page replays it."""

from bot.history.archives import Archive
from bot.history.marks import Marks
from bot.history.player_stats import PlayerStats, names_of
from bot.links import PageKind
from bot.locales import Translator
from bot.storage import Transaction
from bot.users import Player, Preferences
from bot.users.names import colour_name
from bot.web.match_state import board_state, by_seat, event_state
from bot.web.messages import Json
from bot.web.site import Site
from bot.wording.history import mark_text, replay_ending, turn_text
from bot.wording.terms import match_title
from rules import BySeat, Seat, Situation
from rules.transcript import GameRecord


async def replay_state(
    site: Site, match_id: str, account: int | None, tr: Translator, tx: Transaction
) -> Json:
    if (archive := await tx.load(Archive, match_id)) is None:
        return {"type": "gone", "text": tr("That match is no longer here.")}
    reader = await tx.load(Player, account) if account else None
    seat = archive.seat_of(reader.handle) if reader else None
    names = await names_for(tx, tr, archive, seat)
    record = await archive.record()
    games = [_turns(tr, names, seat or Seat.WHITE, game) for game in record.games]
    marks = await tx.load(Marks, match_id) if seat else None
    for number, turn in enumerate(each for game in games for each in game[1:]):
        if marks and (cost := marks.costs.get(number)):
            turn["mark"] = mark_text(tr, cost)
    if not games:
        return {"type": "gone", "text": tr("Nobody moved on that board.")}
    for number, game in enumerate(record.games):
        games[number].append(_turn(game.scored, replay_ending(tr, record, number, names)))
    preferences = reader.preferences if reader else Preferences()
    return {
        "type": "replay",
        "title": match_title(tr, archive.terms),
        "seat": seat,
        "names": by_seat(names),
        "length": archive.to,
        "theme": preferences.theme,
        "homeLeft": preferences.home_left,
        "share": site.links.url(PageKind.MATCH, match_id),
        "games": games,
        "review": f"/app/review/{match_id}" if seat else None,
        "dice": site.links.path(PageKind.MATCH, match_id) + "/dice",
    }


async def names_for(
    tx: Transaction, tr: Translator, archive: Archive, reader: Seat | None
) -> BySeat[str]:
    """The players' names. To a watcher, one who hides is called by their colour."""
    names = BySeat(*await names_of(tx, tr, archive.who))
    for each in () if reader else Seat:
        if (stats := await tx.load(PlayerStats, archive.handles[each])) and stats.hidden:
            names = names.set(each, colour_name(tr, each))
    return names


def _turns(tr: Translator, names: BySeat[str], near: Seat, game: GameRecord) -> list[Json]:
    turns = [_turn(game.start, "")]
    for entry in game.entries:
        event, across = entry.event, None if entry.event.seat is near else game.start.variant
        text = turn_text(tr, event, names[event.seat], across)
        turns.append(_turn(entry.after, text, event_state(game.start.variant, event)))
    return turns


def _turn(situation: Situation, text: str, play: Json | None = None) -> Json:
    return board_state(situation) | {"score": by_seat(situation.score), "text": text, "play": play}
