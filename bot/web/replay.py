"""A finished match as the message from which its page replays it."""

from bot.history.archives import Archive
from bot.history.marks import Marks
from bot.history.player_stats import PlayerStats, names_of
from bot.links import REVIEW_LINK, PageKind
from bot.locales import Translator
from bot.storage import Transaction
from bot.text import lines
from bot.users import Player, Preferences
from bot.users.names import colour_name
from bot.web.match_state import board_state, by_seat, event_state
from bot.web.messages import Json
from bot.web.site import Site
from bot.wording.history import game_won_text, mark_text, turn_text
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
    games = [_turns(tr, names, seat or Seat.WHITE, game) for game in (await archive.record()).games]
    marks = await tx.load(Marks, match_id) if seat else None
    for number, turn in enumerate(each for game in games for each in game[1:]):
        if marks and (cost := marks.costs.get(number)):
            turn["mark"] = mark_text(tr, cost)
    if not games:
        return {"type": "gone", "text": tr("Nobody moved in that match.")}
    last = games[-1][-1]
    last["text"] = lines(last["text"], tr("🏆 {name} wins the match.", name=names[archive.won]))
    has_chat = reader and not reader.guest
    preferences = reader.preferences if reader else Preferences()
    return {
        "type": "replay",
        "title": match_title(tr, archive.terms),
        "seat": seat,
        "names": by_seat(names),
        "theme": preferences.theme,
        "homeLeft": preferences.home_left,
        "share": site.links.url(PageKind.MATCH, match_id),
        "games": games,
        "review": site.links.to_bot(f"{REVIEW_LINK}-{match_id}") if seat and has_chat else None,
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
    def turn(situation: Situation, text: str, play: Json | None = None) -> Json:
        score = by_seat(situation.score)
        return board_state(situation) | {"score": score, "text": text, "play": play}

    turns = [turn(game.start, "")]
    for entry in game.entries:
        event, across = entry.event, None if entry.event.seat is near else game.start.variant
        text = turn_text(tr, event, names[event.seat], across)
        turns.append(turn(entry.after, text, event_state(event)))
    if game.result:
        won = game_won_text(tr, game.result, names[game.result.winner])
        turns[-1]["text"] = lines(turns[-1]["text"], won)
    return turns
