"""Choosing a match: against the computer, with a friend by link, or on one device."""

from bot.coach.computer_matches import USUAL_LENGTHS, LastComputerSetup, drop_unbegun, play_at_once
from bot.games import GAMES
from bot.links import PageKind
from bot.matches import one_device
from bot.matches.lobby import invites, inviting, searching
from bot.matches.lobby.invites import InviteChannel
from bot.matches.lobby.match_setup import Setup
from bot.users.names import level_name
from bot.web.documents import Documents
from bot.web.page_visit import Document, PageVisit, Redirect
from bot.web.pages.rows import Row
from bot.web.visitors import ONE_DEVICE_COOKIE
from bot.wording.lobby import tempo_label
from bot.wording.terms import match_title, variant_label
from engine.verdicts import Level
from rules import Tempo

_GAMES = {game.value: game for game in GAMES}
_LENGTHS = {str(length): length for length in USUAL_LENGTHS}
_TEMPOS = {each.value: each for each in Tempo}
_LEVELS = {str(level.value): level for level in Level}


def add_pages(on: Documents) -> None:
    on.page("{against:computer}", _choices, play=_play_computer)
    on.page("{against:friend}", _choices, play=_invite)
    on.page("{against:search}", _choices, play=_search)
    on.page("{against:together}", _choices, play=_share_device)


async def last_time_text(visit: PageVisit) -> str:
    last = await visit.tx.load_or_new(LastComputerSetup, visit.player.id)
    title = match_title(visit.tr, Setup(last.game, last.length).terms(0))
    return f"{title} · {level_name(visit.tr, last.level)}"


async def play_as_last_time(visit: PageVisit) -> Redirect:
    await visit.enrol()
    last = await visit.tx.load_or_new(LastComputerSetup, visit.player.id)
    return Redirect(visit.tx.links.path(PageKind.MATCH, (await play_at_once(visit, last.game)).id))


async def _choices(visit: PageVisit) -> Document:
    tr, against = visit.tr, visit.params["against"]
    last = await visit.tx.load_or_new(
        LastComputerSetup, visit.player.id if against == "computer" else 0
    )
    titles = {
        "computer": tr("Play the computer"),
        "friend": tr("Invite a friend"),
        "search": tr("Start a search"),
        "together": tr("Two on one device"),
    }
    return Document(
        "new_match",
        titles[against],
        against=against,
        last=last,
        unfinished=await shared_device_rows(visit) if against == "together" else [],
        games={name: variant_label(tr, game) for name, game in _GAMES.items()},
        lengths={name: name for name in _LENGTHS},
        levels={name: level_name(tr, level) for name, level in _LEVELS.items()},
        tempos={name: tempo_label(tr, tempo) for name, tempo in _TEMPOS.items()},
    )


def _setup(visit: PageVisit, tempo: Tempo = Tempo.RELAXED) -> Setup:
    length = visit.chosen("length", _LENGTHS)
    return Setup(
        visit.chosen("game", _GAMES), length, tempo, cube=length > 1, rated=not visit.player.guest
    )


async def _play_computer(visit: PageVisit) -> Redirect:
    await visit.enrol()
    last, setup = await visit.tx.load_or_new(LastComputerSetup, visit.player.id), _setup(visit)
    last.game, last.length, last.level = setup.variant, setup.length, visit.chosen("level", _LEVELS)
    visit.tx.save(last)
    return await play_as_last_time(visit)


async def _invite(visit: PageVisit) -> Redirect:
    """Asked twice, it gives the same invite."""
    await visit.enrol()
    await drop_unbegun(visit)
    setup = _setup(visit, visit.chosen("tempo", _TEMPOS))
    offered = await invites.open_invites(visit.tx, visit.player.id)
    same = (e for e in offered if (e.channel, e.setup, e.aim) == (InviteChannel.LINK, setup, None))
    return Redirect(f"/app/i/{(next(same, None) or await inviting.invite(visit, setup)).id}")


async def _search(visit: PageVisit) -> Redirect:
    await visit.enrol()
    return await seek(visit, _setup(visit, visit.chosen("tempo", _TEMPOS)))


async def seek(visit: PageVisit, setup: Setup) -> Redirect:
    """Play someone who is waiting, or wait in the lobby. Asked twice, it makes one search."""
    await drop_unbegun(visit)
    own = (
        e
        for e in await invites.open_invites(visit.tx, visit.player.id)
        if e.channel is InviteChannel.POOL
    )
    same = (each for each in own if each.terms == setup.terms(each.delay))
    table = (next(same, None) or await searching.search(visit, setup)).table
    return Redirect(visit.tx.links.path(PageKind.MATCH, table) if table else "/app/lobby")


async def _share_device(visit: PageVisit) -> Redirect:
    match_id = await one_device.start(visit, _setup(visit))
    visit.cookies[ONE_DEVICE_COOKIE] = path = visit.tx.links.path(PageKind.ONE_DEVICE, match_id)
    return Redirect(path)


async def shared_device_rows(visit: PageVisit) -> list[Row]:
    """The way back to this device's last match for two, unless it is over."""
    tr, found = visit.tr, visit.tx.links.read(path := visit.visitor.one_device)
    table = found and await one_device.find(visit.tx, found[1], tr)
    if not (table and table.live):
        return []
    score = "{}:{}".format(*table.match.score.values())
    return [Row(path, tr("Two on one device"), match_title(tr, table.match.terms), score)]
