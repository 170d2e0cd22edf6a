"""What keeps a full hall cheap must cost nobody a move, a second or a true view."""

import asyncio
import json
import re
from datetime import timedelta

import pytest

from bot.matches import opponents
from bot.matches.table import Table
from bot.storage import Store
from bot.storage.commit import CHANGES
from bot.web.sockets import PageSocket
from rules.clock import GRACE
from tests.bot.play.lobby.test_lobby import lobby, seek
from tests.bot.storage.test_commit import change
from tests.bot.web.test_throwing import to_throw
from tests.command import PATIENCE
from tests.pages import page_of


def sent(tab, kind):
    return [each for each in map(json.loads, tab.raw) if each["type"] == kind]


async def test_a_page_gets_the_match_once_and_then_only_what_changes(stage, pages):
    thrower, other, user = await to_throw(stage, pages)
    watcher = await pages.open(page_of(user))
    await watcher.receives("match")
    await thrower.send("throw")
    await other.sees(lambda match: match["roll"])
    assert sent(other, "change")[-1].keys() == {"type", "clock", "unthrown", "roll", "status"}
    await thrower.move()
    for tab, reader in ((thrower, user), (watcher, None)):
        await tab.sees(lambda match: match["decision"] == thrower.match["decision"])
        assert len(sent(tab, "match")) == 1 and "names" not in sent(tab, "change")[-1]
        assert await (await pages.open(page_of(user), reader)).receives("match") == tab.match


async def test_a_page_that_is_behind_gets_the_whole_match_in_place_of_changes(
    stage, pages, monkeypatch
):
    thrower, other, _ = await to_throw(stage, pages)
    reading, flush, decision = asyncio.Event(), PageSocket.flush, other.match["decision"]

    async def late(socket):
        await reading.wait()
        await flush(socket)

    monkeypatch.setattr(PageSocket, "flush", late)
    table_id = stage.app.store.links.read(other.match["share"].removeprefix(pages.origin))[1]
    shown = []
    with stage.app.changes.watch(table_id, shown.append):
        for action in ({"action": "throw"}, {"action": "move", "steps": thrower.some_play()}):
            changes = len(shown)
            await thrower.ws.send_json(action | {"decision": decision})
            await stage.until(lambda n=changes: len(shown) > n)
    reading.set()
    await other.sees(lambda match: match["decision"] > decision)
    assert len(sent(other, "match")) == 2 and other.match["actor"] == other.match["seat"]


async def test_a_change_on_another_worker_reaches_the_page(stage, pages):
    _, other, user = await to_throw(stage, pages)
    elsewhere, table = Store(stage.redis, stage.clock), await stage.table(user)

    async def throw(tx):
        tx.save(stored := await tx.load(Table, table.id))
        stored.unthrown = False
        tx.announced.add(table.id)

    told = []
    async with stage.redis.pubsub() as listening:
        await listening.subscribe(CHANGES)
        await listening.get_message(timeout=PATIENCE)
        with stage.app.changes.watch("own", told.append):
            await change(stage.app.store, "own")
            await elsewhere.transact(throw)
            await other.sees(lambda match: match["roll"])
    assert [each is None for each in told] == [True, False], "its own is not heard twice"
    await elsewhere.pipeline.close()


async def test_a_table_is_not_written_while_its_player_thinks(stage, pages):
    users = await stage.begin("/long 5")
    tab = await pages.join(users[0])
    await pages.wait(1)
    key = Table.key((await stage.table(users[0])).id)
    before = await stage.redis.get(key)
    await pages.wait(16)
    assert tab.match["clock"]["running"] and await stage.redis.get(key) == before


async def test_a_tables_quick_encoding_is_its_json_even_after_one_of_format_2(stage, pages):
    *_, user = await to_throw(stage, pages)
    table = await stage.table(user)
    whole = table.model_dump_json().encode()
    assert await stage.redis.get(Table.key(table.id)) == whole
    fields = json.loads(whole)
    older = json.dumps({"id": table.id, "story": fields["story"]} | fields, separators=(",", ":"))
    assert table.encode(table, older.encode()) == table.encode(table, whole) == whole


class HeldBatch:
    def __init__(self):
        self.joined, self.released = asyncio.Event(), asyncio.Event()

    async def join(self):
        self.joined.set()
        await self.released.wait()


@pytest.fixture
async def waiting(stage, pages):
    """A page whose word that it shows its decision waits for a batch, and its user."""
    users = await stage.begin("/sprint 1")
    mover, tab = [await pages.join(user) for user in users]
    await mover.move()
    await tab.sees(lambda match: match["unthrown"])
    batch = stage.app.site.reports = HeldBatch()
    await tab.ws.send_json({"action": "shown", "decision": tab.match["version"]})
    await batch.joined.wait()
    return tab, users[1]


@pytest.mark.parametrize("then", ["batch", "refused move", "away", "closed"])
async def test_time_runs_from_when_a_page_said_so_however_that_is_stored(stage, waiting, then):
    (tab, user), said_at = waiting, stage.clock.now()
    assert (await stage.table(user)).match.clock.started is None
    stage.time.advance(0.3)
    if then == "batch":
        stage.app.site.reports.released.set()
    elif then == "refused move":
        assert (await tab.send("move", steps=[]))["refused"]
    else:
        await (tab.ws.close() if then == "closed" else tab.ws.send_json({"action": then}))
    while not (started := (await stage.table(user)).match.clock.started):  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    assert started == said_at


async def test_a_move_takes_the_waiting_reports_with_it(stage, waiting):
    tab, user = waiting
    table = await stage.table(user)
    await tab.ws.send_json({"action": "throw", "decision": tab.match["decision"]})
    await tab.move()
    log = [
        json.loads(each)["action"] for each in await stage.redis.lrange(f"log:{table.id}", -4, -1)
    ]
    assert log[:3] == ["start_clock", "pause_clock", "start_clock"] and log[3]["steps"]


async def test_just_before_the_flag_nothing_waits_for_a_batch(stage, pages):
    thrower, other, user = await to_throw(stage, pages)
    runs_out = (await stage.table(user)).match.clock.runs_out
    await pages.wait(int((runs_out - stage.clock.now()).total_seconds()))
    stage.time.advance((runs_out + GRACE - stage.clock.now()).total_seconds() - 0.2)
    stage.app.site.reports = stage.app.site.actions = HeldBatch()
    await thrower.ws.send_json({"action": "throw", "decision": thrower.match["decision"]})
    await other.sees(lambda match: match["roll"])
    assert (await stage.table(user)).match.clock.runs_out == runs_out + timedelta(seconds=0.6)
    await thrower.sees(lambda match: not match["unthrown"])
    stage.time.advance(0.7)
    await thrower.move()
    assert (await stage.table(user)).live


async def in_lobby(pages, user=None):
    tab = await pages.open("/app/lobby", user)
    assert (await tab.receives("lists"))["html"].keys() == {"offers", "people", "watched"}
    return tab


def lists(tab):
    return "".join({k: v for each in sent(tab, "lists") for k, v in each["html"].items()}.values())


async def test_the_lobby_sends_each_reader_their_lists_and_only_a_seeker_fetches(stage, pages):
    users = ann, bob, cat, dan = [stage.telegram.user(e) for e in ("Ann", "Bob", "Cat", "<i>Dan")]
    for user in users:
        await stage.say(user, "/start")
    for muting, muted in ((bob, ann), (ann, cat)):
        await stage.app.store.transact(
            lambda tx, a=muting, b=muted: opponents.set_muted(tx, a.id, b.id, True)
        )
    own, *muted, other, stranger, second = [
        await in_lobby(pages, user) for user in (*users, None, None)
    ]
    await seek(stage, ann)
    await stage.until(lambda: all("Ann" in lists(tab) for tab in (other, stranger, second)))
    assert other.last["lists"]["html"].keys() == {"offers"}
    assert "unrated" in lists(stranger) and "unrated" not in lists(other)
    nonces = [
        re.findall(r'name="nonce" value="(.*?)"', lists(e)) for e in (other, stranger, second)
    ]
    assert [*map(len, nonces)] == [0, 1, 1] and nonces[1] != nonces[2] and len(nonces[1][0]) >= 30
    assert (await own.receives("lobby"))["within"] == 0
    await lobby(stage, dan, "free")
    await stage.until(lambda: all("&lt;i&gt;Dan" in lists(tab) for tab in (own, *muted, stranger)))
    assert not any("Ann" in lists(tab) for tab in (own, *muted)) and "Dan" not in lists(other)
    assert not any("lobby" in tab.last for tab in (*muted, stranger))


async def test_a_lobby_page_that_has_fetched_is_sent_every_list_again(stage, pages):
    tab = await in_lobby(pages)
    await tab.ws.send_json({"action": "fetched"})
    await stage.until(lambda: len(sent(tab, "lists")) == 2)
    assert sent(tab, "lists")[0] == sent(tab, "lists")[1]


async def test_a_stranger_takes_a_search_that_came_by_the_socket(stage, pages, phone):
    page = await phone(f"{pages.origin}/app/lobby")
    await page.get_by_text("Nobody just now").wait_for()
    fetched = []
    page.on("request", lambda sent: sent.resource_type == "fetch" and fetched.append(sent.url))
    await seek(stage, stage.telegram.user("Ann"))
    await page.get_by_role("button", name="Ann").wait_for()
    assert not fetched
    await page.get_by_role("button", name="Ann").tap()
    await page.wait_for_url("**/app/m/*")
