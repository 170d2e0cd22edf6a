"""A match to one point gives 30 s and a delay of 10 s, so a first turn may last 40 s."""

import asyncio
from dataclasses import asdict, replace

import pytest

from bot.app import App
from bot.history.archives import Archive
from bot.matches import actions
from bot.matches.actions import Request, Resign, Steps
from bot.matches.refusals import AlreadyWaiting, NotSeated, PlayerBusy, StaleDecision
from bot.matches.start import start_match
from bot.storage.records import NewerFormat
from bot.users.players import Player
from bot.wiring import OWNERS
from rules import (
    Call,
    Ending,
    IllegalPlay,
    MatchOver,
    NotYourTurn,
    OutOfPlace,
    Seat,
    Step,
    WinKind,
)
from rules.verification import verify
from tests.bot.matches.conftest import SPRINT, note_end
from tests.stage import board, find, plays


def chat_calls(stage):
    return [call for call in stage.telegram.calls if call.chat_id]


async def test_a_timed_match_is_played_to_a_result(stage, match):
    await match.begin()
    while not (view := await match.view()).result:
        await match.show(view.actor)
        await stage.wait(11)
        await match.act(view.actor, await match.any_answer())
        if (await match.view()).decision == 2:
            assert (await match.view()).clock.bank_left(view.actor).seconds == 29
    await stage.settle()
    assert view.result.ending is Ending.BORNE_OFF
    assert await match.reports() == [f"{view.result.winner} borne_off"]
    assert view.ratings[view.result.winner].after > 1500
    archive = await match.transact(lambda tx: tx.load(Archive, match.id))
    assert archive.unpacked().result == view.result
    assert chat_calls(stage) == []


async def test_a_timed_match_is_played_to_a_flag(stage, match):
    first = await match.begin()
    await match.show(first)
    await stage.wait(40)
    assert await match.reports() == []
    await stage.wait(6)
    assert (await match.view()).result.ending is Ending.TIME
    assert await match.reports() == [f"{first.other} time"]
    assert chat_calls(stage) == []


async def test_time_starts_only_when_the_player_on_turn_first_sees_this_decision(stage, match):
    first = await match.begin()
    await match.show(first.other)
    await match.show(first, version=(await match.view()).version - 1)
    await stage.wait(100)
    assert (await match.view()).clock.started is None
    shown_at = stage.time.now()
    await match.show(first)
    await stage.wait(5)
    await match.show(first)
    assert (await match.view()).clock.started == shown_at


async def test_the_wait_for_ready_starts_when_both_have_seen_the_table(stage, match):
    await match.start()
    await match.show(Seat.WHITE)
    await stage.wait(700)
    await match.show(Seat.BLACK)
    await stage.wait(590)
    assert await match.reports() == []
    await stage.wait(15)
    assert await match.reports() == ["not_ready"]


async def test_a_wrong_seat_decision_or_play_changes_nothing(stage, match):
    first = await match.begin(replace(SPRINT, length=3))
    play, stored = await match.any_answer(), await stage.redis.get(f"table:{match.id}")
    for seat, action, decision, refusal in [
        (None, play, None, NotSeated),
        (None, Call.RESIGN_MATCH, None, NotSeated),
        (first.other, play, None, NotYourTurn),
        (first.other, Steps(play.steps[:1], final=False), None, NotYourTurn),
        (first, play, 0, StaleDecision),
        (first, Resign(WinKind.KOKS), 0, StaleDecision),
        (first, Steps(play.steps[:1]), None, IllegalPlay),
        (first, Steps((Step(3, 1),), final=False), None, IllegalPlay),
        (first, Call.TAKE, None, OutOfPlace),
        (first, Request.RESUME, None, OutOfPlace),
        (first, Request.CANCEL, None, OutOfPlace),
    ]:
        with pytest.raises(refusal):
            await match.act(seat, action, decision)
    assert await stage.redis.get(f"table:{match.id}") == stored


async def test_a_doubled_action_counts_once(match):
    await match.start()
    await match.act(Seat.WHITE, Call.READY)
    with pytest.raises(AlreadyWaiting):
        await match.act(Seat.WHITE, Call.READY)
    await match.act(Seat.BLACK, Call.READY)
    view, play = await match.view(), await match.any_answer()
    twice = (match.act(view.actor, play, view.decision) for _ in range(2))
    outcomes = await asyncio.gather(*twice, return_exceptions=True)
    assert {type(each) for each in outcomes} == {type(None), StaleDecision}


async def test_a_view_has_no_seed_and_shows_unconfirmed_steps_only_to_their_player(stage, match):
    stage.seed = "c0ffee" * 10
    first = await match.begin()
    step = (await match.any_answer()).steps[:1]
    await match.act(first, Steps(step, final=False))
    views = [await match.view(seat) for seat in (first, first.other, None)]
    assert [view.draft for view in views] == [step, (), ()]
    assert "c0ffee" not in str([asdict(view) for view in views])


@pytest.mark.parametrize("begun", [False, True])
async def test_a_forfeit_has_a_winner_and_is_called_what_it_is(stage, match, begun):
    await (match.begin() if begun else match.start())
    await match.award(Seat.BLACK)
    with pytest.raises(MatchOver):
        await match.award(Seat.WHITE)
    assert await match.reports() == ["black forfeit"]
    white = match.users[Seat.WHITE]
    await stage.say(white, "/history")
    await stage.tap(white, "➖")
    assert "White loses by forfeit.\nIt ended before both had moved" in white.chat.last.text
    file = (await stage.say(white, "/export")).document.data.decode()
    assert "Player 2 wins by forfeit" in file and verify(file).score.values() == (0, 0)


async def test_a_forfeit_goes_to_its_winner_even_if_their_flag_has_just_fallen(stage, match):
    first = await match.begin()
    await match.show(first)
    await stage.stop()
    stage.time.advance(60)
    await match.award(first)
    assert await match.reports() == [f"{first} forfeit"]


async def test_a_player_has_one_timed_match_and_is_free_by_the_time_the_owner_hears(
    match, monkeypatch
):
    async def next_round(tx, owner, table):
        players = [await tx.load(Player, each.id) for each in table.players.values()]
        await start_match(tx, SPRINT, *players)

    await match.start()
    with pytest.raises(PlayerBusy) as busy:
        await match.start()
    assert busy.value.player_id == match.users[Seat.WHITE].id
    monkeypatch.setitem(OWNERS, "cup", next_round)
    await match.award(Seat.WHITE)
    assert await match.stage.redis.scard("tables:timed") == 1


async def test_a_match_does_not_end_without_its_owner(match, monkeypatch):
    await match.begin()
    monkeypatch.delitem(OWNERS, "cup")
    with pytest.raises(NewerFormat):
        await match.award(Seat.WHITE)
    assert (await match.view()).result is None
    monkeypatch.setitem(OWNERS, "cup", note_end)
    await match.award(Seat.WHITE)
    assert await match.reports() == ["white forfeit"]


async def test_actions_in_one_transaction_all_reach_the_archive(match):
    await match.start()

    async def work(tx):
        for seat, call, decision in [(Seat.WHITE, Call.READY, 0), (Seat.BLACK, Call.READY, 0)]:
            await actions.act(
                tx, match.id, match.users[seat].id, call, decision=decision, at=tx.now
            )
        await actions.forfeit(tx, match.id, winner_id=match.users[Seat.WHITE].id)

    await match.transact(work)
    archive = await match.transact(lambda tx: tx.load(Archive, match.id))
    assert len(archive.unpacked().games) == 1


async def test_a_change_reaches_watchers_on_every_worker_even_after_a_lost_connection(stage, match):
    async def woken(changed):
        await changed.wait()
        changed.clear()

    async def subscribers():
        return (await stage.redis.pubsub_numsub("tables:changed"))[0][1]

    await match.start()
    other = App(stage.app.settings, stage.redis, stage.time).changes
    listening = asyncio.create_task(other.run())
    here, there = asyncio.Event(), asyncio.Event()
    with (
        stage.app.changes.watch(match.id, lambda _: here.set()),
        other.watch(match.id, lambda _: there.set()),
    ):
        for each in (here, there):
            await woken(each)  # at first
        for each in (here, there):
            await woken(each)  # once subscribed
        assert await subscribers() == 2
        await match.act(Seat.WHITE, Call.READY)
        await asyncio.gather(woken(here), woken(there))
        await stage.redis.client_kill_filter(_type="pubsub")
        await match.act(Seat.BLACK, Call.READY)
        await asyncio.gather(woken(here), woken(there))
    listening.cancel()
    await asyncio.wait([listening])


async def test_the_chat_can_join_a_match_that_was_started_elsewhere(stage, match):
    await match.start()
    for user in match.users.values():
        await stage.say(user, "/settings")
        await stage.tap(user, "left")
    for user in match.users.values():
        await stage.say(user, "/board")
    assert not find(board(user), "Cancel")
    await stage.tap(user, "Ready")
    await match.act(Seat.WHITE, Call.READY)
    first = (await match.view()).actor
    await match.act(first, await match.any_answer())
    await stage.settle()
    assert plays(match.users[first.other]) and (await match.view()).clock.started
    await match.award(first)
    await stage.settle()
    assert "loses by forfeit" in board(user).text


async def test_a_player_who_erases_their_data_ends_the_match_for_its_owner(stage, match):
    await match.begin()
    await stage.say(match.users[Seat.WHITE], "/forget")
    await stage.tap(match.users[Seat.WHITE], "Confirm")
    assert await match.reports() == ["black match_resigned"]
