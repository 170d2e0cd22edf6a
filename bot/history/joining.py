"""The history's part in joining a guest to another account."""

from bot.history import player_stats
from bot.history.archives import Archive, history_key, whole_history
from bot.history.player_stats import PlayerStats, Tally
from bot.history.results import rivals_key, versus_key
from bot.storage import Transaction
from bot.users import Player


async def hand_over(tx: Transaction, guest: Player, player: Player) -> None:
    """Make a guest's finished matches and totals the player's. A guest has no rating."""
    if guest.in_club:
        await player_stats.note_member(tx, player)
    if not (guest.handle and (old := await tx.load(PlayerStats, guest.handle))):
        return
    guest.handle, own = None, await whole_history(tx, player.handle)
    new = await player_stats.stats_of(tx, player)
    for variant, tally in old.tallies.items():
        total = new.tallies.setdefault(variant, Tally())
        for name in ("matches", "wins", "marses", "koks"):
            setattr(total, name, getattr(total, name) + getattr(tally, name))
    new.hidden |= old.hidden
    player_stats.publish(tx, new)
    moved = [_under(each, old.id, new.id) for each in await whole_history(tx, old.id)]
    for archive in moved:
        tx.save(archive)
    tx.command("DEL", history_key(new.id))
    latest_first = sorted([*moved, *own], key=lambda each: -each.at)
    for match_id in dict.fromkeys(each.id for each in latest_first):
        tx.command("RPUSH", history_key(new.id), match_id)
    await _add_scores(tx, old.id, new.id)
    tx.delete(old)
    tx.command("DEL", *(key(old.id) for key in (history_key, rivals_key, versus_key)))


def _under(archive: Archive, old: str, new: str) -> Archive:
    return archive.model_copy(update={"who": tuple(new if e == old else e for e in archive.who)})


async def _add_scores(tx: Transaction, old: str, new: str) -> None:
    """Add the scores against each opponent, on both sides."""
    met = await tx.fetch("ZRANGE", rivals_key(old), 0, -1, "WITHSCORES")
    for rival, at in zip(map(bytes.decode, met[::2]), map(float, met[1::2]), strict=True):
        tx.command("ZREM", rivals_key(rival), old)
        tx.command("HDEL", versus_key(rival), f"{old}+", f"{old}-")
        won, lost = await tx.fetch("HMGET", versus_key(old), f"{rival}+", f"{rival}-")
        sides = [(new, rival, won, lost)] * (rival != new)
        if sides and await tx.load(PlayerStats, rival):
            sides.append((rival, new, lost, won))
        for one, other, wins, losses in sides:
            tx.command("ZADD", rivals_key(one), "GT", at, other)
            tx.command("HINCRBY", versus_key(one), f"{other}+", int(wins or 0))
            tx.command("HINCRBY", versus_key(one), f"{other}-", int(losses or 0))
